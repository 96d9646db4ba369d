import type { OutputOf } from '../client/types.ts';
import { type Outcome, type Setting, workShift } from './shift.ts';

type Claim = OutputOf<'claim_next_task'>;
type Taken = Extract<Claim, { session: object }>;
export type Idle = Exclude<Claim, Taken>;

/** Short, so that the end of the backlog is noticed soon. */
const WAIT_SECONDS = 3;

export interface Plan extends Omit<Setting, 'hasFailedTooOften'> {
  parallel: number;
  attempts: number;
  leaseSeconds: number;
  gate?: string | undefined;
  onNews(task: Taken['task'], news: Outcome | 'started' | 'resumed'): void;
  onIdle(idle: Idle): void;
}

/** Whether more work can still come without anyone changing the plan. */
function mayFreeUp({ reason, waiting }: Idle): boolean {
  return reason === 'paused' || waiting.claimed + waiting.questions + waiting.gates + waiting.unbuilt > 0;
}

class Runner {
  readonly #shifts = new Map<string, Promise<Outcome>>();
  readonly #failures = new Map<string, number>();
  readonly #stopping = new AbortController();
  readonly #signal: AbortSignal;
  #lastIdle: Idle | undefined;

  constructor(private readonly plan: Plan) {
    this.#signal = AbortSignal.any([plan.signal, this.#stopping.signal]);
  }

  async run(): Promise<Idle | undefined> {
    const workers = Array.from({ length: this.plan.parallel }, () =>
      this.#work().catch((error) => this.#stopping.abort(error)),
    );
    await Promise.all(workers);
    this.#stopping.signal.throwIfAborted();
    return this.#lastIdle;
  }

  async #work(): Promise<void> {
    const { connection, gate, leaseSeconds, onIdle } = this.plan;
    for (let wait = 0; !this.#signal.aborted; ) {
      // Never aborted: a claim whose reply nobody read would hold its task for a whole lease.
      const claim = await connection.client.claim_next_task({ gate, leaseSeconds, wait });
      wait = claim.task ? 0 : WAIT_SECONDS;
      if (claim.task) {
        await this.#take(claim);
      } else {
        this.#lastIdle = claim;
        if (!mayFreeUp(claim)) return;
        onIdle(claim);
      }
    }
  }

  async #take({ task, session: claimed }: Taken): Promise<void> {
    const { plan } = this;
    let session = claimed;
    // An answer can come before the command that asked has exited. Two must never work in one session.
    while (this.#shifts.has(session.id)) {
      await this.#shifts.get(session.id);
      session = await plan.connection.client.get_session({ sessionId: session.id });
    }
    if (session.state !== 'running') return;

    const hasFailedTooOften = (nodeId: string): boolean => {
      const failures = (this.#failures.get(nodeId) ?? 0) + 1;
      this.#failures.set(nodeId, failures % plan.attempts);
      return failures === plan.attempts;
    };
    plan.onNews(task, session.resume ? 'resumed' : 'started');
    const shift = workShift({ ...plan, signal: this.#signal, hasFailedTooOften }, session).finally(() =>
      this.#shifts.delete(session.id),
    );
    this.#shifts.set(session.id, shift);
    plan.onNews(task, await shift);
  }
}

/** Works a backlog until nothing more can come of it, and says how it then stands. */
export function runBacklog(plan: Plan): Promise<Idle | undefined> {
  return new Runner(plan).run();
}
