import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';

const agent = new Agent({ keepAlive: true });

export class Refused extends Error {
  constructor(
    call: string,
    readonly code: string,
    detail: string,
  ) {
    super(`${call} was refused with ${code}: ${detail}`);
  }
}

/** Calls the API with one key. It is `node:http` since `fetch` would add as much time as some calls take. */
export function clientOf(url: string, key: string) {
  async function call(method: string, path: string, body?: object | string, headers: object = {}) {
    const response = await new Promise((resolve, reject) => {
      request(url + path, { method, agent, headers: { authorization: `Bearer ${key}`, ...headers } }, resolve)
        .on('error', reject)
        .end(typeof body === 'object' ? JSON.stringify(body) : body);
    });
    const reply = await json(response);
    if (response.statusCode >= 400) throw new Refused(`${method} ${path}`, reply.code, reply.detail);
    return reply;
  }
  return { key, get: call.bind(null, 'GET'), post: call.bind(null, 'POST'), patch: call.bind(null, 'PATCH') };
}

export type Client = ReturnType<typeof clientOf>;
