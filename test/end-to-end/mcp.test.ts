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

describe('a tool call, which checks its own key', () => {
  const message = { jsonrpc: '2.0', id: 1, method: 'tools/call' };
  const headers = { accept: 'application/json, text/event-stream' };
  const send = ({ request }, name = 'list_nodes', sent = { project: 'lending' }) =>
    request('POST', '/mcp', { ...message, params: { name, arguments: sent } }, headers);

  test.each([
    ['a known tool', 'list_nodes', { project: 'lending' }],
    ['a tool with no project', 'list_nodes', {}],
    ['a bad envelope', 'list_nodes', { project: 7 }],
    ['an unknown tool', 'no_such_tool', {}],
  ])('is answered 401 with a bad key and %s', async (_, name, sent) => {
    expect((await send(server.caller('tl_unknown'), name, sent)).status).toBe(401);
  });

  test('counts as one request, and gets HTTP statuses for a spent rate and a suspended tenant', async () => {
    const { tenant, agent, owner } = await server.newTenant();
    const counted = async () => (await owner.get('/v1/usage')).days.reduce((sum, { requests }) => sum + requests, 0);
    const before = await counted();
    await send(agent);
    await send(agent, 'list_nodes', {});
    await send(agent, 'get_node', { project: 'lending', nodeId: 'N-9' });
    // The second look at the count is a request too.
    expect((await counted()) - before).toBe(4);

    const change = (fields) => server.caller(server.credentials.operatorKey).patch(`/v1/tenants/${tenant.id}`, fields);
    await change({ limits: { requestsPerMinute: 1 } });
    const statuses = [];
    for (const _ of [1, 2, 3]) statuses.push((await send(agent)).status);
    expect(statuses).toContain(429);
    await change({ suspended: true });
    expect((await send(agent)).status).toBe(403);
  });

  test('that is not JSON gets the parse error of JSON-RPC', async () => {
    const { agent } = await server.newTenant();
    const response = await agent.request('POST', '/mcp', '{"jsonrpc":', headers);
    expect([response.status, (await response.json()).error.code]).toEqual([400, -32700]);
  });
});
