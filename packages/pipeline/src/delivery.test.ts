import { expect, test } from 'vitest';
import { startReceiver, verified } from '../../../test/support/receiver.ts';
import { useStack } from './testing/stack.ts';

const stack = useStack();

async function subscribed(answer) {
  const s = await stack();
  const receiver = await startReceiver(answer);
  const { secret } = await s.owner('POST', '/v1/webhooks', { url: receiver.url, events: ['decision.*'] });
  await s.owner('POST', `${s.project}/decisions`, { title: 'Paper', choice: 'None' });
  await s.fold();
  return { ...s, calls: receiver.calls, secret };
}

test('records and messages that repeat make one signed call', async () => {
  const { fold, take, handlers, later, consume, calls, secret } = await subscribed();
  await fold();
  const [message] = await take('notify');
  await handlers.notify({ Records: [message, message] });
  await handlers.notify({ Records: [message] });
  await later(3600);
  await consume();
  expect(calls.map((call) => verified(call, secret).type)).toEqual(['decision.recorded']);
});

test('a delivery exists before its timer does', async () => {
  const { puts } = await subscribed();
  expect(puts.filter((put) => put.includes(' wh_') || put.includes('#wh_')).map((put) => put.slice(0, 2))).toEqual([
    'T#',
    'DU',
  ]);
});

test('a message is sent again as often as it is lost', async () => {
  const { take, later, consume, calls } = await subscribed();
  for (const _ of [1, 2, 3]) {
    expect(await take('notify')).toHaveLength(1);
    await later(21);
  }
  await consume();
  expect(calls).toHaveLength(1);
});

test('a failed call is tried again on the schedule under one id, ten times in all', async () => {
  const { later, consume, calls } = await subscribed(() => 500);
  const triesAfter = async (seconds) => {
    await later(seconds);
    await consume();
    return calls.length;
  };
  expect([await triesAfter(0), await triesAfter(6.1), await triesAfter(200), await triesAfter(161)]).toEqual([
    1, 2, 2, 3,
  ]);
  for (let day = 0; day < 9; day++) await triesAfter(30 * 3600);
  expect([calls.length, new Set(calls.map(({ headers }) => headers['webhook-id'])).size]).toEqual([10, 1]);
});

test('a message that cannot be read fails alone', async () => {
  const { take, handlers, calls } = await subscribed();
  const reply = await handlers.notify({ Records: [{ messageId: 'poison', body: '{' }, ...(await take('notify'))] });
  expect([reply.batchItemFailures, calls.length]).toEqual([[{ itemIdentifier: 'poison' }], 1]);
});

test('the sweep ends a session whose lease has run out', async () => {
  const { owner, project, fold, later } = await stack();
  await owner('POST', `${project}/hierarchy`, { tree: [{ title: 'Loans' }] });
  await owner('POST', `${project}/claims`, { leaseSeconds: 60 });
  await fold();
  const expiries = async () => (await owner('GET', `${project}/events?types=session.expired`)).items.length;
  await later(30);
  expect(await expiries()).toBe(0);
  await later(31);
  expect(await expiries()).toBe(1);
});
