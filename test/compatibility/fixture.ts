import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { callerOf } from '../support/caller.ts';

export const FIXTURES = join(import.meta.dirname, 'fixtures');

/** What a test needs to know of a fixture, beside its data folder, its export and its replies. */
export interface Facts {
  /** The clock stood still at this time, in epoch milliseconds. */
  writtenAt: number;
  webhook: { id: string; secret: string };
  /** An open question of the project `shed`, on which a session waits. */
  questionId: string;
  /** A session of `shed` whose lease has a timer. */
  sessionId: string;
  /** The project `half` has the export's items before this one. */
  nextItem: number;
}

/** A reply as it is recorded: without what depends on the instance that answered, and with long texts as digests. */
export async function readBack(caller: ReturnType<typeof callerOf>, path: string): Promise<unknown> {
  const lasting = (field: string, value: unknown) => {
    if (field === 'lastUsedAt' || (field === 'source' && (value === 'view' || value === 'live'))) return undefined;
    const isLong = typeof value === 'string' && value.length > 10_000;
    return isLong ? `sha256:${createHash('sha256').update(value).digest('hex')}` : value;
  };
  return JSON.parse(JSON.stringify(await caller.get(path), lasting));
}

export function toLines(items: unknown[]): string {
  return items.map((item) => `${JSON.stringify(item)}\n`).join('');
}
