import { type Commit, type PublicEvent, presentEvent, type Reader, subscribersOf } from '@throughline/core';
import { type Delivery, eachInParallel, type SpaceId, setTimer, tenantSpace } from '@throughline/store';
import { TRY_MS, timerFor } from './schedule.ts';
import type { Services } from './services.ts';

type Target = Pick<Delivery, 'channel' | 'targetId'>;

function targetsOf(tenant: Reader, event: PublicEvent, projectId: string | null): Target[] {
  const webhooks = subscribersOf(tenant, event, projectId).map(
    ({ id }): Target => ({ channel: 'webhook', targetId: id }),
  );
  const agent = event.type === 'session.resumed' ? tenant.get('agent', String(event.data.principalId)) : undefined;
  return agent?.resumeUrl ? [{ channel: 'resume', targetId: agent.id }, ...webhooks] : webhooks;
}

/** Turns commits' events into deliveries. Given the same commits again, it makes none twice. */
export async function dispatch(services: Services, space: SpaceId, commits: readonly Commit[]): Promise<void> {
  const { instance, deliveries, queues, log } = services;
  if (commits.every(({ events }) => events.length === 0)) return;
  const { state: tenant } = await instance.spaces.current(tenantSpace(space.tenantId));
  const project = space.projectId === null ? null : tenant.get('projectEntry', space.projectId)?.slug;
  if (project === undefined) return;

  const scene = { publicUrl: instance.deployment.publicUrl, project };
  const events = commits.flatMap((commit) => commit.events.map((recorded) => presentEvent(scene, commit, recorded)));
  const made = events.flatMap((event) =>
    targetsOf(tenant, event, space.projectId).map(
      (target): Delivery => ({
        ...space,
        ...target,
        id: `${target.targetId}.${event.id}`,
        event,
        state: 'pending',
        dueAt: 0,
        tries: [],
        revision: 0,
      }),
    ),
  );
  await eachInParallel(made, async (delivery) => {
    // In this order, so that a timer never fires for a delivery that is yet to exist.
    await deliveries.createIfAbsent(delivery);
    await setTimer(instance.table, timerFor(delivery, instance.now() + TRY_MS));
  });
  await queues.announce(made).catch((error) => log.error('messages were left to their timers', error, { ...space }));
}
