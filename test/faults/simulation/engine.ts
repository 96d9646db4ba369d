import { EventEmitter } from 'node:events';
import dynalite from 'dynalite';
import { ensureTable } from '../../../packages/local/src/engines/table.ts';

export interface Reply {
  status: number;
  body: string;
}

/** Sends one DynamoDB or SQS action, such as `PutItem`, with its JSON. */
export type Link = (action: string, body: string) => Promise<Reply>;

/** dynalite looks only at the form of a signature. */
const HEADERS = {
  'content-type': 'application/x-amz-json-1.0',
  authorization: 'AWS4-HMAC-SHA256 Credential=none, SignedHeaders=none, Signature=none',
  date: 'none',
};

/** The settings of an SDK client whose requests go to `link`. The SDK's own parsing, errors and retries all run. */
export function clientOver(link: Link) {
  async function handle({ headers, body }) {
    const reply = await link(headers['x-amz-target'].split('.')[1], new TextDecoder().decode(body));
    return { response: { statusCode: reply.status, headers: {}, body: Buffer.from(reply.body) } };
  }
  return {
    endpoint: 'http://localhost',
    region: 'us-east-1',
    credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
    defaultsMode: 'legacy',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    requestHandler: { handle },
    // These two save time, and nothing here depends on them.
    signer: { sign: async (request) => request },
    cacheMiddleware: true,
  };
}

/** A new table on the embedded engine. It is called directly, since a socket would have an order of its own. */
export async function startEngine(): Promise<Link> {
  const server = dynalite({ createTableMs: 0 });
  const engine: Link = (action, body) =>
    new Promise((resolve) => {
      const headers = { ...HEADERS, 'x-amz-target': `DynamoDB_20120810.${action}` };
      const request = Object.assign(new EventEmitter(), { method: 'POST', url: '/', headers });
      const response = { setHeader() {}, end: (text) => resolve({ status: response.statusCode, body: text }) };
      server.emit('request', request, response);
      request.emit('data', body);
      request.emit('end');
    });
  await ensureTable(clientOver(engine));
  return engine;
}
