import { expect, test } from 'vitest';
import { isLogPut, tasks, titles, useRig } from './testing/rig.ts';
import { UnsharedTable } from './unshared-table.ts';

const rig = useRig();

async function alone() {
  const { start } = await rig();
  const server = start({ TableClass: UnsharedTable });
  await server.call('build_hierarchy', tasks(1));
  await titles(server);
  await titles(server);
  return server;
}

test('with no other writer, a warm read makes no table call, and a small write one', async () => {
  const server = await alone();
  expect(await server.callsOf(() => titles(server))).toEqual([]);
  const calls = await server.callsOf(() => server.call('update_node', { nodeId: 'N-1', priority: 'P1' }));
  expect(calls.map(isLogPut)).toEqual([true]);
});

test('a commit that landed though its command failed is seen by the next read', async () => {
  const server = await alone();
  const lose = () => Promise.reject(new Error('the reply was lost'));
  server.trap(isLogPut, (send) => {
    server.trap(() => true, lose);
    return send().then(lose);
  });
  await expect(server.call('build_hierarchy', tasks(1))).rejects.toThrow('lost');
  expect(await titles(server)).toHaveLength(2);
});
