import { expect, onTestFinished, test } from 'vitest';
import { eventually, gate } from '../../../../test/support/waiting.ts';
import { startStream } from './stream.ts';

/** `handle` gives the records that failed, if any. `batches` holds each invocation's keys. */
function start(handle = () => {}) {
  const [batches, errors] = [[], []];
  const stream = startStream(
    async ({ Records }) => {
      batches.push(Records.map(({ dynamodb: { Keys } }) => Keys.pk.S + Keys.sk.S));
      const failed = (await handle(Records, batches.length)) ?? [];
      return { batchItemFailures: failed.map(({ dynamodb }) => ({ itemIdentifier: dynamodb.SequenceNumber })) };
    },
    (error) => errors.push(error.message),
  );
  onTestFinished(stream.stop);
  function publish(pk, ...numbers) {
    for (const number of numbers) stream.publish({ pk, sk: String(number) });
  }
  return { stream, publish, batches, errors };
}

test('a record has the shape of a keys-only insert', async () => {
  const records = [];
  start((batch) => void records.push(...batch)).publish('a', 1);
  expect(await eventually(() => records[0])).toMatchObject({
    eventName: 'INSERT',
    eventSource: 'aws:dynamodb',
    dynamodb: {
      Keys: { pk: { S: 'a' }, sk: { S: '1' } },
      SequenceNumber: expect.stringMatching(/^\d{21}$/),
      StreamViewType: 'KEYS_ONLY',
    },
  });
});

test('a slow space gathers its commits into one next batch, and holds up no other', async () => {
  const slow = gate();
  const { publish, batches } = start((_, count) => (count === 1 ? slow.opened : undefined));
  publish('a', 1);
  await eventually(() => batches.length === 1);
  publish('a', 2, 3);
  publish('b', 1);
  await eventually(() => batches.length >= 2);
  publish('b', 2);
  await eventually(() => batches.length >= 3);
  slow.open();
  await eventually(() => batches.length >= 4);
  expect(batches).toEqual([['a1'], ['b1'], ['b2'], ['a2', 'a3']]);
});

test('a batch is tried again from its first failure, or whole if the handler throws', async () => {
  const { publish, batches, errors } = start((records, count) => {
    if (count === 1) throw new Error('down');
    return count === 2 ? [records[1]] : [];
  });
  publish('a', 1, 2, 3);
  await eventually(() => batches.length === 3);
  expect(batches.map(String)).toEqual(['a1,a2,a3', 'a1,a2,a3', 'a2,a3']);
  expect(errors).toEqual(['down']);
});

test('a space that is far behind keeps only its newest wake-ups', async () => {
  const { publish, batches } = start();
  publish('a', ...Array(250).keys());
  const batch = await eventually(() => batches[0]);
  expect([batch.length, batch.at(-1)]).toEqual([100, 'a249']);
});

test('a stop waits for the batch under way and starts no other', async () => {
  const slow = gate();
  let isFolded = false;
  const { stream, publish, batches } = start(async () => {
    await slow.opened;
    isFolded = true;
  });
  publish('a', 1);
  await eventually(() => batches.length === 1);
  publish('a', 2);
  setTimeout(slow.open, 20);
  await stream.stop();
  expect([isFolded, batches]).toEqual([true, [['a1']]]);
});
