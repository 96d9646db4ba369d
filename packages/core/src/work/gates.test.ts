import { expect, test } from 'vitest';
import { branch, refusalOf, world } from '../testing/world.ts';

function handedIn(policy) {
  const w = world({ policy: { gates: ['qa', 'human'], ...policy } });
  const nodeId = w.build([branch('Loans')]).loans;
  const reviewer = w.addAgent();
  const finish = () =>
    w.agent.complete_task({ sessionId: w.agent.claim_next_task().session.id, summary: 'Built.' }).task;
  const judge = (verdict, fields = {}, who = reviewer) =>
    who.submit_verdict({ nodeId, gate: 'qa', verdict, summary: 'Seen.', ...fields });
  finish();
  return { ...w, nodeId, reviewer, finish, judge };
}

test('corrections are counted for each gate, block past their cap, and start again when a person unblocks', () => {
  const { owner, judge, finish, nodeId } = handedIn({ maxCorrections: 1 });
  expect([judge('changes_requested').nextAction, finish().gate.corrections]).toEqual(['correct', 1]);
  expect(judge('changes_requested', { summary: 'Still slow.' }).nextAction).toBe('blocked');
  owner.unblock_task({ nodeId, guidance: 'Slow is fine.' });
  expect(owner.get_dev_context({ nodeId })).toMatchObject({
    blockedReason: 'Still slow.',
    guidance: { text: 'Slow is fine.' },
  });
  expect([
    finish().gate.corrections,
    judge('approved').nextAction,
    judge('approved', { gate: 'human' }, owner).nextAction,
  ]).toEqual([0, 'next_gate', 'done']);
});

test('a review session ends only by its verdict or by release, which leaves the task at its gate', () => {
  const { agent, reviewer, node, nodeId } = handedIn({ independentReview: true });
  expect(agent.claim_next_task({ gate: 'qa' }).task).toBeNull();
  const sessionId = reviewer.claim_next_task({ gate: 'qa' }).session.id;
  expect(refusalOf(() => reviewer.complete_task({ sessionId, summary: 'Fine.' })).code).toBe('GATE_REQUIRED');
  reviewer.release_task({ sessionId });
  expect(node(nodeId)).toMatchObject({ status: 'in-progress', gate: { name: 'qa', state: 'awaiting' } });
});

test('an agent gets round no gate by a status, a child or a move', () => {
  const { agent, nodeId, build } = handedIn();
  const { fines } = build([branch('Fines')]);
  const ways = [
    () => agent.update_node({ nodeId, status: 'todo' }),
    () => agent.update_node({ nodeId: fines, status: 'done' }),
    () => agent.build_hierarchy({ parentId: nodeId, tree: [branch('Form')] }),
    () => agent.move_node({ nodeId: fines, parentId: nodeId }),
    () => agent.import_plan({ file: '{"tasks": [{"id": 1, "title": "Desk", "status": "done"}]}' }),
  ];
  expect(ways.map((way) => refusalOf(way).code)).toEqual(ways.map(() => 'GATE_REQUIRED'));
});

test('a parked gate awaits its reviewer again when its question closes, even if the task was deleted meanwhile', () => {
  const { owner, judge, node, nodeId } = handedIn();
  const questionId = judge('needs_user_decision', { question: { text: 'Is a month too long?' } }).question.id;
  expect(refusalOf(() => judge('approved')).code).toBe('GATE_PARKED');
  owner.delete_node({ nodeId });
  owner.answer_question({ questionId, text: 'No.' });
  owner.restore_node({ nodeId });
  expect(node(nodeId).gate.state).toBe('awaiting');
  expect(refusalOf(() => judge('needs_user_decision', { openQuestionId: questionId }))).toMatchObject({
    decision: { choice: 'No.' },
  });
});
