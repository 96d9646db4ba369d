import type { Deliveries, Instance, Log } from '@throughline/store';
import type { Queues } from './queues.ts';

/** What every stage of the pipeline works with. */
export interface Services {
  instance: Instance;
  deliveries: Deliveries;
  queues: Queues;
  log: Log;
}
