import { randomUUID } from 'node:crypto';
import { CreateQueueCommand, GetQueueAttributesCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { expect, onTestFinished, test } from 'vitest';
import { useEngines } from '../../../../test/support/engines.ts';
import { eventually, gate } from '../../../../test/support/waiting.ts';
import { pollQueue } from './queue-poller.ts';

const engines = useEngines();

/** Polls a new queue. `fails` says of each record whether it failed. */
async function start(fails, { visibility = 60, ...options } = {}) {
  const client = new SQSClient(engines.sqs);
  const queue = { QueueName: randomUUID(), Attributes: { VisibilityTimeout: String(visibility) } };
  const { QueueUrl } = await client.send(new CreateQueueCommand(queue));
  const [records, errors] = [[], []];
  async function handler({ Records }) {
    records.push(...Records);
    const outcomes = await Promise.all(Records.map(fails));
    const failed = Records.filter((_, index) => outcomes[index]);
    return { batchItemFailures: failed.map(({ messageId }) => ({ itemIdentifier: messageId })) };
  }
  const onError = (error) => errors.push(error.message);
  onTestFinished(pollQueue({ client, queueUrl: QueueUrl, handler, onError, ...options }).stop);

  async function counts() {
    const { Attributes } = await client.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['All'] }));
    return `${Attributes.ApproximateNumberOfMessages} waiting, ${Attributes.ApproximateNumberOfMessagesNotVisible} out`;
  }
  const send = (MessageBody) => client.send(new SendMessageCommand({ QueueUrl, MessageBody }));
  return { send, counts, records, errors, bodies: () => records.map(({ body }) => body) };
}

test('what succeeded is deleted, and what failed or threw comes again', async () => {
  const { send, counts, bodies, records, errors } = await start(
    ({ body, attributes }) => {
      if (attributes.ApproximateReceiveCount !== '1') return false;
      if (body === 'throws') throw new Error('down');
      return body === 'fails';
    },
    { visibility: 1 },
  );
  await send('throws');
  await eventually(() => errors.length === 1);
  await Promise.all([send('works'), send('fails')]);
  await eventually(async () => (await counts()) === '0 waiting, 0 out');

  expect(bodies().sort()).toEqual(['fails', 'fails', 'throws', 'throws', 'works']);
  expect(records[0]).toMatchObject({ eventSource: 'aws:sqs', eventSourceARN: expect.stringMatching(/^arn:aws:sqs:/) });
  expect(errors).toEqual(['down']);
});

test('batches that hang delay no later message, until the bound is reached', async () => {
  const hanging = gate();
  const { send, counts, bodies } = await start(() => hanging.opened, { concurrency: 3 });
  for (const body of ['1', '2', '3']) {
    await send(body);
    await eventually(() => bodies().includes(body));
  }
  await send('4');
  expect(await counts()).toBe('1 waiting, 3 out');

  hanging.open();
  await eventually(async () => (await counts()) === '0 waiting, 0 out');
  expect(bodies()).toEqual(['1', '2', '3', '4']);
});
