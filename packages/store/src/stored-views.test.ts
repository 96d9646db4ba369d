import { expect, test } from 'vitest';
import { mentions, tasks, useRig } from './testing/rig.ts';

const rig = useRig();

async function planned(width) {
  const r = await rig();
  const { call, fold } = r.first;
  await call('create_release', { id: 'first' });
  await call('build_hierarchy', {
    tree: [
      { title: 'Desk', release: 'first', description: 'The front.', children: tasks(30).tree },
      ...tasks(width).tree,
    ],
  });
  await call('add_requirement', { type: 'FR', title: 'Receipts', ownerNodeId: 'N-1' });
  await call('record_decision', { title: 'Paper', choice: 'None', affects: { requirements: ['Receipts'] } });
  await fold();
  return r;
}

const keysRead = (calls) =>
  calls.flatMap(({ input }) =>
    Object.values(input.RequestItems ?? {}).flatMap(({ Keys }) => Keys.map(({ sk }) => sk.S)),
  );

test('a cold instance answers both views without loading the project, reading the same keys whatever its size', async () => {
  const reads = [];
  for (const width of [5, 500]) {
    const { first, start, space } = await planned(width);
    const cold = start();
    await cold.call('get_me');
    for (const [name, input] of [
      ['get_usm_view', {}],
      ['get_dev_context', { nodeId: 'N-2' }],
    ]) {
      const live = await first.call(name, input);
      const calls = await cold.callsOf(async () =>
        expect(await cold.call(name, input)).toEqual({ ...live, source: 'view' }),
      );
      expect([live.source, calls.filter((call) => call.name === 'Query' && mentions('#P#')(call))]).toEqual([
        'live',
        [],
      ]);
      reads.push(keysRead(calls).map((key) => key.replace(/(dec|prj)_\w+/, '')));
    }
    expect(cold.instance.spaces.peek(space)).toBeUndefined();
  }
  expect(reads[0]).toEqual(['VIEW#USM#totals', 'VIEW#USM#0']);
  expect(reads.slice(2)).toEqual(reads.slice(0, 2));
});

test('with no checkpoint, or a journal that is ahead of it, the answer is live', async () => {
  const { first, start } = await rig();
  const stored = () => start().call('get_usm_view', { source: 'view' });
  expect((await stored()).source).toBe('live');
  await first.fold();
  expect((await stored()).source).toBe('view');
  await first.call('build_hierarchy', tasks(1));
  expect(await stored()).toMatchObject({ source: 'live', columns: [{ title: 'Shelf 1' }] });
  expect((await start().call('get_dev_context', { nodeId: 'N-1' })).source).toBe('live');
});

test('pieces from two folds are never joined', async () => {
  const { first, start } = await planned(1);
  const cold = start();
  const later = cold.hold(mentions('OUTLINE#requirement#'));
  const reading = cold.call('get_dev_context', { nodeId: 'N-2' });
  await later.reached;
  await first.call('update_node', { nodeId: 'N-2', title: 'Cart' });
  await first.fold();
  later.release();
  expect(await reading).toMatchObject({ source: 'live', task: { title: 'Cart' } });
});
