import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import type { ServerOptions } from '../../packages/local/src/options.ts';
import { type Server, startServer } from '../../packages/local/src/start-server.ts';
import { callerOf } from './caller.ts';
import { createTenant } from './tenant.ts';

export { startReceiver, verified } from './receiver.ts';
export { eventually } from './waiting.ts';

/**
 * Runs the whole stack in this process, on a temporary folder, for the tests of one file.
 * `url`, `dataFolder` and `credentials` are filled in before the first test.
 *
 * @example
 * const server = useServer();
 * test('...', async () => {
 *   const { agent, project } = await server.newTenant();
 *   await agent.post(`${project}/claims`);
 * });
 */
export function useServer(options: ServerOptions = {}) {
  const server = {} as Server;
  let dataFolder: string;
  beforeAll(async () => {
    dataFolder = mkdtempSync(join(tmpdir(), 'throughline-test-'));
    Object.assign(server, await startServer({ port: 0, dataFolder, sweepSeconds: 0.2, ...options }));
  });
  afterAll(async () => {
    await server.stop?.();
    rmSync(dataFolder, { recursive: true, force: true });
  });
  return Object.assign(server, {
    caller: (key?: string) => callerOf(server.url, key),
    newTenant: (projectFields?: object) => createTenant(server.credentials, projectFields),
  });
}
