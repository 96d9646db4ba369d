import { credentialsPath } from './data-folder/credentials.ts';
import type { Server } from './start-server.ts';

/** What to do next. It points at the keys and shows none, since a terminal's output often ends up in a log. */
export function welcome({ url, dataFolder }: Pick<Server, 'url' | 'dataFolder'>): string {
  const credentials = credentialsPath(dataFolder);
  return `Throughline is listening on ${url}

  Keys       ${credentials}
  Reference  ${url}/docs

Make a first call from another terminal:

  KEY=$(node -p 'require(process.argv[1]).ownerKey' ${shellQuote(credentials)})
  curl -H "Authorization: Bearer $KEY" ${shellQuote(`${url}/v1/me`)}

Press Ctrl-C to stop.`;
}

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
