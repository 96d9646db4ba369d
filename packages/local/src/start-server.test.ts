import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { callerOf } from '../../../test/support/caller.ts';
import { temporaryFolder } from '../../../test/support/folder.ts';
import { startServer } from './start-server.ts';

async function start(options) {
  const server = await startServer({ port: 0, ...options });
  onTestFinished(server.stop);
  return server;
}

const stored = ({ dataFolder }) => JSON.parse(readFileSync(join(dataFolder, 'credentials.json'), 'utf8'));

test('a first start makes an owner and an agent that may relay, and a later one keeps them', async () => {
  const first = await start({ dataFolder: temporaryFolder() });
  const credentials = stored(first);
  expect(credentials).toEqual({ ...first.credentials, url: first.url });
  await first.stop();

  const second = await start({ dataFolder: first.dataFolder });
  expect(stored(second)).toEqual({ ...credentials, url: second.url });
  const owner = await callerOf(second.url, credentials.ownerKey).get('/v1/me');
  const agent = await callerOf(second.url, credentials.agentKey).get('/v1/me');
  expect(owner.principal.role).toBe('owner');
  expect(agent.principal).toMatchObject({ ownerId: owner.principal.id, canRelay: true });
});

test('a start that fails on a busy port lets go of its folder', async () => {
  const other = await start({ dataFolder: temporaryFolder() });
  const dataFolder = temporaryFolder();
  await expect(startServer({ dataFolder, port: Number(new URL(other.url).port) })).rejects.toThrow('is in use');
  expect((await fetch(`${(await start({ dataFolder })).url}/health`)).status).toBe(200);
});

test('the setting that refuses private targets reaches the API', async () => {
  const { url, credentials } = await start({ dataFolder: temporaryFolder(), allowPrivateTargets: false });
  await expect(callerOf(url, credentials.ownerKey).post('/v1/webhooks', { url })).rejects.toMatchObject({
    status: 400,
    code: 'TARGET_NOT_ALLOWED',
  });
});
