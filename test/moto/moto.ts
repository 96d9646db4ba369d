import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const program = process.env.MOTO_SERVER ?? fileURLToPath(new URL('../../.cache/moto/bin/moto_server', import.meta.url));

/** Starts moto's server on a free loopback port. `clientConfig` points an AWS SDK client at it. */
export async function startMoto() {
  if (!existsSync(program)) {
    throw new Error(`There is no ${program}. Run .ci/run once to install moto, or set MOTO_SERVER to its path.`);
  }
  const server = spawn(program, ['--host', '127.0.0.1', '--port', '0'], { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'close');
  const endpoint = await new Promise((resolve, reject) => {
    const log = [];
    createInterface(server.stderr).on('line', (line) => {
      log.push(line);
      const address = /Running on (http:\/\/127\.0\.0\.1:\d+)/.exec(line);
      if (address) resolve(address[1]);
    });
    exited.then(() => reject(new Error(`moto did not start:\n${log.join('\n')}`)), reject);
  });
  return {
    clientConfig: { endpoint, region: 'us-east-1', credentials: { accessKeyId: 'moto', secretAccessKey: 'moto' } },
    /** SES has no call that lists what it has sent, so this reads moto's own records. */
    acceptedMail: async () => (await (await fetch(`${endpoint}/moto-api/data.json`)).json()).ses.RawMessage,
    async stop() {
      server.kill();
      await exited;
    },
  };
}
