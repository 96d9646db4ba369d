import type { Tx } from '../kernel/tx.ts';
import { moveTask } from './status.ts';

/** Takes a task to a gate or, with none left, to done. Returns the ancestors that became done. */
export function advanceTo(tx: Tx, nodeId: string, gate: string | undefined): string[] {
  const { title } = tx.must('node', nodeId);
  if (gate === undefined) {
    const cascade = moveTask(tx, nodeId, { status: 'done', gate: null });
    tx.emit('task.done', { nodeId, title, cascade });
    return cascade;
  }
  tx.emit('gate.changed', { nodeId, title, gate, state: 'awaiting', questionId: null });
  return moveTask(tx, nodeId, {
    status: 'in-progress',
    gate: { name: gate, state: 'awaiting', corrections: 0, questionId: null },
  });
}
