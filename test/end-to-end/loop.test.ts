import { expect, test } from 'vitest';
import { eventually, startReceiver, useServer, verified } from '../support/server.ts';
import { gate } from '../support/waiting.ts';

const server = useServer();

const item = (id, title, dependencies = [], fields = {}) => ({ id, title, status: 'pending', dependencies, ...fields });

/** A Task Master file. Only the loan record can start; then reminders and renewals can run side by side. */
const backlog = {
  master: {
    tasks: [
      item(1, 'Catalogue', [], { status: 'done' }),
      item(2, 'Loans', [1], {
        subtasks: [item(1, 'Loan record'), item(2, 'Checkout desk', [1]), item(3, 'Return slot', [1])],
      }),
      item(3, 'Reminders', [2], { subtasks: [item(1, 'Overdue list'), item(2, 'Reminder letter', [1])] }),
      item(4, 'Renewals', [2]),
      item(5, 'Yearly report', [3, 4]),
    ],
  },
};

const waitsFor = {
  'Loan record': [],
  'Checkout desk': ['Loan record'],
  'Return slot': ['Loan record'],
  'Overdue list': ['Checkout desk', 'Return slot'],
  'Reminder letter': ['Overdue list'],
  Renewals: ['Checkout desk', 'Return slot'],
  'Yearly report': ['Reminder letter', 'Renewals'],
};

const loanPeriod = {
  text: 'How long may a book be kept?',
  options: [{ label: 'Two weeks', recommended: true }, { label: 'Four weeks' }],
};

async function library() {
  const tenant = await server.newTenant({ policy: { resume: 'when_answered' } });
  await tenant.owner.post(`${tenant.project}/import`, JSON.stringify(backlog));
  return tenant;
}

test('three hosted agents finish a backlog in order, and one answer reaches all the later work', async () => {
  const { owner, project, addAgent } = await library();
  const [integrator, host] = [await startReceiver(), await startReceiver()];
  const webhook = await owner.post('/v1/webhooks', { url: integrator.url, events: ['question.asked'] });
  const agents = await Promise.all([1, 2, 3].map(() => addAgent({ resumeUrl: host.url })));
  const handedIn = [];
  const claims = [];

  async function askAndBeResumed(agent, session) {
    await agent.post(`${project}/questions`, { sessionId: session.id, ...loanPeriod });
    const { data } = verified(await eventually(() => host.calls[0]), agent.resumeSecret);
    expect(data.sessionId).toBe(session.id);
    expect(data.resume.answers).toMatchObject([{ chosen: ['Four weeks'], text: 'Our readers live far away.' }]);
    await eventually(async () => (await agent.get(`${project}/sessions/${session.id}`)).state === 'running');
  }

  async function work(agent) {
    for (;;) {
      const { task, session, context, reason } = await agent.post(`${project}/claims`, { wait: 1 });
      if (reason === 'all_done') return;
      if (!task) continue;
      claims.push({ title: task.title, context });
      expect(handedIn).toEqual(expect.arrayContaining(waitsFor[task.title]));
      if (task.title === 'Loan record') await askAndBeResumed(agent, session);
      handedIn.push(task.title);
      await agent.post(`${project}/sessions/${session.id}/complete`, { summary: `${task.title} works.` });
    }
  }

  async function answerWhenTold() {
    const call = await eventually(() => integrator.calls[0]);
    expect(verified(call, webhook.secret)).toMatchObject({ type: 'question.asked' });
    const [question] = await owner.list(`${project}/questions`);
    expect(call.body).toContain(question.id);
    expect(await owner.list(`${project}/sessions?state=waiting`)).toHaveLength(1);
    const answer = { optionIds: ['b'], text: 'Our readers live far away.' };
    return owner.post(`${project}/questions/${question.id}/answer`, answer);
  }

  const [{ decision }] = await Promise.all([answerWhenTold(), ...agents.map(work)]);

  expect(claims.map(({ title }) => title).sort()).toEqual(Object.keys(waitsFor).sort());
  for (const { title, context } of claims.slice(1)) {
    const known = [...context.decisions, ...context.projectDecisions].map(({ id }) => id);
    expect(known, title).toEqual([decision.id]);
  }
  expect((await owner.list(`${project}/nodes`)).map(({ status }) => status)).toEqual(Array(10).fill('done'));
  expect([integrator.calls.length, host.calls.length]).toEqual([1, 1]);
});

test('an agent with no host waits for its answer, which then reaches the stored view of another task', async () => {
  const { owner, agent, project, addMember } = await library();
  const { session } = await agent.post(`${project}/claims`);
  const question = await agent.post(`${project}/questions`, { sessionId: session.id, ...loanPeriod });
  await expect(agent.post(`${project}/sessions/${session.id}/complete`, { summary: 'Guessed.' })).rejects.toMatchObject(
    {
      status: 409,
      code: 'SESSION_WAITING',
    },
  );

  const reporter = await addMember('reporter');
  const [{ resume }, { decision }] = await Promise.all([
    agent.post(`${project}/sessions/${session.id}/wait`, { timeoutSeconds: 20 }),
    reporter.post(`${project}/questions/${question.id}/answer`, { acceptRecommended: true }),
  ]);
  expect(resume.answers).toMatchObject([{ questionId: question.id, chosen: ['Two weeks'] }]);

  const renewals = (await owner.list(`${project}/nodes`)).find(({ title }) => title === 'Renewals');
  const stored = await eventually(async () => {
    const context = await agent.get(`${project}/nodes/${renewals.id}/dev-context?source=view`);
    return context.source === 'view' && context;
  });
  expect(stored.projectDecisions.map(({ id }) => id)).toEqual([decision.id]);
});

test('a receiver that does not answer delays no other', async () => {
  const { owner, project } = await library();
  const release = gate();
  const [silent, prompt] = [await startReceiver(() => release.opened.then(() => 204)), await startReceiver()];
  for (const { url } of [silent, prompt]) await owner.post('/v1/webhooks', { url, events: ['decision.recorded'] });

  for (const [earlier, title] of ['Late fees', 'Opening hours', 'Card design'].entries()) {
    await owner.post(`${project}/decisions`, { title, choice: 'As it is today' });
    await eventually(() => silent.calls.length > earlier && prompt.calls.length > earlier, 8);
  }
  release.open();
  expect(prompt.calls).toHaveLength(3);
});
