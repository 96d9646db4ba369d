import type { Link, Reply } from './engine.ts';
import type { Faults } from './faults.ts';
import { sleep } from './virtual-time.ts';

/** As the functions set it for the SDK. */
const TIMEOUT_MS = 5000;
/** The fold keeps 30 seconds between its last batch and the end of its lease, so it relies on a bound like this. */
const LATEST_LANDING_MS = 25_000;

const WRITES = ['PutItem', 'UpdateItem', 'DeleteItem', 'BatchWriteItem'];

const THROTTLED: Reply = {
  status: 400,
  body: JSON.stringify({ __type: 'ProvisionedThroughputExceededException', message: 'injected: throttled' }),
};

export interface Life {
  isOver: boolean;
  end(): void;
}

async function timeOut(): Promise<never> {
  await sleep(TIMEOUT_MS);
  throw Object.assign(new Error('injected: timed out'), { name: 'TimeoutError' });
}

/** What lies between one process and a service. A process that has died sends nothing and hears nothing. */
export function overNetwork(service: Link, faults: Faults, life: Life): Link {
  const { between } = faults.chance;
  const travel = () => sleep(faults.strikes('call is slow') ? between(20, 400) : between(1, 6));
  const whileAlive = () => life.isOver && new Promise(() => {});

  async function exchange(action: string, body: string): Promise<Reply> {
    const isWrite = WRITES.includes(action);
    if (isWrite && faults.strikes('write lands after its timeout')) {
      void sleep(between(TIMEOUT_MS, LATEST_LANDING_MS)).then(() => service(action, body));
      return timeOut();
    }
    if (faults.strikes('call times out')) return timeOut();
    await travel();
    if (faults.strikes('call is throttled')) return THROTTLED;

    const reply = await service(action, body);
    if (isWrite && !life.isOver && faults.strikes('process dies after a write')) life.end();
    await travel();
    if (faults.strikes('reply is lost')) throw Object.assign(new Error('injected: reset'), { code: 'ECONNRESET' });
    return reply;
  }

  return async (action, body) => {
    if (WRITES.includes(action) && !life.isOver && faults.strikes('process dies before a write')) life.end();
    await whileAlive();
    return exchange(action, body).finally(whileAlive);
  };
}
