import { expect, test } from 'vitest';
import { branch, refusalOf, world } from '../testing/world.ts';

function drain(agent, scope = {}) {
  const titles = [];
  for (let claim = agent.claim_next_task(scope); claim.task; claim = agent.claim_next_task(scope)) {
    titles.push(claim.task.title);
    agent.complete_task({ sessionId: claim.session.id, summary: 'Built.' });
  }
  return titles;
}

test('tasks go out by release, then priority, then WBS order, once all that they and their ancestors need is done', () => {
  const { owner, agent, build } = world();
  owner.create_release({ id: 'first' });
  build([
    branch('Reports', [branch('Overdue')], { dependsOn: ['fines'], release: 'first' }),
    branch('Fines'),
    branch('Search', [], { priority: 'P1' }),
    branch('Desk', [branch('Returns'), branch('Loans', [], { priority: 'P1' })], { release: 'first' }),
    branch('Later', [branch('Kiosk')], { status: 'draft' }),
  ]);
  expect(drain(agent)).toEqual(['Loans', 'Returns', 'Search', 'Fines', 'Overdue']);
  expect(agent.get_next_task()).toMatchObject({ reason: 'no_ready_task', waiting: { draft: 1, dependencies: 0 } });
});

test('parents start with their first task, finish with their last, and open again with a new child', () => {
  const { agent, build, node } = world();
  const id = build([branch('Desk', [branch('Loans', [branch('Form')])])]);
  const { session } = agent.claim_next_task();
  expect(node(id.desk).status).toBe('in-progress');
  expect(agent.complete_task({ sessionId: session.id, summary: 'Built.' }).cascade).toEqual([id.loans, id.desk]);
  expect(agent.get_next_task().reason).toBe('all_done');
  build([branch('Receipt')], { parentId: id.loans });
  expect(node(id.desk).status).toBe('in-progress');
});

test('a lease that has run out frees its task at once, and expires only once', () => {
  const { agent, addAgent, system, build, pass, events } = world();
  const nodeId = build([branch('Loans')]).loans;
  const { session } = agent.claim_next_task({ leaseSeconds: 10 });
  const rival = addAgent();
  expect(refusalOf(() => rival.claim_next_task({ nodeId, takeOver: true })).code).toBe('TASK_CLAIMED');
  pass(11);
  expect(refusalOf(() => agent.complete_task({ sessionId: session.id, summary: 'Late.' })).code).toBe('SESSION_ENDED');
  expect(rival.claim_next_task().task.id).toBe(nodeId);
  system.run_due();
  expect(events('session.expired').map(({ data }) => data.sessionId)).toEqual([session.id]);
});

test('an answer pauses no lease, resumes its session once, and is in every later context', () => {
  const { owner, agent, build, pass } = world();
  build([branch('Loans'), branch('Fines')]);
  const sessionId = agent.claim_next_task({ leaseSeconds: 10 }).session.id;
  const options = [{ label: 'Two weeks', recommended: true }, { label: 'A month' }];
  const questionId = agent.ask_question({ sessionId, text: 'How long is a loan?', options }).id;
  pass(3600);
  const { decision } = owner.answer_question({ questionId, optionIds: ['b'], text: 'As it is today.' });
  expect(agent.wait_for_resume({ sessionId }).resume).toBeNull();
  owner.continue_session({ sessionId });
  expect(refusalOf(() => owner.continue_session({ sessionId })).code).toBe('SESSION_NOT_WAITING');
  expect(agent.wait_for_resume({ sessionId }).resume.answers).toMatchObject([
    { chosen: ['A month'], text: 'As it is today.' },
  ]);
  expect(agent.claim_next_task().context.projectDecisions).toEqual([decision]);
});
