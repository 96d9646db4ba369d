import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { DynamoDBBatchResponse, DynamoDBRecord, DynamoDBStreamEvent } from 'aws-lambda';
import { arn, REGION } from '../engines/connection.ts';
import { TABLE } from '../engines/table.ts';
import type { ItemKey } from './stream-tap.ts';
import { type OnError, pause, type Trigger } from './trigger.ts';

type StreamHandler = (event: DynamoDBStreamEvent) => Promise<DynamoDBBatchResponse>;

export interface Stream extends Trigger {
  publish(key: ItemKey): void;
}

/** The least time from one of a space's batches to the next, so that under load one fold covers many commits. */
const BATCH_WINDOW_MS = 40;
const LONGEST_RETRY_MS = 5000;
/** A record is only a wake-up, so a space that falls further behind than this loses nothing with its oldest. */
const MAX_RECORDS = 100;

/** Stands in for DynamoDB Streams, which dynalite lacks. Each space has a lane of its own, with one batch at a time. */
export function startStream(handler: StreamHandler, onError: OnError): Stream {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const lanes = new Map<string, { waiting: DynamoDBRecord[]; drained: Promise<void> }>();
  let sequence = 0;

  /** Returns the records to try again: as on Lambda, the first that failed and all after it. */
  async function deliver(records: DynamoDBRecord[]): Promise<DynamoDBRecord[]> {
    try {
      const { batchItemFailures } = await handler({ Records: records });
      const failed = new Set<string | undefined>(batchItemFailures.map((failure) => failure.itemIdentifier));
      if (failed.size === 0) return [];
      const first = records.findIndex((record) => failed.has(record.dynamodb?.SequenceNumber));
      return records.slice(Math.max(0, first));
    } catch (error) {
      onError(error);
      return records;
    }
  }

  async function drain(pk: string, waiting: DynamoDBRecord[]): Promise<void> {
    // The writer's reply goes out first.
    await nextTurn();
    let failures = 0;
    while (waiting.length > 0 && !stopping.signal.aborted) {
      const [again] = await Promise.all([deliver(waiting.splice(0)), pause(BATCH_WINDOW_MS, stopping.signal)]);
      waiting.unshift(...again);
      failures = again.length > 0 ? failures + 1 : 0;
      if (failures > 0) await pause(Math.min(BATCH_WINDOW_MS * 2 ** failures, LONGEST_RETRY_MS), stopping.signal);
    }
    lanes.delete(pk);
  }

  return {
    publish(key) {
      const record = toRecord(key, ++sequence);
      const lane = lanes.get(key.pk);
      if (lane) {
        lane.waiting.push(record);
        lane.waiting.splice(0, lane.waiting.length - MAX_RECORDS);
      } else {
        const waiting = [record];
        lanes.set(key.pk, { waiting, drained: drain(key.pk, waiting) });
      }
    },
    async stop() {
      stopping.abort();
      await Promise.all([...lanes.values()].map((lane) => lane.drained));
    },
  };
}

function toRecord({ pk, sk }: ItemKey, sequence: number): DynamoDBRecord {
  return {
    eventID: randomUUID(),
    eventName: 'INSERT',
    eventVersion: '1.1',
    eventSource: 'aws:dynamodb',
    eventSourceARN: arn('dynamodb', `table/${TABLE}/stream/local`),
    awsRegion: REGION,
    dynamodb: {
      ApproximateCreationDateTime: Math.floor(Date.now() / 1000),
      Keys: { pk: { S: pk }, sk: { S: sk } },
      SequenceNumber: String(sequence).padStart(21, '0'),
      SizeBytes: Buffer.byteLength(`pk${pk}sk${sk}`),
      StreamViewType: 'KEYS_ONLY',
    },
  };
}
