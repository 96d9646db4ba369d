import dns from 'node:dns';
import { once } from 'node:events';
import { syncBuiltinESMExports } from 'node:module';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useStack } from './testing/stack.ts';

const stack = useStack();

/** Every URL here leads to this server, which counts the connections that get through. */
async function startListener() {
  const listener = { connections: 0 };
  const server = createServer((socket) => {
    listener.connections++;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(listener, { port: server.address().port });
}

/** No name is looked up for real until the test ends. */
function resolveAllToLoopback() {
  const address = '127.0.0.1';
  const lookup = vi
    .spyOn(dns, 'lookup')
    .mockImplementation((_, { all }, done) =>
      process.nextTick(() => (all ? done(null, [{ address, family: 4 }]) : done(null, address, 4))),
    );
  syncBuiltinESMExports();
  onTestFinished(() => {
    lookup.mockRestore();
    syncBuiltinESMExports();
  });
}

async function triesOfTestEvent({ owner, fold, take }, { handlers }, webhookId) {
  await owner('POST', `/v1/webhooks/${webhookId}/test`);
  await fold();
  await handlers.notify({ Records: await take('notify') });
  return (await owner('GET', `/v1/webhooks/${webhookId}/deliveries`)).items[0].tries;
}

const REFUSED = [{ status: null, error: 'TARGET_NOT_ALLOWED' }];

test('a private URL is refused wherever one is saved, however it is spelt', async () => {
  const { port } = await startListener();
  const s = await stack();
  const webhook = await s.owner('POST', '/v1/webhooks', { url: `http://127.0.0.1:${port}` });
  const agent = await s.addAgent();
  const guarded = s.startInstance({ allowPrivateTargets: false });
  const hosts = ['127.0.0.1', '127.1', '2130706433', '0x7f.0.0.1', '[::ffff:127.0.0.1]', 'LOCALHOST', 'localhost.'];
  for (const url of [`http://127.0.0.1:${port}`, ...hosts.map((host) => `https://${host}:${port}`)]) {
    for (const call of [
      ['POST', '/v1/webhooks', { url }],
      ['PATCH', `/v1/webhooks/${webhook.id}`, { url }],
      ['POST', '/v1/agents', { name: 'Hosted', resumeUrl: url }],
      ['PATCH', `/v1/agents/${agent.id}`, { resumeUrl: url }],
    ]) {
      await expect(guarded.as(s.key)(...call), url).rejects.toMatchObject({ status: 400, code: 'TARGET_NOT_ALLOWED' });
    }
  }
});

test('a URL that was saved while private targets were allowed is not called once they are not', async () => {
  const listener = await startListener();
  const s = await stack();
  const { id } = await s.owner('POST', '/v1/webhooks', { url: `http://127.0.0.1:${listener.port}` });
  expect(await triesOfTestEvent(s, s.startInstance({ allowPrivateTargets: false }), id)).toMatchObject(REFUSED);
  expect(listener.connections).toBe(0);
});

test('a public name that resolves to a private address is refused at the connection', async () => {
  const listener = await startListener();
  resolveAllToLoopback();
  const s = await stack({}, { allowPrivateTargets: false });
  const { id } = await s.owner('POST', '/v1/webhooks', { url: `https://receiver.test:${listener.port}` });
  expect(await triesOfTestEvent(s, s, id)).toMatchObject(REFUSED);
  expect(listener.connections).toBe(0);

  await triesOfTestEvent(s, s.startInstance({ allowPrivateTargets: true }), id);
  expect(listener.connections).toBe(1);
});
