import { readFile } from 'node:fs/promises';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { TABLE_ACTIONS } from '../../infra/table-actions.ts';
import { startMoto } from './moto.ts';
import { startReceiver } from './receiver.ts';
import { deploy } from './stack.ts';

const PROJECT = '/v1/projects/shed';
const QUESTION = {
  text: 'How long may a tool be kept?',
  options: [{ label: 'One week', recommended: true }, { label: 'Two weeks' }],
};

const moto = await startMoto();
afterAll(moto.stop);

/** A new deployment with a tenant, a project that holds the backlog, and a hosted agent that `host` stands for. */
async function shed(host) {
  const stack = await deploy(moto);
  onTestFinished(stack.stop);
  const tenant = await stack.operator.post('/v1/tenants', {
    name: 'Tool library',
    owner: { name: 'Owner', email: 'owner@example.com' },
  });
  const owner = stack.as(tenant.key);
  await owner.post('/v1/projects', { slug: 'shed', name: 'Shed', policy: { resume: 'when_answered' } });
  const report = await owner.post(`${PROJECT}/import`, await readFile(new URL('./backlog.json', import.meta.url)));
  expect(report).toMatchObject({ format: 'taskmaster', created: 5, dependencies: 3 });
  const { id, resumeSecret } = await owner.post('/v1/agents', { name: 'builder', resumeUrl: host.url });
  const { key } = await owner.post('/v1/keys', { principalId: id, name: 'builder' });
  return { stack, owner, agent: stack.as(key), resumeSecret };
}

/** moto enforces no permissions, so the calls that the bundles made are held against what infra/ grants. */
function expectOnlyPermittedCalls({ functions }) {
  expect([...functions.sweep.awsCalls]).toContain('DynamoDB_20120810.Query');
  for (const [name, { awsCalls }] of Object.entries(functions)) {
    const permitted = TABLE_ACTIONS[name].map((action) => `DynamoDB_20120810.${action}`);
    // IAM counts a batch of messages as SendMessage.
    if (name === 'stream' || name === 'sweep') permitted.push('AmazonSQS.SendMessage', 'AmazonSQS.SendMessageBatch');
    expect(
      [...awsCalls].filter((call) => !permitted.includes(call)),
      name,
    ).toEqual([]);
  }
}

test('a backlog is finished through the bundles, and an answer reaches the agent and its next task', async () => {
  const [integrator, host] = [await startReceiver(), await startReceiver()];
  const { stack, owner, agent, resumeSecret } = await shed(host);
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
  const { stack, owner, agent } = await shed(await startReceiver());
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
  const { stack, owner, agent, resumeSecret } = await shed(host);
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
