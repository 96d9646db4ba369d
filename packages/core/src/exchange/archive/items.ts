import { z } from 'zod';
import type { Actor } from '../../kernel/actor.ts';
import { maySee } from '../../kernel/audience.ts';
import type { Entities, Kind } from '../../kinds.ts';
import { ProjectSettings } from '../../plan/model.ts';
import { audienceOfReply } from '../../questions/question-view.ts';

/** In the order in which they are exported. A cursor holds a place in this list. */
export const ARCHIVED_KINDS = [
  'counter',
  'release',
  'node',
  'nodeText',
  'requirement',
  'doc',
  'docText',
  'diagram',
  'diagramText',
  'question',
  'closedQuestion',
  'reply',
  'decision',
  'inactiveDecision',
  'shift',
  'session',
  'endedSession',
  'trail',
  'deletedTree',
  'epitaph',
  'discovery',
  'finding',
  'findingText',
  'discoveryReport',
  'drift',
] as const satisfies Kind[];

/** An entity with more JSON than this goes in pieces, so that every item fits in a page and in a call. */
export const PIECE_CHARACTERS = 300_000;

const ItemNumber = z.int().min(0);

export const Header = z.object({
  n: ItemNumber,
  type: z.literal('header'),
  format: z.literal('throughline'),
  formatVersion: z.literal(1, 'this export was made by a newer Throughline'),
  exportId: z.string().max(200),
  project: ProjectSettings,
});

export const Piece = z.object({ kind: z.string(), id: z.string(), place: z.int(), text: z.string() });

export const ArchiveItem = z
  .discriminatedUnion('type', [
    Header,
    z.object({
      n: ItemNumber,
      type: z.literal('entity'),
      kind: z.enum([...ARCHIVED_KINDS, 'importedHistory', 'piece']),
      id: z.string().min(1).max(250),
      entity: z.record(z.string(), z.unknown()),
    }),
    z.object({ n: ItemNumber, type: z.literal('end') }),
  ])
  .meta({ id: 'ExportItem' });
export type ArchiveItem = z.output<typeof ArchiveItem>;

/** An entity as this caller may have it, if at all. */
export function visiblePart(actor: Actor, entity: Entities[Kind]): Entities[Kind] | null {
  if ('counted' in entity) return maySee(actor, audienceOfReply(entity)) ? entity : null;
  if ('audience' in entity) return maySee(actor, entity.audience) ? entity : null;
  if (!('resume' in entity) || !entity.resume) return entity;
  return {
    ...entity,
    resume: { ...entity.resume, threads: entity.resume.threads.filter(({ audience }) => maySee(actor, audience)) },
  };
}
