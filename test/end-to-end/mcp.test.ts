import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as Client2025 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as Transport2025 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer();
const info = { name: 'test', version: '1' };

const eras = {
  2025: () => [new Client2025(info), Transport2025],
  2026: () => [
    new Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    StreamableHTTPClientTransport,
  ],
};

describe.each(Object.keys(eras))('the official client of %s', (era) => {
  async function connect({ key }, query = '') {
    const [client, Transport] = eras[era]();
    await client.connect(
      new Transport(new URL(`${server.url}/mcp${query}`), {
        requestInit: { headers: { authorization: `Bearer ${key}` } },
      }),
    );
    onTestFinished(() => client.close());
    return client;
  }

  test('works the loop, with `project` left out', async () => {
    const { addAgent } = await server.newTenant();
    const client = await connect(await addAgent({ canRelay: true }));
    const call = async (name, sent = {}) => (await client.callTool({ name, arguments: sent })).structuredContent;
    expect(client.getInstructions()).toContain('claim_next_task');

    await call('build_hierarchy', { tree: [{ title: 'Loans' }] });
    const sessionId = (await call('claim_next_task')).session.id;
    const questionId = (await call('ask_question', { sessionId, text: 'How long is a loan?' })).id;
    const refused = await client.callTool({ name: 'complete_task', arguments: { sessionId, summary: 'Early.' } });
    expect(refused).toMatchObject({
      isError: true,
      structuredContent: { code: 'SESSION_WAITING', hint: expect.any(String) },
    });
    await call('answer_question', { questionId, text: 'A month.' });
    expect((await call('wait_for_resume', { sessionId })).resume.prompt).toContain('A month.');
    expect((await call('complete_task', { sessionId, summary: 'Built.' })).task.status).toBe('done');
    await expect(client.callTool({ name: 'no_such_tool' })).rejects.toMatchObject({ code: -32602 });
  });

  test('is shown twenty tools in 16 KB, and on request all that its key may call', async () => {
    const { owner, agent } = await server.newTenant();
    const { tools } = await (await connect(owner)).listTools();
    expect(tools).toHaveLength(20);
    expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThanOrEqual(16_384);
    const names = (await (await connect(agent, '?tools=all')).listTools()).tools.map(({ name }) => name);
    expect(
      ['move_node', 'answer_question', 'create_key', 'create_tenant'].filter((name) => names.includes(name)),
    ).toEqual(['move_node']);
  });

  test('gets pages of at most 60 KB', async () => {
    const { owner, project } = await server.newTenant();
    await owner.post(`${project}/hierarchy`, {
      tree: [1, 2, 3].map(() => ({ title: 'Ledger', description: 'x'.repeat(25_000) })),
    });
    const { structuredContent } = await (await connect(owner)).callTool({ name: 'list_nodes' });
    expect([structuredContent.items.length, typeof structuredContent.nextCursor]).toEqual([2, 'string']);
  });
});
