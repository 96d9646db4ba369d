import { expect, test } from 'vitest';
import { branch, refusalOf, world } from '../../testing/world.ts';
import { label } from './flowchart.ts';

const edgesOf = ({ source }) => source.match(/^\w+ (---|-->|~~~) \w+$/gm) ?? [];
const nodesOf = ({ source }) => source.match(/(?<=\[")N-\d+ [^"]*/g) ?? [];

function library() {
  const w = world();
  w.owner.create_release({ id: 'first' });
  const id = w.build([
    branch('Desk', [branch('Loans'), branch('Returns', [], { dependsOn: ['loans'], release: 'first' })]),
    branch('Reports', [branch('Overdue', [], { dependsOn: ['returns'] })]),
  ]);
  return { ...w, id, draw: (kind, nodeIds) => w.owner.create_diagram({ kind, title: 'Plan', nodeIds }) };
}

test('Mermaid text is kept, changed and deleted', () => {
  const { owner, project, id, events } = library();
  const made = owner.create_diagram({ kind: 'mermaid', title: 'Flow', source: 'graph TD; A', nodeIds: [id.desk] });
  const diagramId = made.id;
  expect(owner.list_diagrams({ nodeId: id.desk }).items).toEqual([made]);
  expect(owner.update_diagram({ diagramId, title: 'Flow', source: made.source })).toEqual(made);
  expect(events('diagram.updated')).toEqual([]);
  owner.update_diagram({ diagramId, source: 'graph TD; B' });
  expect(project.commits.at(-1).changes.map(({ previous }) => previous)).toEqual([made.version, made.version]);
  expect(refusalOf(() => owner.delete_diagram({ diagramId, expectedVersion: made.version })).code).toBe(
    'VERSION_CONFLICT',
  );
  expect(owner.delete_diagram({ diagramId }).source).toBe('graph TD; B');
  expect(refusalOf(() => owner.get_diagram({ diagramId })).code).toBe('DIAGRAM_NOT_FOUND');
});

test('only a mermaid diagram has a source of its own', () => {
  const { owner, draw } = library();
  for (const call of [
    () => draw('mermaid'),
    () => owner.create_diagram({ kind: 'wbs', title: 'Plan', source: 'graph TD' }),
    () => owner.update_diagram({ diagramId: draw('usm').id, source: 'graph TD' }),
  ]) {
    expect(refusalOf(call).errors).toMatchObject([{ path: 'source' }]);
  }
});

test('a breakdown follows the live plan, and draws each attached subtree once', () => {
  const { owner, draw, id, build } = library();
  const diagram = draw('wbs', [id.loans, id.desk]);
  expect(edgesOf(diagram)).toEqual(['N1 --- N2', 'N1 --- N3']);
  build([branch('Renewals')], { parentId: id.desk });
  expect(nodesOf(owner.get_diagram({ diagramId: diagram.id }))).toEqual([
    'N-1 Desk',
    'N-2 Loans',
    'N-3 Returns',
    'N-6 Renewals',
  ]);
});

test('dependencies point at what waits, also from outside the subtree', () => {
  const { draw, id } = library();
  expect(edgesOf(draw('dependencies'))).toEqual(['N2 --> N3', 'N3 --> N5']);
  expect(nodesOf(draw('dependencies', [id.reports]))).toEqual(['N-3 Returns', 'N-5 Overdue']);
});

test("a story map orders a column's cards by release", () => {
  const { draw, id } = library();
  expect(draw('usm', [id.desk]).source.match(/(?<=")[^"\n]+(?=")/g)).toEqual([
    'N-1 Desk',
    'Release first',
    'N-3 Returns',
    'Unplanned',
    'N-2 Loans',
  ]);
});

test.each([
  ['"] --> <b>', '"#34;#93; --#62; #60;b#62;"'],
  ['%%{a}%% `$$` #35;', '"#37;#37;#123;a#125;#37;#37; #96;#36;#36;#96; #35;35#59;"'],
  ['direction\tTB fa:fa-x', '"direction#32;TB fa#58;fa-x"'],
  ['ﬂ°°60¶ß', '"ﬂ\u2060#176;#176;60#182;\u2060ß"'],
  ['貸出 café 📚', '"貸出 café 📚"'],
])('%s stays text in a label', (title, escaped) => {
  expect(label(title)).toBe(escaped);
});

test.each(['Shelf', `Shelf ${'<'.repeat(200)}`])(
  'a large plan is cut to what Mermaid draws, and says by how much (%#)',
  (title) => {
    const { owner, build } = world({ policy: { titleLint: 'off' } });
    const cards = (column) =>
      Array.from({ length: 39 }, (_, row) => ({
        title,
        ref: `c${column}-${row}`,
        dependsOn: row > 0 ? [`c${column}-${row - 1}`] : [],
      }));
    build(Array.from({ length: 30 }, (_, column) => ({ title, children: cards(column) })));
    for (const [kind, nodes, dependencies] of [
      ['wbs', 1200, 0],
      ['usm', 1200, 0],
      ['dependencies', 1170, 1140],
    ]) {
      const diagram = owner.create_diagram({ kind, title: 'Plan' });
      expect(diagram.source.length).toBeLessThanOrEqual(50_000);
      expect(edgesOf(diagram).length).toBeLessThanOrEqual(500);
      expect(diagram.leftOut).toEqual({
        nodes: nodes - nodesOf(diagram).length,
        dependencies: dependencies && dependencies - edgesOf(diagram).length,
      });
      expect(diagram.source).toContain(`${diagram.leftOut.nodes.toLocaleString('en-US')} of the nodes`);
    }
  },
);
