import { expect, test } from 'vitest';
import { startReceiver } from '../../../test/support/receiver.ts';
import { itemsMentioning, lose, tokenIn } from './testing/scan.ts';
import { useStack } from './testing/stack.ts';

const stack = useStack();
const DAY = 86_400;

const statusesOf = (instance, keys) =>
  Promise.all(keys.map(async (key) => (await instance.send(key, 'GET', '/v1/me')).status));

/** Sets a limit at the start of a fresh minute, so that the test ends within it. */
async function limit({ clock, operator, tenant }, requestsPerMinute) {
  clock.ahead += 60_000 - ((Date.now() + clock.ahead) % 60_000);
  await operator('PATCH', `/v1/tenants/${tenant.id}`, { limits: { requestsPerMinute } });
}

test('past its rate on any instance, a tenant is told when to come back', async () => {
  const s = await stack();
  const other = s.startInstance();
  await limit(s, 4);
  for (const instance of [s, other]) expect(await statusesOf(instance, [s.key, s.key])).toEqual([200, 200]);
  const response = await s.send(s.key, 'GET', '/v1/me');
  expect([response.status, (await response.json()).code]).toEqual([429, 'RATE_LIMITED']);
  s.clock.ahead += 1000 * Number(response.headers.get('retry-after'));
  expect(await statusesOf(other, [s.key])).toEqual([200]);
});

test('a long poll counts as a request for each second that it waits', async () => {
  const s = await stack();
  await s.owner('POST', `${s.project}/hierarchy`, { tree: [{ title: 'Loans' }] });
  const agent = await s.addAgent();
  await s.owner('POST', `${s.project}/claims`, {});
  await limit(s, 2);
  await expect(agent.call('POST', `${s.project}/claims`, { wait: 10 })).rejects.toMatchObject({ status: 429 });
});

test('usage counts requests, and a key shows when it was last used', async () => {
  const s = await stack();
  await limit(s, 100);
  const total = async () => (await s.owner('GET', '/v1/usage')).days.reduce((sum, day) => sum + day.requests, 0);
  const { id, key } = await s.owner('POST', '/v1/keys', { name: 'Laptop' });
  expect((await s.owner('GET', `/v1/keys/${id}`)).lastUsedAt).toBeNull();

  const [before, start] = [await total(), Date.now() + s.clock.ahead];
  await statusesOf(s.startInstance(), [key]);
  expect(await total()).toBe(before + 2);
  expect(Date.parse((await s.owner('GET', `/v1/keys/${id}`)).lastUsedAt)).toBeGreaterThanOrEqual(start);
  expect((await s.owner('GET', '/v1/usage')).limits).toEqual({ requestsPerMinute: 100 });
});

test("a suspended tenant's keys and invitations are refused on a warm instance, until it is let back", async () => {
  const s = await stack();
  const warm = s.startInstance();
  const { invitation } = await s.owner('POST', '/v1/members', { name: 'Ada', email: 'a@example.com', role: 'guest' });
  const statusesWhen = async (suspended) => {
    await s.operator('PATCH', `/v1/tenants/${s.tenant.id}`, { suspended });
    const accepted = await warm.send(undefined, 'POST', '/v1/invitations/accept', { token: invitation });
    return [...(await statusesOf(warm, [s.key])), accepted.status];
  };
  await statusesOf(warm, [s.key]);
  expect(await statusesWhen(true)).toEqual([403, 403]);
  expect(await statusesWhen(false)).toEqual([200, 201]);
});

const founding = (name) => ({ name, owner: { name: 'Curator', email: 'curator@example.com' } });

test('sign-up is closed unless a setting opens it', async () => {
  const { as } = await stack();
  await expect(as()('POST', '/v1/sign-ups', founding('Museum'))).rejects.toMatchObject({ status: 403 });
});

test('a tenant that signs up exists once its link is followed, which works once', async () => {
  const { as, operator, deliver, later, fold, mail } = await stack({}, { isSignUpOpen: true });
  const names = async () => (await operator('GET', '/v1/tenants')).items.map(({ name }) => name);
  await as()('POST', '/v1/sign-ups', founding('Museum'));
  await deliver();
  expect(await names()).not.toContain('Museum');
  expect(mail).toMatchObject([{ to: 'curator@example.com', text: expect.not.stringContaining('Museum') }]);

  const confirm = () => as()('POST', '/v1/sign-ups/confirm', { token: tokenIn(mail[0]) });
  const { key } = await confirm();
  await expect(confirm()).rejects.toMatchObject({ status: 401 });
  await later(2 * DAY);
  await fold();
  expect(await as(key)('GET', '/v1/me')).toMatchObject({ tenant: { name: 'Museum' }, principal: { role: 'owner' } });
  expect(await names()).toContain('Museum');
});

test('an abandoned sign-up is erased', async () => {
  const { as, deliver, later, fold, mail, engines } = await stack({}, { isSignUpOpen: true });
  await as()('POST', '/v1/sign-ups', { name: 'Zoo', owner: { name: 'Keeper', email: 'keeper@example.com' } });
  await deliver();
  expect(await itemsMentioning(engines, 'keeper@')).not.toEqual([]);
  await later(DAY + 1);
  await fold();
  await later(200);
  expect(await itemsMentioning(engines, 'keeper@')).toEqual([]);
  await expect(as()('POST', '/v1/sign-ups/confirm', { token: tokenIn(mail[0]) })).rejects.toMatchObject({
    status: 401,
  });
});

test('a rotated key works through its overlap, and no longer', async () => {
  const s = await stack();
  const old = await s.owner('POST', '/v1/keys', { name: 'Laptop' });
  const fresh = await s.owner('POST', `/v1/keys/${old.id}/rotate`, { overlapSeconds: 600 });
  expect(await statusesOf(s, [old.key, fresh.key])).toEqual([200, 200]);
  s.clock.ahead += 601_000;
  expect(await statusesOf(s, [old.key, fresh.key])).toEqual([401, 200]);
});

test.each([null, 90])('a key made to last %s days is replaced by its like, however often', async (days) => {
  const { owner } = await stack();
  const expiry = days && { expiresAt: new Date(Date.now() + days * DAY * 1000).toISOString() };
  const old = await owner('POST', '/v1/keys', { name: 'Laptop', ...expiry });
  for (const _ of ['the reply is lost', 'so it is asked again']) {
    const { expiresAt } = await owner('POST', `/v1/keys/${old.id}/rotate`);
    expect(expiresAt && Math.round((Date.parse(expiresAt) - Date.now()) / DAY / 1000)).toBe(days);
  }
});

test('a cascade reaches, on a warm instance, the keys made by a key that is already revoked', async () => {
  const s = await stack();
  const warm = s.startInstance();
  const madeBy = (key) => s.as(key)('POST', '/v1/keys', { name: 'Made' });
  const [root, sibling] = [await madeBy(s.key), await madeBy(s.key)];
  const child = await madeBy(root.key);
  const grandchild = await madeBy(child.key);
  const keys = [root, child, grandchild, sibling].map(({ key }) => key);

  await s.owner('DELETE', `/v1/keys/${child.id}`);
  expect(await statusesOf(warm, keys)).toEqual([200, 401, 200, 200]);
  await s.owner('DELETE', `/v1/keys/${root.id}?cascade=true`);
  expect(await statusesOf(warm, keys)).toEqual([401, 401, 401, 200]);
});

test("the operator's rebuild restores lost items, and sends nothing twice", async () => {
  const s = await stack();
  const { owner, project, tenant, engines } = s;
  const { url, calls } = await startReceiver();
  await owner('POST', '/v1/webhooks', { url, events: ['decision.*'] });
  await s.addMember('ada', 'guest');
  await owner('POST', `${project}/decisions`, { title: 'Paper', choice: 'None' });
  await s.deliver();
  const items = () => itemsMentioning(engines, tenant.id);
  const isDerived = ({ sk }) => /^(OUTLINE|DETAIL|VIEW)#/.test(sk);
  const before = (await items()).filter(isDerived);

  // With the deliveries gone, as they are after 30 days, only the checkpoint can prevent a repeat.
  await lose(
    engines,
    (await items()).filter((item) => item.pk.endsWith('#OUT') || (item.pk.includes('#P#') && isDerived(item))),
  );
  await s.operator('POST', `/v1/tenants/${tenant.id}/rebuild`);
  await s.fold();
  await s.later(1);
  await s.later(60);
  await s.deliver();
  expect((await items()).filter(isDerived)).toEqual(before);
  expect([calls.length, s.mail.length]).toEqual([1, 1]);
});
