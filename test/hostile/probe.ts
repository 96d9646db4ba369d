import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { Operation } from '../../packages/core/src/index.ts';
import { type SealedServer, startSealedServer } from '../support/sealed-server.ts';

/** Not a measure of speed: a call that takes this long is taken to hang. */
const HANG_MS = 30_000;

export interface Sent {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string | Buffer;
  /** The operation that it is meant to reach. */
  operation?: Operation;
}

/** The status of the operation and its reply, which MCP carries inside a 200. */
async function outcomeOf({ path }: Sent, response: Response) {
  const text = await response.text();
  const type = response.headers.get('content-type') ?? '';
  const json = type.includes('event-stream') ? /^data: ([^\n]*)/m.exec(text)?.[1] : type.includes('json') && text;
  const body = json ? JSON.parse(json) : text;
  if (!path.startsWith('/mcp') || !response.ok) return { status: response.status, body };
  const { result, error } = body;
  if (!result) return { status: error?.code === -32603 ? 500 : 400, body };
  return {
    status: result.isError ? result.structuredContent.status : 200,
    body: result.structuredContent ?? result.content?.[0].text,
  };
}

/** Sends requests to a server that can call nobody, and notes each reply that no request should get. */
export class Probe {
  server = {} as SealedServer;
  readonly faults: string[] = [];
  readonly counts = { sent: 0, accepted: 0, written: 0 };
  /** What the requests follow from, such as a file that was imported. A fault is reported with it. */
  circumstance = '';

  async send(sent: Sent) {
    const { method, path, headers, body, operation } = sent;
    const { url, commits, errors } = this.server;
    const commitsBefore = commits.length;
    const outcome = await fetch(url + path, {
      method,
      headers,
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(HANG_MS),
    })
      .then((response) => outcomeOf(sent, response))
      .catch((error) => ({ status: 599, body: `no reply: ${error} ${error.cause ?? ''}` }));
    const [isAccepted, hasWritten] = [outcome.status < 300, commits.length > commitsBefore];
    const misfit = isAccepted && operation?.output.safeParse(outcome.body).error;
    const fault =
      (outcome.status >= 500 && `failed: ${errors.splice(0).join() || JSON.stringify(outcome.body)}`) ||
      (outcome.status >= 400 && hasWritten && 'was refused, and wrote') ||
      (misfit && `got a reply that its schema refuses: ${misfit.message}`);
    if (fault)
      this.faults.push(
        [method, path.slice(0, 200), String(body ?? '').slice(0, 400), fault.slice(0, 900), this.circumstance].join(
          ' ',
        ),
      );
    this.counts.sent++;
    this.counts.accepted += Number(isAccepted);
    this.counts.written += Number(hasWritten);
    return { ...outcome, isAccepted };
  }
}

/** A probe for the tests of one file. A test fails if it met a fault, or if the server logged an error. */
export function useProbe(): Probe {
  const probe = new Probe();
  beforeAll(async () => {
    probe.server = await startSealedServer();
  });
  afterEach(() => expect([...probe.faults.splice(0), ...probe.server.errors.splice(0)]).toEqual([]));
  afterAll(() => {
    console.log(probe.counts);
    return probe.server.stop();
  });
  return probe;
}
