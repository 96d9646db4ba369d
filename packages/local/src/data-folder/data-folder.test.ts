import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../../../test/support/folder.ts';
import { credentialsPath, ensureCredentials } from './credentials.ts';
import { ensureSecrets } from './secrets.ts';

const server = { url: 'http://127.0.0.1:1', operatorKey: 'operator' };
const keys = { ownerKey: 'owner', agentKey: 'agent' };
const crash = () => Promise.reject(new Error('crashed'));
const modeOf = (path) => statSync(path).mode & 0o777;

test('each folder has secrets of its own, which are private and last', async () => {
  const folder = temporaryFolder();
  const secrets = await ensureSecrets(folder);
  expect(await ensureSecrets(folder)).toEqual(secrets);
  expect((await ensureSecrets(temporaryFolder())).secret).not.toBe(secrets.secret);
  expect(modeOf(join(folder, 'secrets.json'))).toBe(0o600);
});

test('a later start keeps the keys and brings the URL up to date', async () => {
  const folder = temporaryFolder();
  await ensureCredentials(folder, server, async () => keys);
  const moved = { ...server, url: 'http://127.0.0.1:2' };
  await ensureCredentials(folder, moved, crash);
  expect(JSON.parse(readFileSync(credentialsPath(folder), 'utf8'))).toEqual({ ...moved, ...keys });
});

test('a first start that was cut short leaves nothing in the way', async () => {
  const folder = temporaryFolder();
  await expect(ensureCredentials(folder, server, crash)).rejects.toThrow('crashed');
  writeFileSync(`${credentialsPath(folder)}.draft`, '{"url', { mode: 0o644 });

  expect(await ensureCredentials(folder, server, async () => keys)).toEqual({ ...server, ...keys });
  expect(readdirSync(folder)).toEqual(['credentials.json']);
  expect(modeOf(credentialsPath(folder))).toBe(0o600);
});

test('a damaged file is named, left alone and never quoted', async () => {
  const folder = temporaryFolder();
  const path = join(folder, 'secrets.json');
  writeFileSync(path, 'hunter2');
  const error = await ensureSecrets(folder).catch((thrown) => thrown);
  expect(error.message).toContain(`${path} is damaged`);
  expect(error.message).not.toContain('hunter2');
  expect(readFileSync(path, 'utf8')).toBe('hunter2');
});
