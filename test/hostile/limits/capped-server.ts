import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Credentials } from '../../../packages/local/src/data-folder/credentials.ts';

export const HEAP_MB = 256;

/** A server that calls nobody, in a process that dies if its heap passes the cap. */
export async function startCappedServer() {
  const folder = mkdtempSync(join(tmpdir(), 'throughline-capped-'));
  const child = fork(join(import.meta.dirname, 'capped-main.ts'), [folder], {
    execArgv: ['--import', 'tsx', `--max-old-space-size=${HEAP_MB}`],
    env: {
      ...process.env,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    },
  });
  const exited = once(child, 'exit');
  const [credentials] = await Promise.race([once(child, 'message'), exited]);
  if (!credentials?.url) throw new Error('The capped server did not start.');
  return {
    credentials: credentials as Credentials,
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
