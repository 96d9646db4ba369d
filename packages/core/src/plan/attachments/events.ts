import { z } from 'zod';

const doc = z.object({ docId: z.string(), title: z.string() });
const diagram = z.object({ diagramId: z.string(), title: z.string() });

export const attachmentEvents = {
  'doc.created': doc.describe('A document was added.'),
  'doc.updated': doc.describe("A document's title, content or nodes changed."),
  'doc.deleted': doc.describe('A document was deleted.'),
  'diagram.created': diagram.describe('A diagram was added.'),
  'diagram.updated': diagram.describe("A diagram's title, source or nodes changed."),
  'diagram.deleted': diagram.describe('A diagram was deleted.'),
};
