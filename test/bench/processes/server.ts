import { startServer } from '../../../packages/local/src/start-server.ts';
import { runAsChild } from '../child.ts';

await runAsChild(async ({ dataFolder }) => {
  const server = await startServer({ port: 0, dataFolder });
  return {
    greeting: server.credentials,
    async stop() {
      await server.stop();
      return { peakBytes: process.resourceUsage().maxRSS * 1024 };
    },
  };
});
