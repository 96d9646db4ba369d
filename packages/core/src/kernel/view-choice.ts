import { z } from 'zod';

export const sourceField = {
  source: z
    .enum(['view', 'live'])
    .optional()
    .describe('`view` reads the stored view whenever it is current; `live` never does.'),
};

export const AnsweredFrom = z.enum(['view', 'live']).describe('Where this came from. The rest is the same either way.');

/** The `fromViews` of a query that takes `source`. */
export function bySource({ source }: { source?: 'view' | 'live' | undefined }): 'always' | 'when-cold' | undefined {
  if (source === undefined) return 'when-cold';
  return source === 'view' ? 'always' : undefined;
}
