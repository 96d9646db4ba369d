import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { itemsMentioning } from '../../packages/pipeline/src/testing/scan.ts';
import { useStack } from '../../packages/pipeline/src/testing/stack.ts';
import { startReceiver } from '../support/receiver.ts';

const stack = useStack();

const MARK = 'marmalade';
const ERASED_WITHIN_SECONDS = 200;
const placesOf = (items) => items.map(({ pk, sk }) => `${pk} ${sk.replace(/^LOG#\d+$/, 'LOG')}`).sort();
const tombstonesOf = (...partitions) => partitions.flatMap((pk) => [`${pk} CHECKPOINT`, `${pk} LOG`]).sort();

/** Two projects, each with a leased session, an open question and a delivery that failed. */
async function busyTenant() {
  const s = await stack({}, { requestsPerMinute: 6000 });
  const { owner } = s;
  const receiver = await startReceiver(() => 500);
  const webhook = await owner('POST', '/v1/webhooks', { url: receiver.url, events: ['question.asked'] });
  await owner('POST', '/v1/projects', { slug: 'archive', name: 'Archive' });
  const agent = await s.addAgent({ name: MARK });
  const ids = {};
  for (const slug of ['lending', 'archive']) {
    const project = `/v1/projects/${slug}`;
    await owner('POST', `${project}/hierarchy`, { tree: [{ title: `Shelves of ${slug} ${MARK}` }] });
    await agent.call('POST', `${project}/claims`, {});
    await agent.call('POST', `${project}/questions`, { text: `Who keeps the ${slug} ${MARK}?` });
    ids[slug] = (await owner('GET', project)).id;
  }
  await s.deliver();
  const warm = s.startInstance();
  await warm.as(agent.key)('GET', `${s.project}/nodes`);
  return { ...s, agent, warm, ids, webhook, calls: receiver.calls };
}

test('a busy tenant leaves nothing but tombstones, whatever comes late', async () => {
  const s = await busyTenant();
  const { owner, project, tenant, warm, engines } = s;
  // Random text does not compress, so this commit outgrows one item.
  const tree = Array.from({ length: 12 }, (_, place) => ({
    title: `Ledger ${'abcdefghijkl'[place]}`,
    description: randomBytes(36_000).toString('base64'),
  }));
  await owner('POST', `${project}/hierarchy`, { tree });
  await owner('POST', `${project}/questions`, { text: 'Is there a fee?' });
  await s.fold();
  const lateMessages = await s.take('notify');
  await owner('POST', `${project}/questions`, { text: 'Will this ever be folded?' });
  await owner('POST', '/v1/projects', { slug: 'annex', name: MARK });
  const annex = await owner('GET', '/v1/projects/annex');

  const held = placesOf(await itemsMentioning(engines, tenant.id)).join('\n');
  for (const kind of [' PART#', ' VIEW#', '#OUT ', '#USE ', '#delivery#', '#rules#', 'TENANTS '])
    expect(held).toContain(kind);
  expect(lateMessages).not.toEqual([]);

  await owner('DELETE', '/v1/tenant');
  await expect(s.agent.call('GET', project)).rejects.toMatchObject({ status: 401 });
  const callsBefore = s.calls.length;
  await s.deliver();
  await s.later(ERASED_WITHIN_SECONDS);

  // The warm instance has heard nothing since before the deletion, whose commit is now erased too.
  for (const key of [s.key, s.agent.key]) {
    await expect(warm.as(key)('GET', `${project}/nodes`)).rejects.toMatchObject({ status: 401 });
    await expect(warm.as(key)('POST', '/v1/projects', { slug: 'new', name: 'New' })).rejects.toMatchObject({
      status: 401,
    });
  }
  await s.deliver();
  expect(await warm.handlers.notify({ Records: lateMessages })).toEqual({ batchItemFailures: [] });
  await s.later(60);

  const left = await itemsMentioning(engines, tenant.id);
  const projects = [...Object.values(s.ids), annex.id].map((id) => `T#${tenant.id}#P#${id}`);
  expect(placesOf(left)).toEqual(tombstonesOf(`T#${tenant.id}`, ...projects));
  expect(left.map(({ text }) => text).join()).not.toMatch(/marmalade|lending|Library|Owner|example\.com/);
  expect(s.calls).toHaveLength(callsBefore);
  expect(s.logged.filter((line) => JSON.parse(line).level === 'error')).toEqual([]);
  await expect(s.operator('GET', `/v1/tenants/${tenant.id}`)).rejects.toMatchObject({ code: 'TENANT_NOT_FOUND' });
});

test('a deleted project leaves its neighbour whole, and its slug free', async () => {
  const s = await busyTenant();
  const { owner, project, tenant, engines, ids, warm } = s;
  const neighbour = async () =>
    (await itemsMentioning(engines, ids.archive)).filter(({ pk }) => pk.endsWith(ids.archive));
  const before = await neighbour();

  await owner('DELETE', project);
  await expect(owner('GET', project)).rejects.toMatchObject({ code: 'PROJECT_NOT_FOUND' });
  await s.fold();
  await s.later(ERASED_WITHIN_SECONDS);
  await s.deliver();
  await s.later(30);

  // The tenant's own journal is its audit trail, which tells that the project was there.
  const left = (await itemsMentioning(engines, ids.lending)).filter(
    ({ pk, sk }) => !(pk === `T#${tenant.id}` && sk.startsWith('LOG#')),
  );
  expect(placesOf(left)).toEqual(tombstonesOf(`T#${tenant.id}#P#${ids.lending}`));
  expect(await itemsMentioning(engines, `lending ${MARK}`)).toEqual([]);

  expect(before).not.toEqual([]);
  expect(await neighbour()).toEqual(before);
  expect(s.calls.slice(2).map(({ body }) => JSON.parse(body).project)).toEqual(['archive']);

  await owner('POST', '/v1/projects', { slug: 'lending', name: 'Lending again' });
  expect((await warm.as(s.agent.key)('GET', `${project}/nodes`)).items).toEqual([]);
});
