import { listen } from '../../../packages/local/src/http-server.ts';
import { runAsChild } from '../child.ts';
import { handlersOn } from '../engines.ts';

// One more instance of the API on a running server's table. That server's stream processor folds its commits too.
await runAsChild(async (engines) => {
  const http = await listen('127.0.0.1', 0);
  http.serve(handlersOn(engines).api);
  return { greeting: { url: http.url }, stop: () => http.stop().then(() => ({})) };
});
