import { quoted } from '../kernel/refusal.ts';
import type { Priority, Status } from '../plan/model.ts';
import type { ImportWarning, WorkItem } from './backlog.ts';

const STATUS_WORDS: Record<Status | 'cancelled', string[]> = {
  todo: ['', 'pending', 'todo', 'open', 'new', 'ready', 'backlog', 'notstarted', 'planned'],
  'in-progress': ['inprogress', 'review', 'inreview', 'doing', 'started', 'active', 'wip', 'testing'],
  done: ['done', 'completed', 'complete', 'closed', 'finished', 'resolved'],
  cancelled: ['cancelled', 'canceled', 'wontdo', 'wontfix', 'duplicate'],
  draft: ['deferred', 'draft', 'onhold', 'icebox'],
  blocked: ['blocked'],
};

const PRIORITY_WORDS: Record<Priority, string[]> = {
  P1: ['critical', 'high', 'highest', 'urgent', 'blocker', '0', '1', 'p0', 'p1'],
  P2: ['medium', 'normal', '2', 'p2'],
  P3: ['low', 'lowest', 'minor', 'trivial', '3', '4', 'p3', 'p4'],
};

function meaningOf<Meaning extends string>(words: Record<Meaning, string[]>, written: string): Meaning | undefined {
  const word = written.toLowerCase().replace(/[\s_'’-]/g, '');
  for (const meaning in words) if (words[meaning].includes(word)) return meaning;
  return undefined;
}

export function readStatus(
  written: string,
  externalId: string,
  warnings: ImportWarning[],
): Pick<WorkItem, 'status' | 'labels'> {
  const status = meaningOf(STATUS_WORDS, written);
  if (!status)
    warnings.push({
      code: 'UNKNOWN_STATUS',
      externalId,
      message: `The status ${quoted(written)} is not known, so it is todo.`,
    });
  return status === 'cancelled' ? { status: 'done', labels: ['cancelled'] } : { status: status ?? 'todo', labels: [] };
}

export function readPriority(written: string): Priority | undefined {
  return meaningOf(PRIORITY_WORDS, written);
}

/** Gives each record an id of its own: one that repeats is kept under a suffix, the same way each time. */
export function idGiver(warnings: ImportWarning[]): (wanted: string) => string {
  const uses = new Map<string, number>();
  return function give(wanted: string): string {
    const use = (uses.get(wanted) ?? 0) + 1;
    uses.set(wanted, use);
    if (use === 1) return wanted;
    const externalId = give(`${wanted}~${use}`);
    warnings.push({
      code: 'REPEATED_ID',
      externalId,
      message: `The id ${quoted(wanted)} is used more than once, so this one has a suffix.`,
    });
    return externalId;
  };
}
