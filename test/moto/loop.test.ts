import { afterAll, expect, test, vi } from 'vitest';
import { startMoto } from './moto.ts';
import { startReceiver } from './receiver.ts';
import { expectOnlyPermittedCalls, PROJECT, QUESTION, shed } from './shed.ts';

const moto = await startMoto();
afterAll(moto.stop);

test('a backlog is finished through the bundles, and an answer reaches the agent and its next task', async () => {
  const [integrator, host] = [await startReceiver(), await startReceiver()];
  const { stack, owner, agent, resumeSecret } = await shed(moto, host);
  const webhook = await owner.post('/v1/webhooks', { url: integrator.url, events: ['question.asked'] });
  const complete = ({ session }) => agent.post(`${PROJECT}/sessions/${session.id}/complete`, { summary: 'Built.' });

  const first = await agent.post(`${PROJECT}/claims`);
  const sessionState = async () => (await owner.get(`${PROJECT}/sessions/${first.session.id}`)).state;
  const question = await agent.post(`${PROJECT}/questions`, { sessionId: first.session.id, ...QUESTION });
  await stack.settle();
  const events = integrator.verified(webhook.secret);
  expect(events).toMatchObject([{ type: 'question.asked' }]);
  expect(JSON.stringify(events[0].data)).toContain(question.id);
  expect(await sessionState()).toBe('waiting');

  const { decision } = await owner.post(`${PROJECT}/questions/${question.id}/answer`, { optionIds: ['b'] });
  await stack.settle();
  expect(host.verified(resumeSecret)).toMatchObject([
    { type: 'session.resume', data: { sessionId: first.session.id, resume: { answers: [{ chosen: ['Two weeks'] }] } } },
  ]);
  expect(await sessionState()).toBe('running');
  await complete(first);

  const second = await agent.post(`${PROJECT}/claims`);
  const known = [...second.context.decisions, ...second.context.projectDecisions];
  expect(known.map(({ id }) => id)).toContain(decision.id);
  await complete(second);
  const third = await agent.post(`${PROJECT}/claims`);
  await complete(third);

  const order = [first, second, third].map(({ task }) => task.title);
  expect(order).toEqual(['Check a tool out', 'Check a tool in', 'Send reminders']);
  expect(await agent.post(`${PROJECT}/claims`)).toMatchObject({ reason: 'all_done' });

  await stack.settle();
  await stack.functions.sweep.invoke({});
  await stack.settle();
  await stack.functions.api.stop();
  expect((await owner.get(`${PROJECT}/nodes`)).items.map(({ status }) => status)).toEqual(Array(5).fill('done'));
  expect([integrator.verified(webhook.secret).length, host.verified(resumeSecret).length]).toEqual([1, 1]);
  expectOnlyPermittedCalls(stack);
});

test('a cold instance reads from the stored views what a warm one answered live', async () => {
  const { stack, owner, agent } = await shed(moto, await startReceiver());
  await stack.settle();
  const { task } = await agent.post(`${PROJECT}/claims`);
  await owner.post(`${PROJECT}/releases`, { id: 'spring' });
  await owner.post(`${PROJECT}/releases/spring/plan`, { nodeIds: [task.id] });
  const decision = await owner.post(`${PROJECT}/decisions`, { title: 'Labels on tools', choice: 'QR codes' });
  const readViews = async () => ({
    map: await owner.get(`${PROJECT}/story-map?source=view`),
    context: await owner.get(`${PROJECT}/nodes/${task.id}/dev-context?source=view`),
  });

  const live = await readViews();
  expect(live).toMatchObject({
    map: { source: 'live', lanes: [{ stats: { total: 1, inProgress: 1 } }] },
    context: { source: 'live', projectDecisions: [{ id: decision.id }] },
  });

  await stack.settle();
  await stack.functions.api.stop();
  expect(await readViews()).toEqual({
    map: { ...live.map, source: 'view' },
    context: { ...live.context, source: 'view' },
  });
});

test('the sweep sends a resume call again after the host refused it', async () => {
  const host = await startReceiver([503]);
  const { stack, owner, agent, resumeSecret } = await shed(moto, host);
  const { session } = await agent.post(`${PROJECT}/claims`);
  const question = await agent.post(`${PROJECT}/questions`, { sessionId: session.id, ...QUESTION });
  await owner.post(`${PROJECT}/questions/${question.id}/answer`, { acceptRecommended: true });
  await stack.settle();
  expect(host.verified(resumeSecret)).toHaveLength(1);

  await vi.waitFor(
    async () => {
      await stack.functions.sweep.invoke({});
      await stack.settle();
      expect((await owner.get(`${PROJECT}/sessions/${session.id}`)).state).toBe('running');
    },
    { timeout: 60_000, interval: 1000 },
  );
  const [refused, ...retries] = host.verified(resumeSecret);
  expect(retries.map(({ data }) => data)).toEqual([refused.data]);
  expectOnlyPermittedCalls(stack);
});
