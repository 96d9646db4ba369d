import { limits } from '../../kernel/limits.ts';
import { rankAt } from '../../kernel/ranks.ts';
import type { Tx } from '../../kernel/tx.ts';
import { refuseCycle } from '../../plan/cycles.ts';
import { refuseTooManyNodes } from '../../plan/planting.ts';
import { projectOf } from '../../plan/project.ts';
import { childrenOf } from '../../plan/tree.ts';
import { refuseFile } from '../backlog.ts';

export function refuseUnsound(fault: string, line?: number): never {
  refuseFile(
    `The export is damaged: ${fault}.`,
    'Export the project again, and import that unchanged into a new project.',
    line,
  );
}

function refuseBadRanks(siblings: readonly { id: string; rank: string }[]): void {
  for (const [place, { id }] of siblings.entries()) {
    try {
      rankAt(siblings, place + 1);
    } catch {
      refuseUnsound(`${id} has a rank that is not one, or that a sibling shares`);
    }
  }
}

/** Walks down from the top, which a missing parent or a ring of parents keeps a node from being reached by. */
function countReachable(tx: Tx, parentId: string | null, levelsLeft: number): number {
  const children = childrenOf(tx, parentId);
  if (children.length > 0 && levelsLeft === 0) refuseUnsound(`${children[0]?.id} is deeper than the project's levels`);
  refuseBadRanks(children);
  return children.reduce((count, { id }) => count + 1 + countReachable(tx, id, levelsLeft - 1), 0);
}

/** Refuses an imported state that breaks what the rules take for granted. `details` has `<kind>/<id>` of each that came with it. */
export function refuseUnlessSound(tx: Tx, details: ReadonlyMap<string, unknown>): void {
  const nodes = [...tx.all('node')];
  refuseTooManyNodes(tx, 0);
  const depth = Math.min(projectOf(tx).levels.length, limits.levels);
  if (countReachable(tx, null, depth) !== nodes.length)
    refuseUnsound('some nodes have no line of parents up to the top');
  refuseBadRanks([...tx.all('release')].sort((a, b) => (a.rank < b.rank ? -1 : 1)));

  function needs(
    holder: string,
    kind: 'node' | 'requirement' | 'release' | 'question',
    ids: readonly (string | null | undefined)[],
  ): void {
    for (const id of ids)
      if (id && !tx.get(kind, id)) refuseUnsound(`${holder} names the ${kind} ${id}, which is not in it`);
  }
  function needsDetail(kind: string, id: string | null, isNeeded = true): void {
    if (isNeeded && id && !details.has(`${kind}/${id}`)) refuseUnsound(`the ${kind} of ${id} is not in it`);
  }
  for (const { id } of [...nodes, ...tx.all('requirement')]) {
    const [, prefix = '', number] = /^([A-Z]+)-(\d+)$/.exec(id) ?? [];
    if (!(Number(number) <= (tx.get('counter', prefix)?.last ?? 0)))
      refuseUnsound(`${id} is past the last id that was given out`);
  }
  for (const { id, dependsOn, requires, release, gate, hasText, hasTrail } of nodes) {
    needs(id, 'node', dependsOn);
    needs(id, 'requirement', requires);
    needs(id, 'release', [release]);
    needs(id, 'question', [gate?.questionId]);
    needsDetail('nodeText', id, hasText);
    needsDetail('trail', id, hasTrail);
  }
  for (const { id, ownerNodeId, tracesTo } of tx.all('requirement')) needs(id, 'node', [ownerNodeId, ...tracesTo]);
  for (const { id, nodeId } of tx.all('session')) needs(id, 'node', [nodeId]);
  for (const { decisionId } of tx.all('question')) needsDetail('inactiveDecision', decisionId);
  for (const { id } of tx.all('doc')) needsDetail('docText', id);
  for (const { id, kind } of tx.all('diagram')) needsDetail('diagramText', id, kind === 'mermaid');
  refuseCycle(
    tx,
    nodes.map(({ id }) => id),
  );
}
