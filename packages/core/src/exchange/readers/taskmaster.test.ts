import { expect, test } from 'vitest';
import { refusalOf, world } from '../../testing/world.ts';

const task = (id, title, fields = {}) => ({ id, title, status: 'pending', ...fields });

function importer(projectFields) {
  const w = world(projectFields);
  const nodes = () => w.owner.list_nodes({ limit: 200 }).items;
  const load = (file, fields) =>
    w.owner.import_plan({ file: typeof file === 'string' ? file : JSON.stringify(file), ...fields });
  const edges = () =>
    nodes().flatMap(({ title, dependsOn }) => dependsOn.map((id) => `${title} < ${w.node(id).title}`));
  return { ...w, nodes, load, edges };
}

test("a subtask's bare dependency is its sibling if there is one, and otherwise a task", () => {
  const { load, edges, nodes } = importer();
  const subtasks = [
    task(1, 'Form'),
    task('3.2', 'Receipt', { dependencies: [1] }),
    task(3, 'Email', { dependencies: ['3.2', 4] }),
  ];
  expect(
    load({ tasks: [task(1, 'Shelves'), task('3', 'Loans', { subtasks, priority: 'High' }), task(4, 'Mail')] })
      .dependencies,
  ).toBe(3);
  expect(edges()).toEqual(['Receipt < Form', 'Email < Receipt', 'Email < Mail']);
  expect(nodes()[3]).toMatchObject({ externalId: 'master:3.2', priority: 'P1' });
});

test('what is untidy is mended with a warning each', () => {
  const { load, edges } = importer({ preset: 'custom', levels: ['item'] });
  const { created, warnings } = load({
    tasks: [
      task(1, 'Loans', { dependencies: [2, 9] }),
      task(2, 'Fines', { dependencies: [1], status: 'mulling' }),
      task(2, '', { description: 'Late fees\nPer day.', subtasks: [task(1, 'x'.repeat(300))] }),
      null,
    ],
  });
  expect([created, edges()]).toEqual([4, ['Loans < Fines']]);
  expect(
    warnings
      .map(({ code }) => code)
      .sort()
      .join(' '),
  ).toBe(
    'CYCLIC_DEPENDENCY DANGLING_DEPENDENCY LEVEL_ADDED REPEATED_ID SKIPPED TITLE_MISSING TITLE_SHORTENED UNKNOWN_STATUS',
  );
});

test('no text is lost: every field is in the description, and what passes its limit in a document', () => {
  const { owner, load, nodes } = importer();
  const details = 'ґ📚'.repeat(70_000);
  load({ tasks: [task(1, 'Loans', { description: 'Lends.', testStrategy: 'By hand.', details })] });
  const [{ description, docIds }] = nodes();
  const whole = description + docIds.map((docId) => owner.get_doc({ docId }).content).join('');
  expect(whole).toBe(`Lends.\n\n## Test strategy\n\nBy hand.\n\n## Details\n\n${details}`);
});

test('a second import writes only what changed in the file, and never the status of a held task', () => {
  const { owner, agent, load, nodes, project } = importer();
  const tasks = [task(1, 'Loans'), task(2, 'Fines')];
  load({ tasks });
  agent.claim_next_task();
  owner.update_node({ nodeId: 'N-2', title: 'Fees' });
  const commits = project.commits.length;
  expect([load({ tasks }).unchanged, project.commits.length]).toEqual([2, commits]);

  load({ tasks: tasks.map((each) => ({ ...each, status: 'done' })) });
  expect(nodes().map(({ title, status }) => `${title} ${status}`)).toEqual(['Loans in-progress', 'Fees done']);
});

test('tags become top nodes unless one is chosen, and a dry run writes nothing', () => {
  const { load, outline } = importer();
  const file = { master: { tasks: [task(1, 'Loans')] }, kiosk: { tasks: [task(1, 'Screen')] } };
  expect([load(file, { dryRun: true, tag: 'kiosk' }).created, outline()]).toEqual([1, []]);
  expect(refusalOf(() => load(file, { tag: 'web' })).hint).toContain('"kiosk"');
  expect([load(file).created, outline()]).toEqual([2, ['1 master', '1.1 Loans', '2 kiosk', '2.1 Screen']]);
});

test('broken JSON is refused with its line', () => {
  expect(refusalOf(() => importer().load('{"tasks": [\n{"id": 1},\n{"id": oops}\n]}'))).toMatchObject({
    code: 'IMPORT_FAILED',
    line: 3,
  });
});
