import { randomBytes } from 'node:crypto';
import { createHandlers } from '../../packages/functions/src/index.ts';
import { ensureCredentials } from '../../packages/local/src/data-folder/credentials.ts';
import { ensureSecrets } from '../../packages/local/src/data-folder/secrets.ts';
import { startEngines } from '../../packages/local/src/engines/start-engines.ts';
import { createFirstTenant } from '../../packages/local/src/first-tenant.ts';
import { listen } from '../../packages/local/src/http-server.ts';
import { type ItemKey, tapJournal } from '../../packages/local/src/triggers/stream-tap.ts';

export const PUBLIC_URL = 'https://throughline.example';

/**
 * The HTTP door on the embedded engines, with no triggers. Nothing reads the queues, so no webhook or resume URL that
 * it is given can be called or looked up, and nothing is folded until `fold` is called.
 */
export async function startSealedServer({ folder, clock }: { folder?: string; clock?: () => number } = {}) {
  const engines = await startEngines({ folder });
  const http = await listen('127.0.0.1', 0);
  const { url } = http;
  const token = () => randomBytes(32).toString('hex');
  const secrets = folder ? await ensureSecrets(folder) : { secret: token(), operatorKey: token() };
  const { operatorKey } = secrets;
  /** The log's lines of the level `error`. */
  const errors: string[] = [];
  /** The key of each commit that was put. */
  const commits: ItemKey[] = [];

  const newInstance = () =>
    createHandlers(
      {
        ...{ table: engines.table, queues: engines.queues, ...secrets },
        ...{ publicUrl: PUBLIC_URL, allowPrivateTargets: true, isSignUpOpen: true },
      },
      {
        dynamo: engines.dynamo,
        sqs: engines.sqs,
        clock,
        tap: (client) => tapJournal(client, (key) => commits.push(key)),
        writeLog: (line, level) => level === 'error' && errors.push(line),
      },
    );
  let handlers = newInstance();
  http.serve((request) => handlers.api(request));
  const firstTenant = () => createFirstTenant(handlers.api, url, operatorKey);
  const credentials = folder
    ? await ensureCredentials(folder, { url: PUBLIC_URL, operatorKey }, firstTenant)
    : { operatorKey, ...(await firstTenant()) };

  return {
    url,
    credentials: { ...credentials, url },
    engines,
    errors,
    commits,
    fold: () => handlers.catchUp(),
    /** Drops all that is in memory, so that the next call reads what was stored. */
    goCold() {
      handlers = newInstance();
    },
    async stop() {
      await http.stop();
      await engines.stop();
    },
  };
}

export type SealedServer = Awaited<ReturnType<typeof startSealedServer>>;
