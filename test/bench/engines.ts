import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Connections, createHandlers, type Handlers } from '../../packages/functions/src/index.ts';
import { dynamoConfig, socketAgent, sqsConfig } from '../../packages/local/src/engines/connection.ts';
import { TABLE } from '../../packages/local/src/engines/table.ts';
import { startStream } from '../../packages/local/src/triggers/stream.ts';
import { tapJournal } from '../../packages/local/src/triggers/stream-tap.ts';

/** How another process reaches a running server's engines. */
export interface EngineAddress {
  sockets: string;
  secret: string;
}

/** `temporaryFolder` is the server's own, so its sockets are the only ones there. */
export function engineAddress(dataFolder: string, temporaryFolder: string): EngineAddress {
  const sockets = readdirSync(temporaryFolder).find((name) => name.startsWith('throughline-'));
  const { secret } = JSON.parse(readFileSync(join(dataFolder, 'secrets.json'), 'utf8'));
  return { sockets: join(temporaryFolder, sockets), secret };
}

export function dynamoAt({ sockets }: EngineAddress) {
  return dynamoConfig(socketAgent(join(sockets, 'table')));
}

/** A new instance, with nothing in its cache. */
export function handlersOn(address: EngineAddress, tap?: Connections['tap']): Handlers {
  const queues = { resume: 'http://localhost/000000000000/resume', notify: 'http://localhost/000000000000/notify' };
  return createHandlers(
    { table: TABLE, queues, secret: address.secret, publicUrl: 'http://127.0.0.1', allowPrivateTargets: true },
    {
      dynamo: dynamoAt(address),
      sqs: sqsConfig(socketAgent(join(address.sockets, 'queues'))),
      tap,
      writeLog: (line, level) => level === 'error' && console.error(line),
    },
  );
}

/** The same, with a stream processor that its own commits wake. */
export function streamingHandlersOn(address: EngineAddress): Handlers {
  const stream = startStream((event) => handlers.stream(event), console.error);
  const handlers = handlersOn(address, (client) => tapJournal(client, stream.publish));
  return handlers;
}
