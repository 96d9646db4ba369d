import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { isAllowedTarget } from '@throughline/core';
import type { Instance } from '@throughline/store';
import { RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { Webhook } from 'standardwebhooks';
import { CALL_TIMEOUT_MS } from './schedule.ts';

export interface SignedCall {
  url: string;
  /** The same on every try, so that a receiver can tell a repeat. */
  id: string;
  secrets: readonly string[];
  body: unknown;
}

export interface Reply {
  /** Null if there was none, and `error` then says why. */
  status: number | null;
  error: string | null;
  /** No later try could succeed. */
  isFinal?: boolean;
  retryAfter?: string | undefined;
}

/** Checks the address that a name resolves to at the moment of connecting, so DNS cannot get round it. */
const publicOnly = new RequestFilteringHttpsAgent();

const NOT_ALLOWED = 'TARGET_NOT_ALLOWED';

function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return 'FAILED';
  if (error.name === 'AbortError') return 'TIMED_OUT';
  if (error.message.includes('is not allowed')) return NOT_ALLOWED;
  return 'code' in error ? String(error.code) : 'FAILED';
}

/** POSTs JSON signed by the Standard Webhooks scheme. It follows no redirect and reads none of the reply's body. */
export async function post(instance: Instance, { url, id, secrets, body }: SignedCall): Promise<Reply> {
  const [{ allowPrivateTargets }, now] = [instance.deployment, instance.now()];
  if (!isAllowedTarget(url, allowPrivateTargets)) return { status: null, error: NOT_ALLOWED };
  const text = JSON.stringify(body);
  const options = {
    method: 'POST',
    agent: allowPrivateTargets ? false : publicOnly,
    signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
    headers: {
      'content-type': 'application/json',
      'user-agent': 'Throughline',
      'webhook-id': id,
      'webhook-timestamp': Math.floor(now / 1000),
      'webhook-signature': secrets.map((secret) => new Webhook(secret).sign(id, new Date(now), text)).join(' '),
    },
  };
  try {
    const request = (new URL(url).protocol === 'https:' ? https : http).request(url, options).end(text);
    // Closing the connection early, as below, may raise an error after the outcome is known.
    request.on('error', () => undefined);
    const [response]: http.IncomingMessage[] = await once(request, 'response');
    response?.destroy();
    return { status: response?.statusCode ?? null, error: null, retryAfter: response?.headers['retry-after'] };
  } catch (error) {
    return { status: null, error: reasonOf(error) };
  }
}
