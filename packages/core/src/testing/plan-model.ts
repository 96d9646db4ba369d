import fc from 'fast-check';
import { expect } from 'vitest';

/** `move` chooses the operation, and the other numbers what it is applied to. */
export function planSteps(length) {
  const number = fc.noBias(fc.nat(9999));
  return fc.array(fc.record({ move: number, a: number, b: number, c: number }), {
    minLength: length,
    maxLength: length,
  });
}

/** An operation's name and input. Many will be refused, which is part of the test. */
export function planStep(state, { move, a, b, c }) {
  const pick = (kind, number) => {
    const ids = [...state.all(kind)].map(({ id }) => id).sort();
    return ids[number % ids.length] ?? 'none';
  };
  const nodeId = pick('node', a);
  const other = pick('node', b);
  const requirementId = pick('requirement', b);
  const releaseId = pick('release', c);
  const parentId = c % 4 === 0 ? null : other;
  const status = ['todo', 'done', 'draft', 'in-progress'][c % 4];
  const tree = [
    {
      title: 'Desk',
      children: [
        { title: 'Loans', ref: 'loans' },
        { title: 'Fines', dependsOn: ['loans'] },
      ],
    },
  ];
  if (nodeId === 'none') return ['build_hierarchy', { tree }];
  const moves = [
    ['build_hierarchy', { tree }],
    ['build_hierarchy', { parentId, tree }],
    ['move_node', { nodeId, parentId, position: a % 3 }],
    ['move_node', { nodeId, parentId }],
    ['delete_node', { nodeId, cascade: c % 3 > 0 }],
    ['restore_node', { nodeId: pick('deletedTree', a) }],
    ['update_node', { nodeId, dependsOn: [other], description: `Number ${c}.` }],
    ['update_node', { nodeId, requires: [requirementId] }],
    [
      'bulk_update_nodes',
      {
        updates: [
          { id: nodeId, fields: { status } },
          { id: other, fields: { dependsOn: [pick('node', c)] } },
        ],
      },
    ],
    ['set_node_type', { nodeId, type: 'story' }],
    ['add_requirement', { type: 'FR', title: 'Receipts', ownerNodeId: parentId, tracesTo: [nodeId] }],
    ['update_requirement', { requirementId, ownerNodeId: nodeId }],
    ['delete_requirement', { requirementId }],
    ['create_release', { id: `r${c % 3}` }],
    ['plan_release', { releaseId, nodeIds: [nodeId, other] }],
    c % 2 ? ['update_release', { releaseId, position: 0 }] : ['delete_release', { releaseId }],
    ['create_doc', { title: 'Rules', content: 'Be quiet.', nodeIds: [nodeId, other] }],
    ['record_decision', { title: 'Paper', choice: 'None', affects: { nodes: [nodeId] } }],
    ['ask_question', { text: `Is ${c} enough?`, affects: { nodes: [nodeId] } }],
  ];
  return moves[move % moves.length];
}

/** Every task can be worked in some order: the plan's own cycle check is not asked. */
function expectWorkable(nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const finished = new Set();
  const mayStart = (node) =>
    !node || (node.dependsOn.every((id) => finished.has(id)) && mayStart(byId.get(node.parentId)));
  const mayFinish = (node) =>
    mayStart(node) && nodes.every((child) => child.parentId !== node.id || finished.has(child.id));
  for (let next = []; next; next = nodes.find((node) => !finished.has(node.id) && mayFinish(node))) {
    if (next.id) finished.add(next.id);
  }
  expect(finished.size).toBe(nodes.length);
}

/** `nodes` is what `list_nodes` gives, which walks down from the top and so misses an orphan. */
export function expectSoundPlan(state, nodes) {
  expect(nodes).toHaveLength([...state.all('node')].length);
  const [{ levels }] = state.all('project');
  const places = new Map([[null, { prefix: '', children: 0 }]]);
  for (const { id, parentId, wbs, level } of nodes) {
    const parent = places.get(parentId);
    expect([wbs, level]).toEqual([`${parent.prefix}${++parent.children}`, wbs.split('.').length]);
    expect(level).toBeLessThanOrEqual(levels.length);
    places.set(id, { prefix: `${wbs}.`, children: 0 });
  }
  expectWorkable(nodes);

  const references = [
    ...nodes.flatMap(({ dependsOn, requires, release }) => [...dependsOn, ...requires, release]),
    ...[...state.all('requirement')].flatMap(({ ownerNodeId, tracesTo }) => [ownerNodeId, ...tracesTo]),
    ...[...state.all('doc')].flatMap(({ nodeIds }) => nodeIds),
    ...[...state.all('question')].flatMap(({ affects }) => [...affects.nodes, ...affects.requirements]),
  ];
  const exists = (id) => ['node', 'requirement', 'release'].some((kind) => state.get(kind, id));
  expect(references.filter((id) => id !== null && !exists(id))).toEqual([]);
}
