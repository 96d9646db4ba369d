/** A reply that was not a success. The problem's fields are its own: `rejects.toMatchObject({ status, code })`. */
class Problem extends Error {
  constructor(request: string, status: number, body: unknown) {
    super(`${request} was answered ${status}: ${JSON.stringify(body)}`);
    Object.assign(this, typeof body === 'object' && body, { status });
  }
}

type HeaderValues = Record<string, string>;

/** Calls the API over HTTP with one key, or none. The verbs return the body and throw a `Problem` on a refusal. */
export function callerOf(url: string, key?: string) {
  /** Returns the response whatever its status. A string or bytes go as they are, and any other body as JSON. */
  function request(method: string, path: string, body?: unknown, extraHeaders: HeaderValues = {}): Promise<Response> {
    const headers = new Headers(extraHeaders);
    if (key) headers.set('authorization', `Bearer ${key}`);
    if (body === undefined || typeof body === 'string' || body instanceof Uint8Array) {
      return fetch(url + path, { method, headers, body });
    }
    headers.set('content-type', 'application/json');
    return fetch(url + path, { method, headers, body: JSON.stringify(body) });
  }

  async function call(method: string, path: string, body?: unknown, headers?: HeaderValues) {
    const response = await request(method, path, body, headers);
    const text = await response.text();
    const reply = text && response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text;
    if (!response.ok) throw new Problem(`${method} ${path}`, response.status, reply);
    return reply;
  }

  /** Follows a list's cursor to its end. */
  async function list(path: string) {
    const address = new URL(path, url);
    const items = [];
    for (;;) {
      const page = await call('GET', address.pathname + address.search);
      items.push(...page.items);
      if (!page.nextCursor) return items;
      address.searchParams.set('cursor', page.nextCursor);
    }
  }

  return {
    key,
    request,
    list,
    get: (path: string, headers?: HeaderValues) => call('GET', path, undefined, headers),
    post: call.bind(null, 'POST'),
    patch: call.bind(null, 'PATCH'),
    put: call.bind(null, 'PUT'),
    delete: call.bind(null, 'DELETE'),
  };
}
