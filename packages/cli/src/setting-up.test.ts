import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as toml from 'smol-toml';
import { expect, test } from 'vitest';
import { eventually, useServer } from '../../../test/support/server.ts';
import { newUser } from './testing/terminal.ts';

const server = useServer();

test('serve, then init from a folder below, with no key typed; a stopped server is exit 3', async () => {
  const user = newUser();
  expect(await user.run('tree')).toMatchObject({ code: 2, err: expect.stringContaining('throughline serve') });
  const serving = user.start(['serve', '--port', '0']);
  await eventually(() => expect(serving.seen.out).toContain('Ctrl-C'));
  const { agentKey, url } = JSON.parse(readFileSync(join(user.folder, '.throughline/credentials.json'), 'utf8'));
  const cwd = join(user.folder, 'Café Shop');
  mkdirSync(cwd);
  const { project, mcp } = JSON.parse((await user.run('init --json', { cwd })).out);
  expect(project).toMatchObject({ slug: 'cafe-shop', name: 'Café Shop' });
  expect(mcp).toEqual({ url: `${url}/mcp`, headers: { Authorization: `Bearer ${agentKey}` } });
  expect((await user.json('call get_me')).principal.kind).toBe('member');
  serving.stop();
  expect(await serving.ended).toMatchObject({ code: 0, out: expect.not.stringContaining(agentKey) });
  expect(await user.run('tree')).toMatchObject({ code: 3, err: expect.stringContaining(url) });
});

test('login saves a key that works, for its owner alone, and sends it to no other URL', async () => {
  const [user, { owner }] = [newUser(), await server.newTenant()];
  expect(await user.run(`login ${server.url}`, { input: 'wrong' })).toMatchObject({ code: 1 });
  expect(await user.run('tree')).toMatchObject({ code: 2 });
  const { code, out, err } = await user.run(`login ${server.url}`, { typed: [owner.key] });
  expect(code).toBe(0);
  expect(out + err).not.toContain(owner.key);
  expect(statSync(join(user.home, '.config/throughline/login.json')).mode & 0o777).toBe(0o600);
  expect(await user.json('tree')).toEqual([]);
  expect((await user.run(`tree --url ${server.url}/other`)).err).toContain('There is no key for');
  await user.run('login --forget');
  expect(await user.run('tree')).toMatchObject({ code: 2 });
});

test("init adds to settings, keeps what is there, and never writes a person's key", async () => {
  const { owner } = await server.newTenant();
  const user = newUser({ THROUGHLINE_URL: server.url, THROUGHLINE_KEY: owner.key });
  const read = (file) => readFileSync(join(user.folder, file), 'utf8');
  writeFileSync(join(user.folder, '.mcp.json'), '{ broken');
  expect(await user.run('init Shop --write cursor claude')).toMatchObject({ code: 2 });
  expect(await owner.list('/v1/projects')).toHaveLength(1);

  writeFileSync(join(user.folder, '.mcp.json'), '{"mcpServers": {"other": {"command": "x"}}, "more": 1}');
  mkdirSync(join(user.folder, '.codex'));
  writeFileSync(join(user.folder, '.codex/config.toml'), '# mine\nmodel = "m"');
  expect((await user.run('init Shop --write claude cursor codex')).err).toContain('keep it out of git');
  const claude = JSON.parse(read('.mcp.json'));
  const { url, headers } = claude.mcpServers.throughline;
  expect(claude).toMatchObject({ more: 1, mcpServers: { other: { command: 'x' }, throughline: { type: 'http' } } });
  expect((await server.caller(headers.Authorization.slice(7)).get('/v1/me')).principal.kind).toBe('agent');
  expect(JSON.parse(read('.cursor/mcp.json'))).toEqual({ mcpServers: { throughline: { url, headers } } });
  expect(read('.codex/config.toml')).toMatch(/^# mine\n/);
  expect(toml.parse(read('.codex/config.toml'))).toEqual({
    model: 'm',
    mcp_servers: { throughline: { url, http_headers: headers } },
  });

  expect(await user.json('init Shop --write claude codex')).toMatchObject({ isNew: false, written: [] });
  expect(JSON.parse(read('.mcp.json'))).toEqual(claude);
  expect(await user.run('tree')).toMatchObject({ code: 2, err: expect.stringContaining('lending, shop') });
});
