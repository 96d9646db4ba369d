import { expect, onTestFinished, test, vi } from 'vitest';
import { startReceiver, verified } from '../../../test/support/receiver.ts';
import { useStack } from './testing/stack.ts';

const stack = useStack();

async function subscribed(answer, fields) {
  const s = await stack();
  const { url, calls } = await startReceiver(answer);
  const { id, secret } = await s.owner('POST', '/v1/webhooks', { url, events: ['decision.*'], ...fields });
  const webhook = `/v1/webhooks/${id}`;
  async function decide(title) {
    await s.owner('POST', `${s.project}/decisions`, { title, choice: 'As today' });
    await s.deliver();
  }
  async function waitOutRetries() {
    for (let retry = 0; retry < 9; retry++) {
      await s.later(30 * 3600);
      await s.consume();
    }
  }
  const deliveries = async () => (await s.owner('GET', `${webhook}/deliveries`)).items;
  return { ...s, calls, secret, webhook, decide, deliveries, waitOutRetries };
}

test('after a rotation both secrets verify a call, and a day later only the new one', async () => {
  const { owner, webhook, secret: old, calls, decide, clock } = await subscribed();
  const { secret } = await owner('POST', `${webhook}/rotate`);
  await decide('Paper');
  expect(secret).not.toBe(old);
  for (const each of [old, secret]) expect(verified(calls[0], each).type).toBe('decision.recorded');

  clock.ahead += 86_401_000;
  await decide('Fees');
  // The library refuses a call that is not of its own time.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + clock.ahead });
  onTestFinished(() => vi.useRealTimers());
  expect(verified(calls[1], secret).type).toBe('decision.recorded');
  expect(() => verified(calls[1], old)).toThrow('No matching signature');
});

test('a redelivery is a new delivery of the same body under the same id', async () => {
  const { owner, webhook, calls, decide, deliver, deliveries } = await subscribed();
  await decide('Paper');
  const [first] = await deliveries();
  await owner('POST', `${webhook}/deliveries/${first.id}/redeliver`);
  await deliver();
  const sent = calls.map(({ headers, body }) => [headers['webhook-id'], body]);
  expect(sent).toEqual(Array(2).fill([first.eventId, calls[0].body]));
  expect(await deliveries()).toMatchObject(Array(2).fill({ state: 'delivered', tries: [{ status: 204 }] }));
  await expect(owner('POST', `${webhook}/deliveries/evt_none/redeliver`)).rejects.toMatchObject({ status: 404 });
});

test('a test event goes to its webhook alone, whatever types that takes', async () => {
  const { owner, webhook, secret, calls, deliver } = await subscribed(undefined, { projects: ['lending'] });
  const other = await startReceiver();
  await owner('POST', '/v1/webhooks', { url: other.url, events: ['*', 'webhook.tested'] });
  await owner('POST', `${webhook}/test`);
  await deliver();
  expect([calls.map((call) => verified(call, secret).type), other.calls]).toEqual([['webhook.tested'], []]);
});

test('a 410 disables the webhook at once, and its admins are told', async () => {
  const s = await subscribed(() => 410);
  await s.addMember('admin', 'admin');
  await s.addMember('developer', 'developer');
  await s.decide('Paper');
  await s.decide('Fees');
  expect([s.calls.length, (await s.owner('GET', s.webhook)).disabled]).toEqual([1, true]);
  const told = s.mail.filter(({ subject }) => subject.includes('disabled')).map(({ to }) => to);
  expect(told.sort()).toEqual(['admin@example.com', 'owner@example.com']);
  await expect(s.owner('POST', `${s.webhook}/test`)).rejects.toMatchObject({ code: 'WEBHOOK_DISABLED' });

  await s.owner('PATCH', s.webhook, { disabled: false });
  await s.decide('Opening hours');
  expect(s.calls).toHaveLength(2);
});

test.each([
  ['nothing but failure disable a webhook', () => 500, true],
  [
    'failure for one event do not, if a later one got through',
    ({ body }) => (body.includes('Paper') ? 500 : 204),
    false,
  ],
])('days of %s', async (_, answer, disabled) => {
  const { owner, webhook, decide, deliveries, waitOutRetries } = await subscribed(answer);
  await decide('Paper');
  await decide('Fees');
  await waitOutRetries();
  expect((await deliveries()).map(({ state }) => state)).toContain('failed');
  expect((await owner('GET', webhook)).disabled).toBe(disabled);
});

test("in Slack, a user's text can be neither a mention nor a link", async () => {
  const { calls, decide } = await subscribed(undefined, { format: 'slack' });
  await decide('Tell <!channel> & <http://127.0.0.1/|click>');
  const { text } = JSON.parse(calls[0].body);
  expect(text).toContain('Tell &lt;!channel&gt; &amp; &lt;http://127.0.0.1/|click&gt;');
  expect(text.match(/<[^>]*>/g)).toEqual([expect.stringMatching(/^<http:\/\/127\.0\.0\.1\/\S+\|Open in lending>$/)]);
});
