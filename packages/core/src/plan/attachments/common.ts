import { z } from 'zod';
import { list, Reference } from '../../kernel/fields.ts';
import { limits } from '../../kernel/limits.ts';
import type { Look } from '../../kernel/look.ts';
import { byId, type Page, type PageRequest, pageFields, paginate } from '../../kernel/page.ts';
import type { Reader } from '../../kernel/reader.ts';
import { patched } from '../../kernel/values.ts';
import type { Doc } from '../model.ts';
import { requireNodeIds } from '../references.ts';

export const NodeIds = list(Reference, limits.references).describe('All the nodes that it is attached to.');

export const AttachmentFilter = z.strictObject({
  nodeId: Reference.optional().describe('Only those attached to this node.'),
  ...pageFields,
});

interface Patch {
  title?: string | undefined;
  nodeIds?: string[] | null | undefined;
}

/** Applies the fields that documents and diagrams share. */
export function patchAttachment<T extends Doc>(reader: Reader, attachment: T, { title, nodeIds }: Patch): T {
  const ids = nodeIds === undefined ? undefined : requireNodeIds(reader, nodeIds ?? []);
  return { ...attachment, ...patched<Doc>(attachment, { title, nodeIds: ids }) };
}

const TEXTS_PER_FETCH = 25;

/** A page may end after three long texts, so texts are fetched a few at a time as it fills, not all at once. */
export function paginateWithTexts<T extends Doc, Item>(
  look: Look,
  page: PageRequest,
  { items, textKind, present }: { items: T[]; textKind: 'docText' | 'diagramText'; present(item: T): Item },
): Page<Item> {
  let ids: string[] = [];
  return paginate(look, page, {
    items,
    keyOf: byId,
    load(candidates) {
      ids = candidates.map(byId);
    },
    present(item) {
      const place = ids.indexOf(item.id);
      if (place % TEXTS_PER_FETCH === 0) look.need(textKind, ids.slice(place, place + TEXTS_PER_FETCH));
      return present(item);
    },
  });
}
