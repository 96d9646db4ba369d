import { z } from 'zod';
import { GroundChange } from '../impact/model.ts';
import { Audience } from '../kernel/audience.ts';
import { ActorRef, entityFields, Timestamp } from '../kernel/fields.ts';

export const Assumption = z
  .object({ questionId: z.string(), question: z.string(), assumed: z.string() })
  .meta({ id: 'Assumption' });
export type Assumption = z.output<typeof Assumption>;

/** How one of a session's questions stood at the moment that the session was resumed. */
export const Thread = z.object({
  questionId: z.string(),
  kind: z.enum(['question', 'context', 'approval']),
  question: z.string(),
  isAnswered: z.boolean(),
  chosen: z.array(z.string()),
  text: z.string().nullable(),
  replies: z.array(z.object({ by: ActorRef, text: z.string() })),
  assumed: z.string().nullable(),
  audience: Audience.nullable(),
});
export type Thread = z.output<typeof Thread>;

export const LIVE_STATES = ['running', 'waiting', 'resuming'] as const;
export const SessionState = z.enum([...LIVE_STATES, 'completed', 'released', 'expired', 'cancelled']);
export type SessionState = z.output<typeof SessionState>;

export const Session = z.object({
  ...entityFields,
  principalId: z.string(),
  nodeId: z.string().nullable(),
  /** False for a run, such as planning, that is about a node without holding it. */
  holdsTask: z.boolean(),
  /** The gate at which it reviews its task, if that is what it does. */
  gate: z.string().nullable(),
  goal: z.string(),
  state: SessionState,
  leaseSeconds: z.int(),
  /** Null while it waits for a person, and once it has ended. */
  leaseExpiresAt: Timestamp.nullable(),
  assumptions: z.array(Assumption),
  /** Its questions whose outcome it has not been told. */
  questionIds: z.array(z.string()),
  /** Those of them that this pause is for. */
  waitingOn: z.array(z.string()),
  resume: z.object({ id: z.string(), threads: z.array(Thread) }).nullable(),
  startedAt: Timestamp,
  endedAt: Timestamp.nullable(),
});
export type Session = z.output<typeof Session>;

const signed = { by: ActorRef, at: Timestamp };
const Note = z.object({ text: z.string(), ...signed });
export type Note = z.output<typeof Note>;
export const VerdictKind = z.enum(['approved', 'changes_requested', 'needs_user_decision']);
const Verdict = z.object({
  gate: z.string(),
  verdict: VerdictKind,
  summary: z.string(),
  items: z.array(z.string()),
  ...signed,
});
const Submission = z.object({ summary: z.string(), links: z.array(z.string()), ...signed });

/** What runs leave on a task for whoever takes it next, under the task's id. */
export const Trail = z.object({
  ...entityFields,
  notes: z.array(Note),
  omittedNotes: z.int(),
  /** False while all of this was left by planning, before any work on the task. */
  showsWork: z.boolean(),
  assumptions: z.array(Assumption),
  submission: Submission.nullable(),
  /** All who have handed it in, who may not judge it where review is independent. */
  workerIds: z.array(z.string()),
  corrections: z.array(z.object({ gate: z.string(), count: z.int() })),
  lastVerdict: Verdict.nullable(),
  blockedReason: z.string().nullable(),
  guidance: Note.nullable(),
  changes: z.array(GroundChange).describe('What changed under it, if it was reopened as stale.'),
});
export type Trail = z.output<typeof Trail>;
