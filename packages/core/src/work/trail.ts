import type { Reader } from '../kernel/reader.ts';
import type { Tx } from '../kernel/tx.ts';
import type { Node } from '../plan/model.ts';
import type { Trail } from './model.ts';

export function needTrails(reader: Reader, nodes: readonly Node[]): void {
  reader.need(
    'trail',
    nodes.filter(({ hasTrail }) => hasTrail).map(({ id }) => id),
  );
}

export function trailOf(reader: Reader, { id, hasTrail }: Node): Trail {
  return hasTrail
    ? reader.must('trail', id)
    : { id, version: 0, notes: [], omittedNotes: 0, assumptions: [], submission: null };
}

export function changeTrail(tx: Tx, nodeId: string, change: (trail: Trail) => Partial<Trail>): void {
  const node = tx.must('node', nodeId);
  const trail = trailOf(tx, node);
  tx.put('trail', { ...trail, ...change(trail) });
  if (!node.hasTrail) tx.put('node', { ...node, hasTrail: true });
}
