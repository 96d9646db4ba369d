import { z } from 'zod';
import { Reference } from '../../kernel/fields.ts';
import { query } from '../../kernel/operation.ts';
import { bySource, sourceField } from '../../kernel/view-choice.ts';
import { requireNode } from '../../plan/tree.ts';
import { DevContext, devContext } from '../context.ts';

export const getDevContext = query({
  name: 'get_dev_context',
  summary: 'Read all that bears on a task: its ancestors, requirements, decisions, and what earlier runs left.',
  route: 'GET /v1/projects/{project}/nodes/{nodeId}/dev-context',
  allow: { role: 'guest' },
  input: z.strictObject({ nodeId: Reference, ...sourceField }),
  output: DevContext,
  fromViews: bySource,
  rule: (look, { nodeId }) => devContext(look, requireNode(look, nodeId)),
});
