import { z } from 'zod';
import type { Look } from '../kernel/look.ts';
import type { Node } from '../plan/model.ts';
import { policyOf } from '../plan/project.ts';
import { releasesOf } from '../plan/releases.ts';
import { ancestorsOf, childIds, isTask, releaseOf } from '../plan/tree.ts';
import { barToJudging, tasksAwaiting } from './gates.ts';
import { holderOf } from './sessions.ts';
import { needTrails } from './trail.ts';

export const Waiting = z
  .object({
    dependencies: z.int(),
    claimed: z.int(),
    questions: z.int(),
    gates: z.int(),
    blocked: z.int(),
    draft: z.int(),
    assigned: z.int(),
    unbuilt: z.int().describe('For a reviewer: ready to be built, and so not yet at any gate.'),
  })
  .describe('The unfinished tasks, counted by what each waits on.');
type Waiting = z.output<typeof Waiting>;

/** Why a task cannot be taken now, and the node or the principal that is the cause. */
export interface Obstacle {
  kind: Exclude<keyof Waiting, 'unbuilt'> | 'done' | 'parent';
  cause: string;
}

/** What in this node keeps it, and all below it, from starting. */
function barrierIn(look: Look, { id, status, dependsOn }: Node): Obstacle | null {
  if (status === 'draft' || status === 'blocked' || status === 'done') return { kind: status, cause: id };
  const unfinished = dependsOn.find((each) => look.must('node', each).status !== 'done');
  return unfinished === undefined ? null : { kind: 'dependencies', cause: unfinished };
}

/** The one rule of readiness. `above` is the first barrier among the task's ancestors. */
function obstacleTo(look: Look, task: Node, above: Obstacle | null): Obstacle | null {
  const holder = holderOf(look, task.id);
  if (holder) return { kind: holder.state === 'waiting' ? 'questions' : 'claimed', cause: holder.principalId };
  if (task.gate) return { kind: task.gate.state === 'parked' ? 'questions' : 'gates', cause: task.gate.name };
  const isOthers = task.assignee !== null && task.assignee !== look.actor.id;
  return above ?? barrierIn(look, task) ?? (isOthers ? { kind: 'assigned', cause: task.assignee ?? '' } : null);
}

function barrierAmong(look: Look, ancestors: readonly Node[]): Obstacle | null {
  const barriers = ancestors.map((node) => barrierIn(look, node));
  return barriers.find((barrier) => barrier?.kind === 'done') ?? barriers.find((barrier) => barrier !== null) ?? null;
}

export function obstacleOf(look: Look, node: Node): Obstacle | null {
  if (!isTask(look, node)) return { kind: 'parent', cause: node.id };
  return obstacleTo(look, node, barrierAmong(look, ancestorsOf(look, node)));
}

export function isReviewable(look: Look, task: Node, gate: string): boolean {
  return (
    task.gate?.name === gate &&
    task.gate.state === 'awaiting' &&
    !holderOf(look, task.id) &&
    !barToJudging(look, gate, task)
  );
}

export interface Scope {
  release?: string | undefined;
  /** The node itself counts, if it is a task. */
  under?: Node | undefined;
  /** Asks for tasks to review at this gate, in place of tasks to build. */
  gate?: string | undefined;
}

/** The first task by release, priority and WBS order, in one pass. `waiting` is whole only if there is none. */
export function nextTask(look: Look, { release, under, gate }: Scope): { task: Node | null; waiting: Waiting } {
  const releases = new Map<string | null, number>(releasesOf(look).map(({ id }, place) => [id, place]));
  const waiting: Waiting = {
    dependencies: 0,
    claimed: 0,
    questions: 0,
    gates: 0,
    blocked: 0,
    draft: 0,
    assigned: 0,
    unbuilt: 0,
  };
  let best: Node | null = null;
  let bestOrder = Number.POSITIVE_INFINITY;

  function visit(node: Node, above: Obstacle | null, inherited: string | null): void {
    // A task at a gate is still to be reviewed, whatever has been set above it.
    if (node.status === 'done' && (gate === undefined || isTask(look, node))) return;
    const worked = node.release ?? inherited;
    const children = childIds(look, node.id);
    if (children.length > 0) {
      const barrier = above ?? barrierIn(look, node);
      for (const id of children) visit(look.must('node', id), barrier, worked);
      return;
    }
    const order = (releases.get(worked) ?? releases.size) * 10 + Number(node.priority[1]);
    if (order >= bestOrder || (release !== undefined && worked !== release)) return;
    const obstacle = obstacleTo(look, node, above);
    if (gate === undefined ? !obstacle : isReviewable(look, node, gate)) [best, bestOrder] = [node, order];
    else if (!obstacle) waiting.unbuilt++;
    else if (obstacle.kind !== 'done' && obstacle.kind !== 'parent') waiting[obstacle.kind]++;
  }

  if (gate !== undefined && policyOf(look).independentReview) needTrails(look, look.find(tasksAwaiting, gate));
  if (under) visit(under, barrierAmong(look, ancestorsOf(look, under)), releaseOf(look, under));
  else for (const id of childIds(look, null)) visit(look.must('node', id), null, null);
  return { task: best, waiting };
}
