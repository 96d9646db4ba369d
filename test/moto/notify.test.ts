import { CreateEmailIdentityCommand, SESv2Client } from '@aws-sdk/client-sesv2';
import { ReceiveMessageCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterAll, expect, test, vi } from 'vitest';
import { MAX_RECEIVES } from '../../infra/redrive.ts';
import { startMoto } from './moto.ts';
import { startReceiver } from './receiver.ts';
import { expectOnlyPermittedCalls, PROJECT, QUESTION, shed } from './shed.ts';

const moto = await startMoto();
afterAll(moto.stop);

async function pause(agent) {
  const { session } = await agent.post(`${PROJECT}/claims`);
  await agent.post(`${PROJECT}/questions`, { sessionId: session.id, ...QUESTION });
}

/** The lines in which CloudWatch would find a count of `metric`. They arrive a moment after the function's reply. */
const counts = ({ log }, metric) =>
  log
    .map((line) => JSON.parse(line))
    .filter((entry) => entry[metric] === 1)
    .filter(({ _aws: { CloudWatchMetrics } }) =>
      CloudWatchMetrics.some(
        ({ Namespace, Metrics }) => Namespace === 'Throughline/moto' && Metrics[0].Name === metric,
      ),
    );

test('a webhook is delivered after a failed first try', async () => {
  const integrator = await startReceiver([500]);
  const { stack, owner, agent } = await shed(moto, await startReceiver());
  const webhook = await owner.post('/v1/webhooks', { url: integrator.url, events: ['question.asked'] });
  const deliveries = async () => (await owner.get(`/v1/webhooks/${webhook.id}/deliveries`)).items;
  await pause(agent);
  await stack.settle();
  expect(await deliveries()).toMatchObject([{ state: 'pending', tries: [{ status: 500 }] }]);

  await vi.waitFor(
    async () => {
      await stack.functions.sweep.invoke({});
      await stack.settle();
      expect(await deliveries()).toMatchObject([{ state: 'delivered', tries: [{ status: 500 }, { status: 204 }] }]);
    },
    { timeout: 60_000, interval: 1000 },
  );
  const [refused, ...retries] = integrator.verified(webhook.secret);
  expect(refused.type).toBe('question.asked');
  expect(retries).toEqual([refused]);
  expect(integrator.ids()).toEqual([refused.id, refused.id]);
  expectOnlyPermittedCalls(stack);
});

test('a poison message ends in the dead-letter queue, and holds up none of its batch', async () => {
  const integrator = await startReceiver();
  const { stack, owner, agent } = await shed(moto, await startReceiver());
  const webhook = await owner.post('/v1/webhooks', { url: integrator.url, events: ['task.claimed', 'question.asked'] });
  await stack.settle();

  const sqs = new SQSClient(moto.clientConfig);
  const { url, deadLettersUrl } = stack.queues.notify;
  const waitingIn = async (QueueUrl) =>
    (await sqs.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10 }))).Messages ?? [];
  const poison = await sqs.send(new SendMessageCommand({ QueueUrl: url, MessageBody: 'not a pointer' }));
  await pause(agent);
  const invoke = vi.spyOn(stack.functions.notify, 'invoke');
  await stack.settle((id) => id === poison.MessageId);

  const [first, ...later] = invoke.mock.calls.map(([{ Records }]) => Records.map(({ messageId }) => messageId));
  expect(first).toEqual([poison.MessageId, expect.any(String), expect.any(String)]);
  expect(later).toEqual(Array(MAX_RECEIVES - 1).fill([poison.MessageId]));
  const delivered = integrator.verified(webhook.secret).map(({ type }) => type);
  expect(delivered.sort()).toEqual(['question.asked', 'task.claimed']);
  expect(await waitingIn(deadLettersUrl)).toMatchObject([{ Body: 'not a pointer' }]);
  expect(await waitingIn(url)).toEqual([]);
  await vi.waitFor(() =>
    expect(counts(stack.functions.notify, 'Errors')).toMatchObject(
      Array(MAX_RECEIVES).fill({ messageId: poison.MessageId }),
    ),
  );
});

test("SES accepts a pause's one email, to the agent's owner", async () => {
  const sender = 'throughline@verified.example';
  await new SESv2Client(moto.clientConfig).send(new CreateEmailIdentityCommand({ EmailIdentity: sender }));
  const { stack, agent } = await shed(moto, await startReceiver(), { THROUGHLINE_MAIL_FROM: sender });
  await pause(agent);
  await stack.settle();
  await stack.functions.sweep.invoke({});
  await stack.settle();

  const accepted = await moto.acceptedMail();
  expect(accepted).toMatchObject([{ source: sender }]);
  expect(new Set(accepted[0].destinations)).toEqual(new Set(['owner@example.com']));
  expect(accepted[0].raw_data).toContain(`Subject: [shed] ${QUESTION.text}`);
  expect(accepted[0].raw_data).toContain('One week (recommended)');
  expect([...stack.functions.notify.awsCalls]).toContain('POST /v2/email/outbound-emails');
  expectOnlyPermittedCalls(stack);
});

test('an email from a sender that SES has not verified is given up, and counted', async () => {
  const { stack, agent } = await shed(moto, await startReceiver(), { THROUGHLINE_MAIL_FROM: 'a@unverified.example' });
  await pause(agent);
  await stack.settle();
  await vi.waitFor(() =>
    expect(counts(stack.functions.notify, 'FailedDeliveries')).toMatchObject([
      { channel: 'email', code: 'MessageRejected' },
    ]),
  );
});
