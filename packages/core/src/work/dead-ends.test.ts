import { expect, test } from 'vitest';
import { branch, world } from '../testing/world.ts';

function finish(agent, nodeId) {
  const { session } = agent.claim_next_task({ nodeId });
  agent.complete_task({ sessionId: session.id, summary: 'Built.' });
}

function changeGround(owner) {
  const { id } = owner.record_decision({ title: 'Receipts', choice: 'Paper' });
  owner.record_decision({ title: 'Receipts', choice: 'Email', supersedes: id });
}

test('a task that was only planned or set aside is not stale, and one that was put down is', () => {
  const { owner, agent, build } = world();
  const id = build([branch('Loans'), branch('Fines'), branch('Holds'), branch('Cards')]);
  agent.report_progress({ sessionId: agent.start_session({ goal: 'Plan.', nodeId: id.loans }).id, note: 'Large.' });
  owner.update_node({ nodeId: id.fines, status: 'blocked' });
  owner.unblock_task({ nodeId: id.fines });
  agent.release_task({ sessionId: agent.claim_next_task({ nodeId: id.holds }).session.id, note: 'Halfway.' });
  agent.block_task({ sessionId: agent.claim_next_task({ nodeId: id.cards }).session.id, reason: 'No printer.' });
  changeGround(owner);
  expect(owner.get_impact().items.map(({ nodeId }) => nodeId)).toEqual([id.holds, id.cards]);
});

test('reopening a stale task that has been split since reopens its parts', () => {
  const { owner, agent, build, node } = world();
  const id = build([branch('Loans')]);
  finish(agent, id.loans);
  changeGround(owner);
  const { form } = build([branch('Form')], { parentId: id.loans });
  finish(agent, form);
  owner.resolve_impact({ nodeId: id.loans, action: 'reopen' });
  expect(node(id.loans).status).toBe('todo');
  expect(agent.claim_next_task()).toMatchObject({
    task: { id: form },
    context: { changes: [{ now: 'Receipts: Email' }] },
  });
});

test.each(['demoted', 'an agent'])('the human gate does not wait for a named reviewer who is %s', async (why) => {
  const { owner, agent, addMember, build } = world();
  const reviewer = why === 'demoted' ? addMember('reporter') : agent;
  owner.update_project({ policy: { gates: ['human'], reviewers: { human: [reviewer.id] } } });
  const { loans } = build([branch('Loans')]);
  finish(agent, loans);
  if (why === 'demoted') {
    expect((await owner.get_inbox()).counts.humanGate).toBe(0);
    owner.update_member({ memberId: reviewer.id, role: 'guest' });
  }
  expect((await owner.get_inbox()).counts.humanGate).toBe(1);
  expect(owner.submit_verdict({ nodeId: loans, gate: 'human', verdict: 'approved', summary: 'Good.' })).toMatchObject({
    nextAction: 'done',
  });
});

test.each(['completed', 'judged', 'expired'])('an approval leaves the inbox once its session has %s', async (end) => {
  const { owner, agent, system, build, pass } = world({ policy: { gates: ['qa'] } });
  const { loans } = build([branch('Loans')]);
  if (end === 'judged') finish(agent, loans);
  const sessionId = agent.claim_next_task(end === 'judged' ? { gate: 'qa' } : {}).session.id;
  const questionId = agent.ask_question({ sessionId, kind: 'approval', text: 'Drop the table?' }).id;
  owner.continue_session({ sessionId });
  system.run_due();
  expect(owner.get_question({ questionId }).status).toBe('open');

  if (end === 'completed') agent.complete_task({ sessionId, summary: 'Built.' });
  if (end === 'judged') agent.submit_verdict({ nodeId: loans, gate: 'qa', verdict: 'approved', summary: 'Good.' });
  if (end === 'expired') {
    pass(3600);
    system.run_due();
  }
  expect(owner.get_question({ questionId }).status).toBe('withdrawn');
  expect((await owner.get_inbox()).items).toEqual([]);
});

test('withdrawing a question in a session is a write in it', () => {
  const { owner, agent, build } = world();
  build([branch('Loans')]);
  const sessionId = agent.claim_next_task().session.id;
  const questionId = agent.ask_question({ sessionId, text: 'Paper receipts?' }).id;
  owner.continue_session({ sessionId });
  agent.withdraw_question({ questionId, sessionId });
  expect(agent.get_session({ sessionId }).state).toBe('running');
});
