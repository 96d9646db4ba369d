import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** Takes webhooks and resume calls on loopback. */
export async function startReceiver() {
  const calls = new EventEmitter();
  const server = createServer(async (request, response) => {
    calls.emit('call', await json(request));
    response.writeHead(204).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/calls`,
    nextCall: async () => (await once(calls, 'call', { signal: AbortSignal.timeout(10_000) }))[0],
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
