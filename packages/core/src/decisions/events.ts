import { z } from 'zod';

export const decisionEvents = {
  'decision.recorded': z
    .object({
      decisionId: z.string(),
      title: z.string(),
      questionId: z.string().nullable(),
      supersedes: z.string().nullable(),
    })
    .describe('A decision was made, by an answer or directly.'),
};
