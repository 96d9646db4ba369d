import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';

export interface Call {
  headers: IncomingHttpHeaders;
  body: string;
}

/** Takes webhooks and resume calls on loopback until the current test ends. `answer` gives each one's status. */
export async function startReceiver(answer: (call: Call) => number | Promise<number> = () => 204) {
  const calls: Call[] = [];
  const server = createServer((request, response) => {
    text(request).then(
      async (body) => {
        const call = { headers: request.headers, body };
        calls.push(call);
        response.writeHead(await answer(call)).end();
      },
      // The sender went away half way, as a killed server does.
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/calls`, calls };
}

/** The payload of a call, as an integrator's library gives it. Throws unless it was signed with `secret`. */
export function verified({ headers, body }: Call, secret: string): unknown {
  return new Webhook(secret).verify(body, headers as Record<string, string>);
}
