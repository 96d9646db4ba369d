// What Lambda's event source mappings do. Each source is a function that hands its consumer one batch, and returns
// how many records it read. A failed record throws, unless `mayFail` says that it is expected.
import { DescribeStreamCommand, GetRecordsCommand, GetShardIteratorCommand } from '@aws-sdk/client-dynamodb-streams';
import {
  ChangeMessageVisibilityCommand,
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ReceiveMessageCommand,
} from '@aws-sdk/client-sqs';
import { NEW_COMMITS } from '../../infra/stream-filter.ts';

/** Returns the ids of the records that failed. */
async function deliver(consumer, Records, mayFail = () => false) {
  if (Records.length === 0) return [];
  const { batchItemFailures } = await consumer.invoke({ Records });
  const failed = batchItemFailures.map(({ itemIdentifier }) => itemIdentifier);
  if (!failed.every(mayFail)) throw new Error(`Records from ${Records[0].eventSourceARN} failed: ${failed}`);
  return failed;
}

const passesFilter = ({ eventName, dynamodb }) =>
  NEW_COMMITS.eventName.includes(eventName) &&
  NEW_COMMITS.dynamodb.Keys.sk.S.some(({ prefix }) => dynamodb.Keys.sk.S.startsWith(prefix));

export async function streamSource(streams, StreamArn, consumer) {
  const { StreamDescription } = await streams.send(new DescribeStreamCommand({ StreamArn }));
  // A stream in moto has one shard.
  const [{ ShardId }] = StreamDescription.Shards;
  let { ShardIterator } = await streams.send(
    new GetShardIteratorCommand({ StreamArn, ShardId, ShardIteratorType: 'TRIM_HORIZON' }),
  );
  const asLambdaRecord = ({ dynamodb, ...record }) => ({
    ...record,
    eventSourceARN: StreamArn,
    dynamodb: { ...dynamodb, ApproximateCreationDateTime: dynamodb.ApproximateCreationDateTime / 1000 },
  });

  return async () => {
    const { Records, NextShardIterator } = await streams.send(new GetRecordsCommand({ ShardIterator, Limit: 100 }));
    await deliver(consumer, Records.filter(passesFilter).map(asLambdaRecord));
    ShardIterator = NextShardIterator;
    return Records.length;
  };
}

export async function queueSource(sqs, QueueUrl, consumer) {
  const { Attributes } = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['QueueArn'] }));
  const asLambdaRecord = (message) => ({
    messageId: message.MessageId,
    receiptHandle: message.ReceiptHandle,
    body: message.Body,
    md5OfBody: message.MD5OfBody,
    attributes: message.Attributes,
    messageAttributes: {},
    eventSource: 'aws:sqs',
    eventSourceARN: Attributes.QueueArn,
  });

  return async (mayFail) => {
    const { Messages = [] } = await sqs.send(
      new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, MessageSystemAttributeNames: ['All'] }),
    );
    const failed = await deliver(consumer, Messages.map(asLambdaRecord), mayFail);
    for (const { MessageId, ReceiptHandle } of Messages) {
      // Lambda would leave a failed message to its visibility timeout. This skips the wait.
      if (failed.includes(MessageId))
        await sqs.send(new ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle, VisibilityTimeout: 0 }));
      else await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    }
    return Messages.length;
  };
}
