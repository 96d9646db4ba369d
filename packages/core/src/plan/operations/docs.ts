import { z } from 'zod';
import { Reference } from '../../kernel/fields.ts';
import type { Look } from '../../kernel/look.ts';
import { query } from '../../kernel/operation.ts';
import { quoted, refuse } from '../../kernel/refusal.ts';
import { Doc } from '../model.ts';

const DocView = Doc.extend({ content: z.string() }).meta({ id: 'Doc' });

function current(look: Look, { docId }: { docId: string }): z.output<typeof DocView> {
  const doc = look.get('doc', docId);
  if (!doc)
    refuse('DOC_NOT_FOUND', `There is no document ${quoted(docId)}.`, { hint: "A node's `docIds` gives their ids." });
  return { ...doc, content: look.must('docText', docId).content };
}

export const getDoc = query({
  name: 'get_doc',
  summary: 'Read a document.',
  route: 'GET /v1/projects/{project}/docs/{docId}',
  allow: { role: 'guest' },
  input: z.strictObject({ docId: Reference }),
  output: DocView,
  rule: current,
});
