import { z } from 'zod';
import { ActorRef, entityFields, Timestamp } from '../kernel/fields.ts';

export const Affects = z.object({ nodes: z.array(z.string()), requirements: z.array(z.string()) });
export type Affects = z.output<typeof Affects>;

export const DecisionStatus = z.enum(['pending', 'decided', 'dismissed', 'superseded']);

export const Decision = z
  .object({
    ...entityFields,
    status: DecisionStatus,
    title: z.string(),
    choice: z.string(),
    rationale: z.string().nullable(),
    options: z.array(z.object({ id: z.string(), label: z.string(), chosen: z.boolean() })),
    affects: Affects,
    questionId: z.string().nullable(),
    replyId: z.string().nullable(),
    decidedBy: ActorRef.nullable(),
    relayedBy: ActorRef.nullable().describe('The agent that recorded what `decidedBy` told it.'),
    decidedAt: Timestamp.nullable(),
    supersedes: z.string().nullable(),
    supersededBy: z.string().nullable(),
    edits: z.array(
      z.object({
        requirementId: z.string().optional(),
        nodeId: z.string().optional(),
        state: z.enum(['applied', 'skipped']),
      }),
    ),
  })
  .meta({ id: 'Decision' });
export type Decision = z.output<typeof Decision>;
