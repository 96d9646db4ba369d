import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { tenantOfToken } from '@throughline/core';
import { LRUCache } from 'lru-cache';
import type { Api } from './http-server.ts';

/** For this long after a tenant's request, the others share the server with it. */
const COMPANY_MS = 5000;
/** A request that takes longer is waiting, as a long poll does, and the tenant's next need not wait with it. */
const LONGEST_TURN_MS = 25;
/** A success at one of these shows that its key is good. */
const NEEDS_KEY = /^\/(v1\/projects|mcp$)/;

/**
 * Lambda gives each request a process of its own, and here all have one thread. So while several tenants are
 * calling, each has one request under way at a time, and one that floods makes only itself wait.
 */
export function shareFairly(api: Api, now: () => number = Date.now): Api {
  // Only a key that has been let in counts, or a made-up one could fill the lane of the tenant that it names.
  const tenantsByKey = new LRUCache<string, string>({ max: 10_000 });
  const lanes = new Map<string, Promise<unknown>>();
  const underWay = new Set<Promise<unknown>>();
  const lastCall = { tenantId: '', at: 0 };
  let sharedUntil = 0;

  function hasCompany(tenantId: string): boolean {
    if (tenantId !== lastCall.tenantId) sharedUntil = lastCall.at + COMPANY_MS;
    Object.assign(lastCall, { tenantId, at: now() });
    return now() < sharedUntil;
  }

  /** Reads the sockets, and lets the other tenants' requests that are under way finish. */
  async function giveWay(): Promise<void> {
    await nextTurn();
    await Promise.all(underWay);
  }

  function inLane(tenantId: string, request: Request): Promise<Response> {
    const start = lanes.get(tenantId)?.then(giveWay) ?? Promise.resolve();
    const response = start.then(() => api(request));
    const turn = start.then(async () => {
      const working = Promise.race([response.catch(() => undefined), sleep(LONGEST_TURN_MS)]);
      underWay.add(working);
      const ended = await working;
      underWay.delete(working);
      // A client that ignores Retry-After must not be answered as fast as it can ask.
      if (ended?.status === 429) await sleep(LONGEST_TURN_MS);
      if (lanes.get(tenantId) === turn) lanes.delete(tenantId);
    });
    lanes.set(tenantId, turn);
    return response;
  }

  return async (request) => {
    const key = request.headers.get('authorization')?.split(' ').at(-1) ?? '';
    const tenantId = tenantsByKey.get(key);
    const response = await (tenantId && hasCompany(tenantId) ? inLane(tenantId, request) : api(request));
    if (!tenantId && response.ok && NEEDS_KEY.test(new URL(request.url).pathname)) {
      tenantsByKey.set(key, tenantOfToken(key) ?? undefined);
    }
    return response;
  };
}
