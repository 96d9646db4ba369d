import type { Tx } from '../kernel/tx.ts';
import type { ProjectEntry } from '../tenancy/model.ts';

const FIRST_DIAGRAMS = [
  { kind: 'wbs', title: 'Work breakdown' },
  { kind: 'usm', title: 'Story map' },
] as const;

/** A project's first commit, made from the entry in its tenant. It does nothing if another instance got there first. */
export function openProject(tx: Tx, { id, slug, createdAt, seed }: ProjectEntry): void {
  if (tx.sequence > 0) return;
  const { version } = tx;
  tx.put('project', { ...seed, id, version, slug, createdAt });
  for (const diagram of seed.complexity === 'simple' ? [] : FIRST_DIAGRAMS) {
    tx.put('diagram', { ...diagram, id: tx.newId('dia'), version, nodeIds: [], createdAt });
  }
  tx.emit('project.created', { name: seed.name });
}
