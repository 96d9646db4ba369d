import { z } from 'zod';

const task = z.object({ nodeId: z.string(), title: z.string() });
const session = z.object({ sessionId: z.string(), principalId: z.string(), nodeId: z.string().nullable() });

export const workEvents = {
  'task.claimed': task
    .extend({ sessionId: z.string(), gate: z.string().nullable() })
    .describe('A session took a task, to build it or, at `gate`, to review it.'),
  'task.completed': task.extend({ sessionId: z.string() }).describe('The work was handed in.'),
  'task.done': task
    .extend({ cascade: z.array(z.string()) })
    .describe('The task is past its last gate. `cascade` names the ancestors that became done.'),
  'gate.changed': task
    .extend({ gate: z.string(), state: z.string(), questionId: z.string().nullable() })
    .describe('A task is `awaiting` a gate or `parked` there, or left it as `approved` or `changes_requested`.'),
  'task.blocked': task.extend({ reason: z.string() }).describe('A task waits for a person to unblock it.'),
  'task.unblocked': task.describe('A person returned a blocked task to todo.'),
  'session.started': session.describe('A run that holds no task began.'),
  'session.noted': session.extend({ note: z.string() }).describe('A session left a note on its progress.'),
  'session.released': session.extend({ note: z.string().nullable() }).describe('A session gave its task back.'),
  'session.waiting': session.extend({ questionId: z.string().nullable() }).describe('A session paused for a person.'),
  'session.resumed': session.extend({ resumeId: z.string() }).describe('A session was told to go on.'),
  'session.expired': session.describe("A session's lease ran out."),
  'session.cancelled': session.describe('A session was ended from outside.'),
};
