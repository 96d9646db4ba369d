import { z } from 'zod';
import type { CommitRecord, RecordedEvent } from '../kernel/commit.ts';
import { ActorRef, Timestamp } from '../kernel/fields.ts';
import { isoTime } from '../kernel/values.ts';

export const PublicEvent = z
  .object({
    id: z.string(),
    type: z.string(),
    timestamp: Timestamp,
    sequence: z.int(),
    project: z.string().nullable().describe("The slug, or null for the tenant's own changes."),
    actor: ActorRef,
    url: z.string().describe('Where a person sees what the event is about.'),
    data: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'Event' });
export type PublicEvent = z.output<typeof PublicEvent>;

/** Where events happen: a deployment and, unless they are the tenant's own, a project. */
export interface Scene {
  publicUrl: string;
  project: string | null;
}

function pageOf({ publicUrl, project }: Scene, { questionId, nodeId }: RecordedEvent['data']): string {
  if (project === null) return `${publicUrl}/v1/me`;
  const home = `${publicUrl}/v1/projects/${project}`;
  if (typeof questionId === 'string') return `${home}/questions/${questionId}`;
  return typeof nodeId === 'string' ? `${home}/nodes/${nodeId}` : home;
}

export function presentEvent(
  scene: Scene,
  { sequence, time, actor }: CommitRecord,
  { id, type, data }: RecordedEvent,
): PublicEvent {
  return {
    id,
    type,
    timestamp: isoTime(time),
    sequence,
    project: scene.project,
    actor,
    url: pageOf(scene, data),
    data,
  };
}
