import type { Chance } from './chance.ts';

/** Each kind of fault, with the highest share of its opportunities that it may strike. */
const HIGHEST_RATES = {
  'call is throttled': 0.08,
  'call is slow': 0.15,
  'call times out': 0.01,
  'reply is lost': 0.08,
  'write lands after its timeout': 0.03,
  'batch is partly processed': 0.4,
  'batch read is slow': 0.3,
  'query is no snapshot': 0.4,
  'process dies before a write': 0.01,
  'process dies after a write': 0.01,
  'instance is replaced by a cold one': 0.04,
  'record repeats': 0.3,
  'record comes late': 0.3,
  'record vanishes': 0.3,
  'queue refuses a send': 0.3,
  'message repeats': 0.4,
  'message comes late': 0.4,
  'message vanishes': 0.4,
  'receiver fails': 0.2,
  'receiver does not answer': 0.1,
};

export type Fault = keyof typeof HIGHEST_RATES;
export const FAULTS = Object.keys(HIGHEST_RATES) as Fault[];

/** Decides when a fault strikes, and counts it. */
export class Faults {
  isOn = false;
  readonly struck: Fault[] = [];
  readonly #rates: Map<Fault, number>;

  /** Each seed leaves some kinds out: a run with all of them would seldom get far into any one race. */
  constructor(readonly chance: Chance) {
    this.#rates = new Map(
      FAULTS.map((fault) => [fault, chance.odds(0.7) ? chance.fraction() * HIGHEST_RATES[fault] : 0]),
    );
  }

  strikes(fault: Fault): boolean {
    const doesStrike = this.isOn && this.chance.odds(this.#rates.get(fault));
    if (doesStrike) this.struck.push(fault);
    return doesStrike;
  }
}
