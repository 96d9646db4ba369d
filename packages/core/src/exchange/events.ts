import { z } from 'zod';

export const exchangeEvents = {
  'plan.imported': z
    .object({ format: z.string(), created: z.int(), updated: z.int() })
    .describe('A file was imported.'),
};
