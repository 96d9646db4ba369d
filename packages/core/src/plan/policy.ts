import { z } from 'zod';
import { list, Reference } from '../kernel/fields.ts';
import { limits } from '../kernel/limits.ts';
import type { Look } from '../kernel/look.ts';
import { distinct, patched } from '../kernel/values.ts';
import { refuseStrangers } from '../tenancy/principals.ts';
import { Policy } from './model.ts';

export const LeaseSeconds = z.int().min(1).max(86_400);

export const GateName = z.string().regex(/^[a-z][a-z0-9_-]{0,39}$/, 'must be a lower-case word, such as `qa`');

export const DEFAULT_POLICY: Policy = {
  titleLint: 'error',
  resume: 'manual',
  gates: [],
  maxCorrections: 3,
  independentReview: false,
  answerers: [],
  reviewers: {},
  paused: false,
  leaseSeconds: 1800,
  remindAfterSeconds: 86_400,
  decisionCap: 10,
};

export const PolicyChange = z
  .strictObject({
    ...Policy.shape,
    gates: list(GateName, 10).refine((gates) => distinct(gates).length === gates.length, 'must not name a gate twice'),
    maxCorrections: z.int().min(0).max(100),
    answerers: list(Reference, 50),
    reviewers: z.preprocess(
      (byGate, context) => {
        if (byGate instanceof Object && Object.keys(byGate).length > 50)
          context.addIssue('has more than the limit of 50 gates');
        return byGate;
      },
      z.record(GateName, list(Reference, 50)),
    ),
    leaseSeconds: LeaseSeconds,
    remindAfterSeconds: z
      .int()
      .min(1)
      .max(30 * 86_400),
    decisionCap: z.int().min(0).max(limits.decisionCap),
  })
  .partial();

export function mergePolicy(look: Look, policy: Policy, change: z.output<typeof PolicyChange> = {}): Policy {
  refuseStrangers(look, change.answerers ?? [], 'member');
  refuseStrangers(look, Object.values(change.reviewers ?? {}).flat());
  return patched(policy, change);
}
