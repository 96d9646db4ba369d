import { pendingResume, Refusal, receiveResume } from '@throughline/core';
import { type Delivery, execute, type Instance, tenantSpace } from '@throughline/store';
import { post, type Reply } from './signed-call.ts';

/** Makes one try. Null means that the delivery is no longer wanted. */
type Channel = (instance: Instance, delivery: Delivery) => Promise<Reply | null>;

export function isSuccess({ status }: Reply): boolean {
  return status !== null && status >= 200 && status < 300;
}

const toWebhook: Channel = async (instance, { tenantId, targetId, event }) => {
  const webhook = (await instance.spaces.current(tenantSpace(tenantId))).state.get('webhook', targetId);
  if (!webhook) return null;
  const secrets = [instance.environment.signingSecret(webhook.secretSeed)];
  return post(
    { url: webhook.url, id: event.id, secrets, body: event },
    instance.deployment.allowPrivateTargets,
    instance.now(),
  );
};

const toAgent: Channel = async (instance, { tenantId, projectId, event }) => {
  const { sessionId, resumeId } = event.data;
  const call = { caller: { system: { tenantId, projectId } }, input: { sessionId, resumeId } };
  const { body: pending } = await execute(instance, pendingResume, call);
  if (!pending) return null;

  const { url, secret, nodeId, resume } = pending;
  const body = {
    type: 'session.resume',
    timestamp: event.timestamp,
    data: { project: event.project, sessionId, nodeId, resume },
  };
  const reply = await post(
    { url, id: resume.id, secrets: [secret], body },
    instance.deployment.allowPrivateTargets,
    instance.now(),
  );
  if (isSuccess(reply)) await execute(instance, receiveResume, call);
  return reply;
};

const channels: Record<Delivery['channel'], Channel> = { webhook: toWebhook, resume: toAgent };

export async function tryOnce(instance: Instance, delivery: Delivery): Promise<Reply | null> {
  try {
    return await channels[delivery.channel](instance, delivery);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'PROJECT_NOT_FOUND') return null;
    throw error;
  }
}
