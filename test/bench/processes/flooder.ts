import { runAsChild } from '../child.ts';
import { clientOf, Refused } from '../client.ts';

// A tenant that writes and reads on many connections, with no pause, and pays no heed to Retry-After.
await runAsChild(async ({ url, key, project, connections }) => {
  const client = clientOf(url, key);
  const counts = { served: 0, limited: 0 };
  let isStopping = false;

  async function flood(_: unknown, connection: number) {
    const node = `${project}/nodes/N-${connection + 1}`;
    for (let round = 0; !isStopping; round++) {
      try {
        await (round % 2 ? client.get(`${node}/dev-context`) : client.patch(node, { labels: [`round-${round}`] }));
        counts.served++;
      } catch (error) {
        if (!(error instanceof Refused && error.code === 'RATE_LIMITED')) throw error;
        counts.limited++;
      }
    }
  }

  const start = performance.now();
  const flooding = Promise.all(Array.from({ length: connections }, flood));
  return {
    greeting: {},
    async stop() {
      isStopping = true;
      await flooding;
      return { ...counts, seconds: (performance.now() - start) / 1000 };
    },
  };
});
