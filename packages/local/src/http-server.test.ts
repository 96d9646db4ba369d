import { expect, onTestFinished, test } from 'vitest';
import { gate } from '../../../test/support/waiting.ts';
import { listen } from './http-server.ts';

async function start() {
  const server = await listen('127.0.0.1', 0);
  onTestFinished(server.stop);
  return server;
}

test('a request that comes before the API is ready is answered by it', async () => {
  const server = await start();
  const early = fetch(server.url);
  setTimeout(() => server.serve(async () => new Response('ready')), 50);
  expect(await (await early).text()).toBe('ready');
});

test('a busy port is explained', async () => {
  const { port } = new URL((await start()).url);
  await expect(listen('127.0.0.1', Number(port))).rejects.toThrow(`Port ${port} on 127.0.0.1 is in use.`);
});

test('a stop lets a short request finish and cuts off one that would not', async () => {
  const server = await listen('127.0.0.1', 0);
  const requests = { '/short': { arrived: gate(), done: gate() }, '/long': { arrived: gate(), done: gate() } };
  server.serve(async (request) => {
    const { arrived, done } = requests[new URL(request.url).pathname];
    arrived.open();
    await done.opened;
    return new Response('done');
  });
  const replies = Promise.allSettled(
    Object.keys(requests).map(async (path) => (await fetch(server.url + path)).text()),
  );
  await Promise.all(Object.values(requests).map(({ arrived }) => arrived.opened));

  const stopped = server.stop();
  requests['/short'].done.open();
  await stopped;
  expect(await replies).toMatchObject([{ value: 'done' }, { status: 'rejected' }]);
});
