import { listen } from '../../../packages/local/src/http-server.ts';
import { startStream } from '../../../packages/local/src/triggers/stream.ts';
import { tapJournal } from '../../../packages/local/src/triggers/stream-tap.ts';
import { runAsChild } from '../child.ts';
import { handlersOn } from '../engines.ts';

// One more instance on a running server's table, with its own cache and its own stream processor.
await runAsChild(async (engines) => {
  const stream = startStream((event) => handlers.stream(event), console.error);
  const handlers = handlersOn(engines, { tap: (client) => tapJournal(client, stream.publish) });
  const http = await listen('127.0.0.1', 0);
  http.serve(handlers.api);
  return {
    greeting: { url: http.url },
    async stop() {
      await Promise.all([http.stop(), stream.stop()]);
      return {};
    },
  };
});
