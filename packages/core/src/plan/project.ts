import type { Look } from '../kernel/look.ts';
import type { Tx } from '../kernel/tx.ts';
import type { Policy, Project } from './model.ts';

/** For a rule whose route names a project, so that to have none is a bug. */
export function projectIdOf({ occasion }: Look): string {
  if (occasion.projectId === null) throw new Error('this call names no project');
  return occasion.projectId;
}

export function projectOf(look: Look): Project {
  return look.must('project', projectIdOf(look));
}

export function policyOf(look: Look): Policy {
  return projectOf(look).policy;
}

/** Gives out `count` numbers for ids with this prefix, and returns the first. */
export function takeNumbers(tx: Tx, prefix: string, count = 1): number {
  const last = tx.get('counter', prefix)?.last ?? 0;
  tx.put('counter', { id: prefix, version: tx.version, last: last + count });
  return last + 1;
}
