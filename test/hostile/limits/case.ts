import type { Credentials } from '../../../packages/local/src/data-folder/credentials.ts';
import { createTenant } from '../../support/tenant.ts';

export type Tenant = Awaited<ReturnType<typeof createTenant>> & { url: string };

export interface Attempt {
  /** `P` stands for the project's path. */
  route: string;
  /** Anything but text, bytes or a stream goes as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Case {
  name: string;
  /** The code, and words of the reply. With none, the input is within every limit, and may be accepted. */
  refusal?: [code: string, words: string];
  /** It takes thousands of calls to set up, so CI leaves it out. */
  isLong?: boolean;
  /** Sets up what the attempt needs, which is not timed. */
  prepare(tenant: Tenant): Attempt | Promise<Attempt>;
}

const HANG_MS = 30_000;

/** Makes a case's attempt in a new tenant, which has one node. */
export async function run(credentials: Credentials, { prepare }: Case) {
  const tenant = await createTenant(credentials, { policy: { titleLint: 'warn' } });
  const { owner, project } = tenant;
  await owner.post(`${project}/hierarchy`, { tree: [{ title: 'First' }] });
  const { route, body, headers } = await prepare({ ...tenant, url: credentials.url });
  const [method, path] = route.replace(' P', ` ${project}`).split(' ');
  const isRaw = typeof body === 'string' || body instanceof Uint8Array || body instanceof ReadableStream;
  const request = {
    method,
    body: isRaw ? body : JSON.stringify(body),
    duplex: 'half' as const,
    headers: { authorization: `Bearer ${owner.key}`, ...headers },
    signal: AbortSignal.timeout(HANG_MS),
  };

  const start = performance.now();
  const response = await fetch(credentials.url + path, request);
  const reply = await response.text();
  return { status: response.status, reply, ms: performance.now() - start };
}

/** What is wrong with a reply, time aside. */
export function faultIn({ refusal }: Case, { status, reply }: { status: number; reply: string }): string | undefined {
  const isRight = refusal ? refusal.every((words) => reply.includes(words)) : status < 500;
  return isRight ? undefined : `${status} ${reply.slice(0, 300)}`;
}
