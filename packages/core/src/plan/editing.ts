import type { Tx } from '../kernel/tx.ts';
import { changedFields, patched, sameText } from '../kernel/values.ts';
import { closeContextRequests } from '../questions/closing.ts';
import { guardStatus, rollUp } from '../work/status.ts';
import type { Node } from './model.ts';
import { type NodeFields, plainFields } from './node-fields.ts';
import { descriptionOf, putDescribed } from './node-view.ts';
import { References } from './references.ts';
import { checkTitles } from './titles/check.ts';

/** Applies a caller's fields to a node and names those that changed. If `dependsOn` is one, check for cycles next. */
export function editNode(tx: Tx, before: Node, fields: NodeFields): string[] {
  if (fields.title && !sameText(fields.title, before.title)) checkTitles(tx, [{ path: 'title', title: fields.title }]);
  const references = new References(tx);
  const after = patched(before, {
    ...plainFields(tx, fields),
    dependsOn: fields.dependsOn === undefined ? undefined : references.nodes(fields.dependsOn ?? []),
    requires: fields.requires === undefined ? undefined : references.requirements(fields.requires ?? []),
    ...(fields.status && guardStatus(tx, before, fields.status)),
  });
  references.refuseUnresolved('`dependsOn` takes node ids, and `requires` requirement ids.');

  const description = fields.description === undefined ? undefined : (fields.description ?? '');
  const isRedescribed = description !== undefined && description !== descriptionOf(tx, before);
  const changed = [...changedFields(before, after), ...(isRedescribed ? ['description'] : [])];
  if (isRedescribed) {
    putDescribed(tx, after, description);
    closeContextRequests(tx, before.id);
  } else if (changed.length > 0) {
    tx.put('node', after);
  }
  if (after.status !== before.status) rollUp(tx, before.parentId);
  return changed;
}
