import { limits } from '../kernel/limits.ts';
import { quoted } from '../kernel/refusal.ts';
import type { Tx } from '../kernel/tx.ts';
import { distinct } from '../kernel/values.ts';
import { CycleSearch, type Moment } from '../plan/cycles.ts';
import type { ImportWarning, WorkItem } from './backlog.ts';

/** The nodes that an item's dependencies name. Those that name nothing are dropped. */
export function resolveEdges(
  item: WorkItem,
  idOf: (externalId: string) => string | undefined,
  warnings: ImportWarning[],
): string[] {
  const { externalId } = item;
  const ids = distinct(item.dependsOn).flatMap((target) => {
    const id = idOf(target);
    if (!id)
      warnings.push({
        code: 'DANGLING_DEPENDENCY',
        externalId,
        message: `It depends on ${quoted(target)}, which is not there. That was dropped.`,
      });
    return id ?? [];
  });
  if (ids.length > limits.dependencies) {
    warnings.push({
      code: 'TOO_MANY_DEPENDENCIES',
      externalId,
      message: `Only the first ${limits.dependencies} of its dependencies were kept.`,
    });
  }
  return ids.slice(0, limits.dependencies);
}

function dependencyEdges(ring: readonly Moment[]): { from: string; to: string }[] {
  return ring.flatMap(({ id, isStart }, place) => {
    const next = ring[(place + 1) % ring.length];
    return isStart && next && !next.isStart ? [{ from: id, to: next.id }] : [];
  });
}

/** Drops, from the edges just added, those that close a cycle. `added` has each node's new dependencies. */
export function breakCycles(tx: Tx, added: ReadonlyMap<string, readonly string[]>, warnings: ImportWarning[]): void {
  const search = new CycleSearch(tx);
  for (const nodeId of added.keys()) {
    for (let ring = search.from(nodeId); ring; ring = search.from(nodeId)) {
      const edge = dependencyEdges(ring).findLast(({ from, to }) => added.get(from)?.includes(to));
      if (!edge) throw new Error('the plan had a cycle before this import');
      const node = tx.must('node', edge.from);
      tx.put('node', { ...node, dependsOn: node.dependsOn.filter((id) => id !== edge.to) });
      const message = `Its dependency on ${quoted(tx.must('node', edge.to).externalId ?? edge.to)} closes a cycle, and was dropped.`;
      warnings.push({ code: 'CYCLIC_DEPENDENCY', externalId: node.externalId ?? node.id, message });
    }
  }
}
