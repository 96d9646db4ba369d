import { expect, test } from 'vitest';
import { branch, refusalOf, world } from '../../testing/world.ts';

async function exportOf(who, betweenPages = () => {}) {
  const items = [];
  let page = {};
  do {
    page = await who.export_project({ limit: 7, cursor: page.nextCursor });
    items.push(...page.items);
    betweenPages();
  } while (page.nextCursor);
  return items;
}

const send = ({ owner }, items) =>
  owner.import_plan({ file: items.map((item) => JSON.stringify(item)).join('\r\n'), format: 'throughline' });

/** Versions are counted anew in the project that an export goes into. */
const withoutVersions = (items) =>
  JSON.parse(JSON.stringify(items.slice(1), (field, value) => (/version$/i.test(field) ? undefined : value)));

function lived() {
  const w = world({ policy: { gates: ['qa'] } });
  const { owner, agent, build } = w;
  const id = build([
    branch('Desk', [branch('Loans', [], { description: 'Lends.' }), branch('Fines', [], { dependsOn: ['loans'] })]),
    branch('Kiosk'),
  ]);
  owner.create_release({ id: 'first' });
  owner.add_requirement({ type: 'FR', title: 'Receipts', ownerNodeId: id.kiosk });
  owner.delete_node({ nodeId: id.kiosk });
  owner.update_node({ nodeId: id.loans, title: 'Lending', release: 'first' });
  const sessionId = agent.claim_next_task().session.id;
  owner.answer_question({
    questionId: agent.ask_question({ sessionId, text: 'How long is a loan?' }).id,
    text: 'A month.',
  });
  const options = [{ label: 'Keep' }, { label: 'Change', edits: [{ nodeId: id.loans, description: 'Lends books.' }] }];
  const questionId = agent.ask_question({ sessionId, text: 'Books only?', options }).id;
  w.addMember('guest').reply_to_question({ questionId, text: 'Maps too.' });
  const approvalId = agent.ask_question({ sessionId, kind: 'approval', text: 'May I shred the ledger?' }).id;
  owner.answer_question({ questionId: approvalId, optionIds: ['b'], text: 'Never shred.' });
  owner.continue_session({ sessionId });
  return { ...w, id, questionId };
}

test('an export that is sent in parts, with repeats, gives the same project, and shows no plan until its end', async () => {
  const source = lived();
  const items = await exportOf(source.owner);
  const copy = world();
  expect(send(copy, items.slice(0, 9))).toMatchObject({ nextItem: 9, warnings: [{ code: 'INCOMPLETE' }] });
  expect(refusalOf(() => send(copy, items.slice(12))).detail).toContain('Item 9 is next');
  send(copy, items.slice(5, 30));
  expect(copy.outline()).toEqual([]);
  expect([send(copy, items.slice(30)).created, send(copy, items).unchanged]).toEqual([3, items.length]);

  expect(withoutVersions(await exportOf(copy.owner))).toEqual(withoutVersions(items));
  expect(copy.owner.answer_question({ questionId: source.questionId, optionIds: ['b'] }).decision.edits[0].state).toBe(
    'applied',
  );
  const history = await copy.owner.get_history({ entityId: source.id.loans, limit: 2 });
  const rest = await copy.owner.get_history({ entityId: source.id.loans, cursor: history.nextCursor });
  expect([...history.items, ...rest.items].slice(1)).toEqual(
    (await source.owner.get_history({ entityId: source.id.loans })).items,
  );
  expect(copy.owner.restore_node({ nodeId: source.id.kiosk }).requirementIds).toEqual(['FR-001']);
  expect(copy.build([branch('Hall')]).hall).toBe('N-5');
});

test('an export is of the moment of its first page, whatever is written meanwhile', async () => {
  const { owner, id, questionId, build } = lived();
  const quiet = await exportOf(owner);
  const writes = [
    () => owner.answer_question({ questionId, optionIds: ['b'] }),
    () => owner.delete_node({ nodeId: id.fines }),
    () => build([branch('Hall')]),
  ];
  expect(await exportOf(owner, () => writes.shift()?.())).toEqual(quiet);
});

test('an export holds only what its caller may see', async () => {
  const { owner, addAgent } = lived();
  const mentions = async (who) => new Set(JSON.stringify(await exportOf(who)).match(/Maps too|shred/g));
  expect([await mentions(owner), await mentions(addAgent())]).toEqual([new Set(['Maps too', 'shred']), new Set()]);
});

test('an entity too large for an item goes in pieces', async () => {
  const source = world();
  const content = '"\n'.repeat(150_000);
  const docId = source.owner.create_doc({ title: 'Ledger', content }).id;
  const items = await exportOf(source.owner);
  const copy = world();
  send(copy, items);
  expect([items.some(({ kind }) => kind === 'piece'), copy.owner.get_doc({ docId }).content === content]).toEqual([
    true,
    true,
  ]);
});

test.each([
  ['a ring of parents', { parentId: 'N-3' }],
  ['a missing dependency', { dependsOn: ['N-77'] }],
  ['a rank that is none', { rank: '!' }],
  ['a text that is not there', { hasText: true }],
  ['a status that is none', { status: 'lost' }],
])('an export with %s is refused whole', async (_, damage) => {
  const items = await exportOf(lived().owner);
  Object.assign(items.find(({ kind, id }) => kind === 'node' && id === 'N-1').entity, damage);
  const copy = world();
  expect([refusalOf(() => send(copy, items)).code, copy.project.commits.length]).toEqual(['IMPORT_FAILED', 1]);
});

const deleted = (damage) => (tree) => Object.assign(tree.nodes[0], damage);
const set = (damage) => (entity) => Object.assign(entity, damage);

test.each([
  ['node', 'limit of 255', set({ title: 'x'.repeat(256) })],
  ['node', 'names the node , which', set({ dependsOn: [''] })],
  ['nodeText', 'limit of 50,000', set({ description: 'x'.repeat(50_001) })],
  ['nodeText', 'is not an id', set({ id: '\ud800' })],
  ['counter', 'last', set({ last: Number.MAX_SAFE_INTEGER })],
  ['session', 'names none', set({ nodeId: null })],
  ['session', 'leaseSeconds', set({ leaseSeconds: 1e15 })],
  ['session', 'is not a time', set({ leaseExpiresAt: 'soon' })],
  ['question', 'status', set({ status: 'answered' })],
  ['deletedTree', 'the trail of N-4', deleted({ hasTrail: true })],
  ['deletedTree', 'mentions[0].list', set({ mentions: [{ list: 'constructor', holderId: 'N-1', ids: [] }] })],
  ['deletedTree', 'has a rank', deleted({ rank: '!' })],
  ['deletedTree', 'not a node', deleted({ dependsOn: ['FR-001'] })],
  ['deletedTree', 'no place for N-9', ({ nodes }) => nodes.push({ ...nodes[0], id: 'N-9', parentId: 'N-9' })],
  ['deletedTree', 'N-1 is in it twice', ({ nodes }) => nodes.push({ ...nodes[0], id: 'N-1', parentId: 'N-4' })],
  ['deletedTree', 'names the node N-77', ({ requirements }) => set({ ownerNodeId: 'N-77' })(requirements[0])],
])('an export with a %s that no rule could have made is refused: %s', async (kind, words, damage) => {
  const items = await exportOf(lived().owner);
  damage(items.find((item) => item.kind === kind).entity);
  expect(refusalOf(() => send(world(), items))).toMatchObject({
    code: 'IMPORT_FAILED',
    detail: expect.stringContaining(words),
  });
});

test("an export without a complete discovery's report is refused", async () => {
  const { owner } = world();
  owner.discover_complete({ sessionId: owner.discover_start({ projectName: 'Ledger' }).sessionId });
  const items = (await exportOf(owner)).filter(({ kind }) => kind !== 'discoveryReport');
  expect(
    refusalOf(() =>
      send(
        world(),
        items.map((item, n) => ({ ...item, n })),
      ),
    ).detail,
  ).toContain('discoveryReport');
});

test('only an admin imports an export, and only into an empty project', async () => {
  const source = lived();
  const items = await exportOf(source.owner);
  expect(refusalOf(() => send(source, items)).code).toBe('PROJECT_NOT_EMPTY');
  expect(refusalOf(() => send({ owner: world().addMember('developer') }, items)).code).toBe('FORBIDDEN');
});
