import { expect, test } from 'vitest';
import { refusalOf, world } from '../testing/world.ts';

const fields = { dependsOn: Array(200).fill(0) };

test.each([
  ['build_hierarchy', { tree: [{ title: 'Top', children: Array(4999).fill({ title: 'Shelf', ...fields }) }] }],
  ['bulk_update_nodes', { updates: Array(5000).fill({ id: 'N-1', fields }) }],
])('%s stops looking for faults once it has more than it lists', (name, input) => {
  const { detail, errors } = refusalOf(() => world().owner[name](input));
  expect([errors.length, detail]).toEqual([500, expect.stringContaining('and 597 more')]);
});
