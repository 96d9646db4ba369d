import type { Link } from './engine.ts';
import type { Faults } from './faults.ts';
import type { Fleet } from './fleet.ts';
import { sleep } from './virtual-time.ts';

export const VISIBILITY_MS = 180_000;

const REFUSED = { status: 500, body: JSON.stringify({ __type: 'InternalError', message: 'injected: refused' }) };

/** What wakes the functions: the table's stream and the two queues. */
export function startTriggers(faults: Faults, invoke: Fleet['invoke']) {
  const { between } = faults.chance;
  /** By partition, the newest record if it vanished. */
  const unheard = new Map<string, object>();

  const waiting = { stream: [], resume: [], notify: [] };

  /** Like Lambda, gathers a batch and tries it again until the function takes all of it. */
  async function handOver(name: string, record: object, afterMs: number, retryMs: number) {
    await sleep(afterMs);
    if (waiting[name].push(record) > 1) return;
    await sleep(between(1, 200));
    const Records = waiting[name].splice(0);
    while ((await invoke(name, { Records }))?.batchItemFailures.length !== 0) await sleep(retryMs);
  }

  /** False if it vanished. */
  function carry(what: 'record' | 'message', name: string, record: object, retryMs: number): boolean {
    if (faults.strikes(`${what} vanishes`)) return false;
    const delay = () => (faults.strikes(`${what} comes late`) ? between(500, 40_000) : 1);
    void handOver(name, record, delay(), retryMs);
    if (faults.strikes(`${what} repeats`)) void handOver(name, record, delay(), retryMs);
    return true;
  }

  function onCommit(pk: string, sk: string): void {
    const record = { dynamodb: { Keys: { pk: { S: pk }, sk: { S: sk } }, SequenceNumber: sk } };
    if (carry('record', 'stream', record, 1000)) unheard.delete(pk);
    else unheard.set(pk, record);
  }

  const sqs: Link = async (_, body) => {
    if (faults.strikes('queue refuses a send')) return REFUSED;
    const { QueueUrl, Entries } = JSON.parse(body);
    for (const { Id, MessageBody } of Entries)
      carry('message', QueueUrl, { messageId: Id, body: MessageBody }, VISIBILITY_MS);
    return { status: 200, body: JSON.stringify({ Successful: Entries.map(({ Id }) => ({ Id })), Failed: [] }) };
  };

  /** A lost record is made good by the space's next commit. This stands in for that, where the run ended first. */
  function wakeUnheard(): void {
    for (const record of unheard.values()) void handOver('stream', record, 0, 1000);
  }

  return { onCommit, sqs, wakeUnheard };
}
