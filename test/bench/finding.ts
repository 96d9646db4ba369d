/** One line of the report. Without a target it is a figure to know, and cannot be missed. */
export interface Finding {
  what: string;
  figure: string;
  target?: string;
  holds?: boolean;
}

export type Measure = () => AsyncIterable<Finding>;

export function rounded(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: value < 1000 ? 3 : 5 });
}

export function ms(value: number): string {
  return `${rounded(value)} ms`;
}

export function atMostTimes(what: string, measured: number, against: number, most: number): Finding {
  const ratio = measured / against;
  return {
    what,
    figure: `${ms(measured)} against ${ms(against)}: ${ratio.toFixed(2)} times`,
    target: `at most ${most}`,
    holds: ratio <= most,
  };
}

export function lineOf({ what, figure, target, holds }: Finding): string {
  const verdict = target === undefined ? '' : holds ? 'holds' : 'MISSED';
  return `${verdict.padEnd(7)}${what}: ${figure}${target === undefined ? '' : ` (${target})`}`;
}
