import { z } from 'zod';
import { Reference } from '../../kernel/fields.ts';
import { command } from '../../kernel/operation.ts';
import { requireNode } from '../../plan/tree.ts';
import { ImportWarning } from '../backlog.ts';
import { BACKLOG_FORMATS, READERS, recognise } from '../formats.ts';
import { mergeBacklog } from '../merging.ts';

const Format = z.enum([...BACKLOG_FORMATS]);

const Report = z.object({
  format: Format,
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  dependencies: z.int(),
  warnings: z.array(ImportWarning),
});

export const importPlan = command({
  name: 'import_plan',
  summary: 'Import a backlog, all or nothing. Importing it again changes only what changed in the file.',
  route: 'POST /v1/projects/{project}/import',
  allow: { role: 'developer' },
  fileField: 'file',
  input: z.strictObject({
    file: z.string(),
    format: Format.optional().describe('By default it is recognised from the content.'),
    dryRun: z.boolean().default(false).describe('Report what would happen, and write nothing.'),
    parentId: Reference.optional(),
    tag: Reference.optional().describe('Take only this Task Master tag.'),
  }),
  output: Report,
  rule(tx, { file, format = recognise(file), dryRun, parentId, tag }) {
    const top = parentId === undefined ? null : requireNode(tx, parentId);
    const backlog = READERS[format](file, tag);
    const run = (): z.output<typeof Report> => {
      const merged = mergeBacklog(tx, backlog, top);
      const { created, updated } = merged;
      if (created + updated > 0) tx.emit('plan.imported', { format, created, updated });
      return { format, ...merged };
    };
    return dryRun ? tx.rehearse(run) : run();
  },
});
