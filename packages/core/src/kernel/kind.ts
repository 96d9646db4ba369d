import type { z } from 'zod';

export interface Entity {
  id: string;
  version: number;
}

export interface KindDefinition<T> {
  /** Stored entities are read through this, so a field added with a default opens older data. */
  schema: z.ZodType<T>;
  isOutline: boolean;
  /** When a rule must next look at the entity, in ISO 8601. The stream processor sets a timer for it. */
  dueAt?(entity: T): string | null;
  /** When the table may forget the entity, in ISO 8601. */
  expiresAt?(entity: T): string;
}

type Lifetime<T> = Pick<KindDefinition<T>, 'dueAt' | 'expiresAt'>;

/** A kind that an instance holds in memory, every entity of it. It must not grow with history. */
export function outline<T extends Entity>(schema: z.ZodType<T>, lifetime: Lifetime<T> = {}): KindDefinition<T> {
  return { schema, isOutline: true, ...lifetime };
}

/** A kind that is read by key or by page, when a rule asks for it. */
export function detail<T extends Entity>(schema: z.ZodType<T>, lifetime: Lifetime<T> = {}): KindDefinition<T> {
  return { schema, isOutline: false, ...lifetime };
}
