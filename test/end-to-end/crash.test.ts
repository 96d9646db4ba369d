import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { callerOf } from '../support/caller.ts';
import { temporaryFolder } from '../support/folder.ts';
import { startReceiver, verified } from '../support/receiver.ts';
import { spawnServer } from '../support/server-process.ts';
import { createTenant } from '../support/tenant.ts';
import { eventually } from '../support/waiting.ts';

vi.setConfig({ testTimeout: 90_000 });

async function pausedSession(agent, project) {
  await agent.post(`${project}/hierarchy`, { tree: [{ title: 'Loan record' }] });
  const { task, session } = await agent.post(`${project}/claims`);
  const question = await agent.post(`${project}/questions`, { sessionId: session.id, text: 'Who may borrow?' });
  return { task, session, question };
}

test('a resume that was acknowledged before kill -9 is pushed after it', async () => {
  const folder = temporaryFolder();
  const first = spawnServer(folder);
  const { owner, project, addAgent } = await createTenant(await first.ready(), { policy: { resume: 'when_answered' } });
  let status = 503;
  const host = await startReceiver(() => status);
  const agent = await addAgent({ resumeUrl: host.url });
  const { session, question } = await pausedSession(agent, project);
  await owner.post(`${project}/questions/${question.id}/answer`, { text: 'Anyone with a card.' });
  await first.signal('SIGKILL');

  status = 204;
  const caller = callerOf((await spawnServer(folder).ready()).url, owner.key);
  await eventually(async () => (await caller.get(`${project}/sessions/${session.id}`)).state === 'running', 45);
  expect(verified(host.calls.at(-1), agent.resumeSecret).data.resume.prompt).toContain('Anyone with a card.');
});

test('kill -9 during the first start is harmless', async () => {
  const folder = temporaryFolder();
  for (const stage of ['table', 'secrets.json']) {
    const server = spawnServer(folder);
    await eventually(() => existsSync(join(folder, stage)), 30);
    await server.signal('SIGKILL');
  }
  const { url, agentKey } = await spawnServer(folder).ready();
  expect((await callerOf(url, agentKey).get('/v1/me')).principal.canRelay).toBe(true);
});

test('a second server on the same folder is refused by name, and the first goes on', async () => {
  const folder = temporaryFolder();
  const first = spawnServer(folder);
  const credentials = await first.ready();

  const second = spawnServer(folder, { PORT: new URL(credentials.url).port });
  expect(await second.exited).toBe(1);
  expect(second.output()).toBe(
    `Another Throughline server is using the data folder ${folder}. Stop it, or set THROUGHLINE_DATA to another folder.\n`,
  );
  expect(await first.ready()).toEqual(credentials);
  expect((await createTenant(credentials)).owner.role).toBe('owner');
});

test.each(['SIGINT', 'SIGTERM'])('%s stops the server cleanly without waiting for a long poll', async (signal) => {
  const server = spawnServer(temporaryFolder());
  const { url, ...keys } = await server.ready();
  const { agent, project } = await createTenant({ url, ...keys });
  const { session } = await pausedSession(agent, project);
  const poll = agent.post(`${project}/sessions/${session.id}/wait`, { timeoutSeconds: 20 }).catch((error) => error);
  await agent.get('/v1/me');

  expect(await server.signal(signal)).toBe(0);
  expect(await poll).toBeInstanceOf(TypeError);
  expect(server.output()).toMatch(/^Throughline is listening on .*Throughline has stopped\.\n$/s);
  expect(server.output()).not.toMatch(/error|failed/i);
  for (const key of [...Object.values(keys), agent.key]) expect(server.output()).not.toContain(key);
});
