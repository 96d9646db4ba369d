import { z } from 'zod';
import { impactField, impactOn } from '../../impact/staleness.ts';
import { line, list, Reference, Remark } from '../../kernel/fields.ts';
import { command } from '../../kernel/operation.ts';
import { refuse } from '../../kernel/refusal.ts';
import { distinct } from '../../kernel/values.ts';
import { currentNode, NodeView, presentNode } from '../../plan/node-view.ts';
import { policyOf } from '../../plan/project.ts';
import { closeSession } from '../../questions/closing.ts';
import { advanceTo } from '../gates.ts';
import { nextTask } from '../next-task.ts';
import { currentSession, presentSession, SessionView } from '../session-view.ts';
import { refuseWaiting, requireOwnSession } from '../sessions.ts';
import { changeTrail, signature } from '../trail.ts';

export const completeTask = command({
  name: 'complete_task',
  summary: 'Hand in the work and end the session. The summary is what later tasks and reviewers read.',
  route: 'POST /v1/projects/{project}/sessions/{sessionId}/complete',
  allow: { role: 'developer' },
  input: z.strictObject({ sessionId: Reference, summary: Remark, links: list(line(2000), 20).optional() }),
  output: z.object({
    task: NodeView.nullable().describe('Null for a session that held none.'),
    session: SessionView,
    cascade: z.array(z.string()).describe('The ancestors that became done.'),
    nextTask: NodeView.nullable().describe('The next that is ready. It is not claimed.'),
    ...impactField,
  }),
  current: currentSession,
  rule(tx, { sessionId, summary, links = [] }) {
    const session = requireOwnSession(tx, sessionId);
    refuseWaiting(session);
    if (session.gate) {
      refuse('GATE_REQUIRED', 'A review ends with its verdict.', {
        hint: 'Call submit_verdict, or release_task to leave it to another.',
      });
    }
    const ended = presentSession(tx, closeSession(tx, session, 'completed'));
    const nodeId = session.holdsTask ? session.nodeId : null;
    let cascade: string[] = [];
    if (nodeId !== null) {
      changeTrail(tx, nodeId, ({ workerIds }) => ({
        submission: { summary, links, ...signature(tx) },
        workerIds: distinct([...workerIds, tx.actor.id]),
        blockedReason: null,
        changes: [],
      }));
      tx.emit('task.completed', { nodeId, title: tx.must('node', nodeId).title, sessionId });
      cascade = advanceTo(tx, nodeId, policyOf(tx).gates[0]);
    }
    const next = policyOf(tx).paused ? null : nextTask(tx, {}).task;
    return {
      task: nodeId === null ? null : currentNode(tx, { nodeId }),
      session: ended,
      cascade,
      nextTask: next && presentNode(tx, next),
      impact: impactOn(tx, session.nodeId),
    };
  },
});
