import { afterAll, beforeAll, expect, test } from 'vitest';
import { callerOf } from '../../support/caller.ts';
import { startCappedServer } from './capped-server.ts';
import { faultIn, run } from './case.ts';
import { cases } from './cases.ts';

let server: Awaited<ReturnType<typeof startCappedServer>>;
beforeAll(async () => {
  server = await startCappedServer();
});
afterAll(() => server.stop());

test.each(cases.filter(({ isLong }) => !isLong))('the server answers, and lives through, $name', async (each) => {
  expect(faultIn(each, await run(server.credentials, each))).toBeUndefined();
  expect(await callerOf(server.credentials.url).get('/health')).toEqual({ status: 'ok' });
});
