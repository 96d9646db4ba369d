import { DeleteMessageBatchCommand, type Message, ReceiveMessageCommand, type SQSClient } from '@aws-sdk/client-sqs';
import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { arn, REGION } from '../engines/connection.ts';
import { type OnError, pause, type Trigger } from './trigger.ts';

export interface PollerOptions {
  client: SQSClient;
  queueUrl: string;
  handler(event: SQSEvent): Promise<SQSBatchResponse>;
  onError: OnError;
  /** How many batches may run at once. It is high because a batch mostly waits, on receivers that may never answer. */
  concurrency?: number;
}

const RETRY_MS = 1000;

/** Does what Lambda's event source mapping does: receives batches, invokes the handler, deletes what succeeded. */
export function pollQueue({ client, queueUrl, handler, onError, concurrency = 500 }: PollerOptions): Trigger {
  const stopping = new AbortController();
  const running = new Set<Promise<void>>();

  async function receive(): Promise<SQSRecord[]> {
    const command = new ReceiveMessageCommand({
      QueueUrl: queueUrl,
      MaxNumberOfMessages: 10,
      WaitTimeSeconds: 20,
      MessageSystemAttributeNames: ['All'],
    });
    try {
      const { Messages = [] } = await client.send(command, { abortSignal: stopping.signal });
      return Messages.map((message) => toRecord(message, queueUrl));
    } catch (error) {
      if (!stopping.signal.aborted) onError(error);
      await pause(RETRY_MS, stopping.signal);
      return [];
    }
  }

  /** What is not deleted comes back when its visibility timeout ends. */
  async function consume(records: SQSRecord[]): Promise<void> {
    const { batchItemFailures } = await handler({ Records: records });
    const failed = new Set(batchItemFailures.map((failure) => failure.itemIdentifier));
    const entries = records
      .filter((record) => !failed.has(record.messageId))
      .map((record, index) => ({ Id: String(index), ReceiptHandle: record.receiptHandle }));
    if (entries.length > 0) await client.send(new DeleteMessageBatchCommand({ QueueUrl: queueUrl, Entries: entries }));
  }

  async function poll(): Promise<void> {
    while (!stopping.signal.aborted) {
      const records = await receive();
      if (records.length === 0) continue;
      const batch = consume(records)
        .catch(onError)
        .finally(() => running.delete(batch));
      running.add(batch);
      if (running.size >= concurrency) await Promise.race(running);
    }
    await Promise.all(running);
  }

  const finished = poll();
  return {
    stop() {
      stopping.abort();
      return finished;
    },
  };
}

function toRecord(message: Message, queueUrl: string): SQSRecord {
  const { MessageId = '', ReceiptHandle = '', Body = '', MD5OfBody = '', Attributes } = message;
  return {
    messageId: MessageId,
    receiptHandle: ReceiptHandle,
    body: Body,
    md5OfBody: MD5OfBody,
    attributes: {
      ApproximateReceiveCount: '',
      ApproximateFirstReceiveTimestamp: '',
      SenderId: '',
      SentTimestamp: '',
      ...Attributes,
    },
    messageAttributes: {},
    eventSource: 'aws:sqs',
    eventSourceARN: arn('sqs', queueUrl.slice(queueUrl.lastIndexOf('/') + 1)),
    awsRegion: REGION,
  };
}
