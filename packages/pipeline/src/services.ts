import type { Letter } from '@throughline/core';
import type { Deliveries, Instance, Log } from '@throughline/store';
import type { Queues } from './queues.ts';

export type SendMail = (letter: Letter) => Promise<unknown>;

/** What every stage of the pipeline works with. */
export interface Services {
  instance: Instance;
  deliveries: Deliveries;
  queues: Queues;
  log: Log;
  /** Absent where the deployment has no sender. */
  sendMail?: SendMail | undefined;
}
