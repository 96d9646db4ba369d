import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { csvOf } from '../backlog.ts';
import { settled, startSite } from '../site.ts';
import { mcpClient, type StartContestant } from './contestant.ts';

function numberIn({ id }: { id: string }): number {
  return Number(id.slice('N-'.length));
}

export const startThroughline: StartContestant = async (tasks) => {
  const site = await startSite();
  const path = await site.addProject();
  await site.owner.post(`${path}/import`, csvOf(tasks));
  await settled(site.owner, path);

  const { client, call } = mcpClient();
  const requestInit = { headers: { authorization: `Bearer ${site.agent.key}` } };
  // The client gives all its calls one signal, whose listeners would pile up and slow each call more than the last.
  const options = { requestInit, fetch: (url, init) => fetch(url, { ...init, signal: null }) };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', site.url), options));
  const project = path.split('/').at(-1);
  const replyTo = async (name: string, sent: object) => JSON.parse(await call(name, { project, ...sent }));
  return {
    next: async () => numberIn((await replyTo('get_next_task', {})).task),
    read: async (id) => (await replyTo('get_node', { nodeId: `N-${id}` })).description,
    async setStarted(id, isStarted) {
      const { status } = await replyTo('update_node', {
        nodeId: `N-${id}`,
        status: isStarted ? 'in-progress' : 'todo',
      });
      return status === 'in-progress';
    },
    search: async (q) => (await replyTo('search', { q, limit: 10 })).items.map(numberIn),
    [Symbol.asyncDispose]: () => client.close().finally(site.stop),
  };
};
