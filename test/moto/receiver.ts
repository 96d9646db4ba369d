import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';

/** A loopback endpoint for the length of a test. It answers with `statuses` in turn, and then with 204. */
export async function startReceiver(statuses = []) {
  const calls = [];
  const server = createServer(async (request, response) => {
    calls.push({ headers: request.headers, body: await text(request) });
    response.writeHead(statuses[calls.length - 1] ?? 204).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    ids: () => calls.map(({ headers }) => headers['webhook-id']),
    /** The payload of every call so far. Throws if one is not signed with `secret`. */
    verified: (secret) => calls.map(({ body, headers }) => new Webhook(secret).verify(body, headers)),
  };
}
