import { listen } from '../../../packages/local/src/http-server.ts';
import { runAsChild } from '../child.ts';
import { handlersOn, streamingHandlersOn } from '../engines.ts';

// An instance that shares a running server's table, as Lambda's do. One stream processor serves them all.
await runAsChild(async ({ engines, runsStream }) => {
  const http = await listen('127.0.0.1', 0);
  http.serve((runsStream ? streamingHandlersOn : handlersOn)(engines).api);
  return { greeting: { url: http.url }, stop: () => http.stop().then(() => ({})) };
});
