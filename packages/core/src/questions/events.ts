import { z } from 'zod';

const question = z.object({ questionId: z.string(), text: z.string() });

export const questionEvents = {
  'question.asked': question
    .extend({ options: z.array(z.string()), sessionId: z.string().nullable(), nodeId: z.string().nullable() })
    .describe('A question was asked.'),
  'question.replied': question
    .extend({ replyId: z.string() })
    .describe('Someone added to its thread, and it is still open.'),
  'question.withdrawn': question.describe('A question is no longer asked.'),
  'question.answered': question.extend({ decisionId: z.string().nullable() }).describe('A question was answered.'),
};
