import { expect, test } from 'vitest';
import { branch, refusalOf, world } from '../testing/world.ts';

test('a refused command leaves the state and its indexes as they were', () => {
  const { build, outline, project } = world({ preset: 'simple' });
  build([branch('Loans')]);
  const tooDeep = [branch('Fines'), branch('Desk', [branch('Shelf', [branch('Label')])])];
  expect(refusalOf(() => build(tooDeep)).code).toBe('MAX_DEPTH_EXCEEDED');
  expect([outline(), project.commits.length]).toEqual([['1 Loans'], 2]);
  expect(build([branch('Fines')])).toEqual({ fines: 'N-2' });
});

test('a receipt answers its own request for 24 hours, and refuses another', () => {
  const { owner, agent, outline, pass } = world();
  const request = { tree: [branch('Loans')] };
  const first = owner.build_hierarchy(request, 'once');
  expect(owner.build_hierarchy(request, 'once')).toEqual(first);
  expect(refusalOf(() => owner.build_hierarchy({ tree: [branch('Fines')] }, 'once')).code).toBe(
    'IDEMPOTENCY_KEY_REUSED',
  );
  expect(agent.build_hierarchy(request, 'once').ids).toEqual({ loans: 'N-2' });
  pass(24 * 3600 + 1);
  owner.build_hierarchy(request, 'once');
  expect(outline()).toHaveLength(3);
});

test('a secret is in no commit, and a replay has null in its place', () => {
  const { owner, tenant } = world();
  const made = owner.create_key({ name: 'Laptop' }, 'once');
  expect(owner.create_key({ name: 'Laptop' }, 'once')).toEqual({ ...made, key: null });
  expect(JSON.stringify(tenant.commits)).not.toContain(made.key);
});

test('a stale expectedVersion is refused with the entity as it is', () => {
  const { owner, build, node } = world();
  const nodeId = build([branch('Loans')]).loans;
  const { version } = node(nodeId);
  owner.update_node({ nodeId, title: 'Lending', expectedVersion: version });
  expect(refusalOf(() => owner.update_node({ nodeId, title: 'Fines', expectedVersion: version }))).toMatchObject({
    code: 'VERSION_CONFLICT',
    current: node(nodeId),
  });
});

test('every fault is named at once, with the fields that there are', () => {
  const { owner } = world();
  const { errors } = refusalOf(() => owner.build_hierarchy({ tree: [{ titel: 'Loans', priority: 'P9' }] }));
  expect(errors.map(({ path }) => path).sort()).toEqual(['tree[0].priority', 'tree[0].titel', 'tree[0].title']);
  expect(errors.find(({ path }) => path.endsWith('titel')).message).toContain('title, description');
});

test('a limit counts characters, and input nested without end is refused', () => {
  const { build } = world();
  build([{ title: '📚'.repeat(255) }]);
  expect(refusalOf(() => build([{ title: '📚'.repeat(256) }])).detail).toContain('255');
  const bottomless = Array.from({ length: 20_000 }).reduce((children) => [{ title: 'Shelf', children }], []);
  expect(refusalOf(() => build(bottomless)).detail).toContain('nests deeper');
});
