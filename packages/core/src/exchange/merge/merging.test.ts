import { expect, test } from 'vitest';
import { world } from '../../testing/world.ts';

/** Each record is `[id, fields]`, and its id is its title. */
function importer(projectFields) {
  const w = world({ policy: { titleLint: 'off' }, ...projectFields });
  function load(...records) {
    const file = records.map(([id, fields]) => JSON.stringify({ id, title: id, ...fields })).join('\n');
    const report = w.owner.import_plan({ file });
    return { ...report, codes: report.warnings.map(({ code }) => code) };
  }
  return { ...w, load };
}

test('a parent can come later, and one that is missing, second or in a ring is dropped', () => {
  const { load, outline } = importer();
  const { codes } = load(
    ['Slip', { parent: ['Gone', 'Loans', 'Fines'] }],
    ['Loans', { parent: 'Fines' }],
    ['Fines', { parent: 'Loans' }],
    ['Cards', { parent: 'Gone' }],
    ['Desk', { parent: 'Desk' }],
  );
  expect(outline()).toEqual(['1 Loans', '1.1 Slip', '1.2 Fines', '2 Cards', '3 Desk']);
  expect(codes).toEqual(['SEVERAL_PARENTS', 'CYCLIC_PARENT', 'MISSING_PARENT', 'CYCLIC_PARENT']);
});

test('a changed parent is followed, even if parent and child swap, and levels are added for it', () => {
  const { load, outline, node } = importer({ preset: 'custom', levels: ['area', 'item'] });
  load(['Loans'], ['Slip', { parent: 'Loans' }], ['Logo', { parent: 'Loans' }]);
  const { updated, codes } = load(['Loans', { parent: 'Slip' }], ['Slip'], ['Logo', { parent: 'Loans' }]);
  expect([updated, codes, outline()]).toEqual([2, ['LEVEL_ADDED'], ['1 Slip', '1.1 Loans', '1.1.1 Logo']]);
  expect(node('N-1').type).toBe('item');
});

test('a move made here outlives the same file', () => {
  const { load, outline, owner } = importer();
  load(['Loans'], ['Slip', { parent: 'Loans' }]);
  owner.move_node({ nodeId: 'N-2', parentId: null });
  load(['Loans'], ['Slip', { parent: 'Loans', priority: 1 }]);
  expect(outline()).toEqual(['1 Loans', '2 Slip']);
});

test('a move that would close a cycle is skipped alone, and made if the edge leaves with it', () => {
  const { load, outline } = importer();
  load(['Loans'], ['Slip', { dependencies: ['Loans'] }], ['Logo', { dependencies: ['Loans'] }]);
  const { warnings } = load(
    ['Loans'],
    ['Slip', { dependencies: ['Loans'], parent: 'Loans' }],
    ['Logo', { parent: 'Loans' }],
  );
  expect(warnings).toMatchObject([{ code: 'PARENT_KEPT', externalId: 'Slip' }]);
  expect(outline()).toEqual(['1 Loans', '1.1 Logo', '2 Slip']);
});

test("a dependency on a node's own parent is dropped, and its sibling's dependency on it stays", () => {
  const { load, node } = importer();
  load(
    ['Loans'],
    ['Slip', { parent: 'Loans', dependencies: ['Loans'] }],
    ['Logo', { parent: 'Loans', dependencies: ['Slip'] }],
  );
  expect([node('N-2').dependsOn, node('N-3').dependsOn]).toEqual([[], ['N-2']]);
});

test('a held task gets no child, new or moved', () => {
  const { load, outline, agent } = importer();
  load(['Loans'], ['Slip']);
  agent.claim_next_task();
  const { codes } = load(['Loans'], ['Slip', { parent: 'Loans' }], ['Logo', { parent: 'Loans' }]);
  expect([codes, outline()]).toEqual([
    ['PARENT_BUSY', 'PARENT_KEPT'],
    ['1 Loans', '2 Slip', '3 Logo'],
  ]);
});

test('a parent and a dependency that were missing are linked once they arrive', () => {
  const { load, outline, node } = importer();
  const slip = ['Slip', { parent: 'Loans', dependencies: ['Cards'] }];
  load(slip);
  load(slip, ['Loans'], ['Cards']);
  expect([outline(), node('N-1').dependsOn]).toEqual([['1 Loans', '1.1 Slip', '2 Cards'], ['N-3']]);
});

test('labels past the limits go into the description', () => {
  const { load, node } = importer();
  const labels = Array.from({ length: 51 }, (_, i) => `shelf-${i}`);
  expect(load(['Loans', { labels: ['x'.repeat(101), ...labels] }]).codes).toEqual(['LABELS_IN_TEXT']);
  expect(node('N-1')).toMatchObject({
    labels: labels.slice(0, 50),
    description: `## Labels\n\n${'x'.repeat(101)}, shelf-50`,
  });
});

test('a label that leaves the file goes, and one that was added here stays', () => {
  const { load, node, owner } = importer();
  load(['Loans', { labels: ['desk'] }]);
  owner.update_node({ nodeId: 'N-1', labels: ['desk', 'ours'] });
  load(['Loans', { labels: ['web'] }]);
  expect(node('N-1').labels).toEqual(['ours', 'web']);
});

test.each([1, 2, 3, 4, 5])(
  'any tangle of parents and edges, imported over another, can be worked to its end: seed %i',
  (seed) => {
    let state = seed;
    const anyId = () => {
      state = (state * 48_271) % 2_147_483_647;
      return `T${state % 40}`;
    };
    const tangle = () =>
      Array.from({ length: 25 }, (_, i) => [`T${i}`, { parent: anyId(), dependencies: [anyId(), anyId()] }]);
    const { load, agent } = importer();
    load(...tangle());
    load(...tangle());
    let next = agent.claim_next_task();
    for (; next.session; next = agent.claim_next_task())
      agent.complete_task({ sessionId: next.session.id, summary: 'Finished.' });
    expect(next.reason).toBe('all_done');
  },
);
