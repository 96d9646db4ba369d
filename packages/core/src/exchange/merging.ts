import { limits } from '../kernel/limits.ts';
import type { Index } from '../kernel/reader.ts';
import type { Tx } from '../kernel/tx.ts';
import { counted, distinct } from '../kernel/values.ts';
import { addDoc, docsByNode } from '../plan/attachments.ts';
import type { Node } from '../plan/model.ts';
import { needDescriptions, putDescribed } from '../plan/node-view.ts';
import { nodeMaker } from '../plan/planting.ts';
import { projectOf } from '../plan/project.ts';
import { violationsOf } from '../plan/title-check.ts';
import { levelOf } from '../plan/tree.ts';
import { bury } from '../recall/epitaphs.ts';
import { holderOf } from '../work/sessions.ts';
import { guardNewChildren, guardStatus, rollUpChildren } from '../work/status.ts';
import type { Backlog, ImportWarning } from './backlog.ts';
import { breakCycles, resolveEdges } from './edges.ts';
import { type FittedItem, fit } from './fitting.ts';

const nodesByExternalId: Index<'node'> = {
  kind: 'node',
  keys: ({ externalId }) => (externalId === null ? [] : [externalId]),
};

/** In the order in which a node keeps their digests. */
const FIELDS = ['title', 'description', 'status', 'priority', 'labels', 'dependsOn'] as const;
type Field = (typeof FIELDS)[number];
const OVERFLOW_TITLE = 'Imported text, continued';

export interface Merged {
  created: number;
  updated: number;
  unchanged: number;
  dependencies: number;
  warnings: ImportWarning[];
}

interface Entry {
  item: FittedItem;
  /** The node that an earlier import made of it. */
  known: Node | undefined;
  digests: string;
  /** What changed in the file since then, so that an old snapshot undoes no live work. */
  changed: Field[];
}

class Merge {
  readonly #made = new Set<string>();

  constructor(
    private readonly tx: Tx,
    private readonly top: Node | null,
    private readonly warnings: ImportWarning[],
  ) {}

  find(externalId: string): Node | undefined {
    return this.tx.find(nodesByExternalId, externalId)[0];
  }

  entryOf(item: FittedItem): Entry {
    const known = this.find(item.externalId);
    const content = (field: Field): unknown =>
      field === 'description' ? [item.description, item.overflow] : item[field];
    const digests = FIELDS.map((field) => this.tx.environment.hash(JSON.stringify(content(field))).slice(0, 7));
    const before = known?.imported?.split('.') ?? [];
    return {
      item,
      known,
      digests: digests.join('.'),
      changed: FIELDS.filter((_, place) => before[place] !== digests[place]),
    };
  }

  /** Where a new item goes. Levels are added for it; past the last that there can be, it goes beside its parent. */
  parentFor({ externalId, parent: parentId }: FittedItem): Node | null {
    const { tx } = this;
    let parent = (parentId === null ? undefined : this.find(parentId)) ?? this.top;
    if (parent?.parentId && levelOf(tx, parent) >= limits.levels) {
      this.warnings.push({
        code: 'TOO_DEEP',
        externalId,
        message: `It is deeper than ${limits.levels} levels, and was put beside its parent.`,
      });
      parent = tx.must('node', parent.parentId);
    }
    const project = projectOf(tx);
    if (levelOf(tx, parent) >= project.levels.length) {
      const name = `level-${project.levels.length + 1}`;
      tx.put('project', { ...project, levels: [...project.levels, name] });
      this.warnings.push({
        code: 'LEVEL_ADDED',
        message: `The file is deeper than the project, so the level "${name}" was added.`,
      });
    }
    if (parent && !this.#made.has(parent.id)) guardNewChildren(tx, parent);
    return parent;
  }

  write(node: Node, { item, known, digests, changed }: Entry): void {
    if (!known) this.#made.add(node.id);
    const { tx } = this;
    const next: Node = { ...node, externalId: item.externalId, imported: digests };
    if (changed.includes('title')) next.title = item.title;
    if (changed.includes('priority')) next.priority = item.priority;
    if (changed.includes('labels'))
      next.labels = distinct([...node.labels.filter((label) => label !== 'cancelled'), ...item.labels]);
    if (changed.includes('status') && item.status !== node.status) {
      if (node.gate || holderOf(tx, node.id)) {
        this.warnings.push({
          code: 'STATUS_KEPT',
          externalId: item.externalId,
          message: 'It is held or at a gate, so its status was left alone.',
        });
      } else Object.assign(next, guardStatus(tx, node, item.status));
    }
    if (!changed.includes('description')) {
      tx.put('node', next);
      return;
    }
    putDescribed(tx, next, item.description);
    for (const { id } of tx.find(docsByNode, node.id).filter(({ title }) => title.startsWith(OVERFLOW_TITLE))) {
      bury(tx, 'doc', id);
      tx.delete('docText', id);
    }
    for (const [place, content] of item.overflow.entries())
      addDoc(tx, `${OVERFLOW_TITLE} (${place + 1})`, content, [node.id]);
  }

  link(entries: readonly Entry[]): void {
    const added = new Map<string, string[]>();
    const { tx } = this;
    for (const { item } of entries.filter(({ changed }) => changed.includes('dependsOn'))) {
      const node = this.find(item.externalId);
      const fromFile = resolveEdges(item, (externalId) => this.find(externalId)?.id, this.warnings);
      if (!node || node.dependsOn.length + fromFile.length === 0) continue;
      // An edge to a node that was made here is not the file's to take away.
      const own = node.dependsOn.filter((id) => tx.must('node', id).externalId === null);
      tx.put('node', { ...node, dependsOn: [...own, ...fromFile].slice(0, limits.dependencies) });
      added.set(
        node.id,
        fromFile.filter((id) => !node.dependsOn.includes(id)),
      );
    }
    breakCycles(tx, added, this.warnings);
  }

  edgesKept({ item }: Entry): number {
    const kept = new Set(this.find(item.externalId)?.dependsOn);
    return distinct(item.dependsOn).filter((target) => kept.has(this.find(target)?.id ?? '')).length;
  }
}

function withoutExcess(warnings: ImportWarning[], most = 1000): ImportWarning[] {
  if (warnings.length <= most) return warnings;
  return [
    ...warnings.slice(0, most),
    { code: 'MORE_WARNINGS', message: `${counted(warnings.length - most, 'more warning')} are not listed.` },
  ];
}

/** Brings a backlog into the plan. Statuses are the file's own, with no roll-up among its records. */
export function mergeBacklog(tx: Tx, { items, warnings: fromReading }: Backlog, top: Node | null): Merged {
  const warnings = [...fromReading];
  const merge = new Merge(tx, top, warnings);
  const nextNode = nodeMaker(tx, items.filter(({ externalId }) => !merge.find(externalId)).length);
  const entries = items.map((item) => merge.entryOf(fit(item, warnings)));
  const touched = entries.filter(({ changed }) => changed.length > 0);
  needDescriptions(
    tx,
    touched.flatMap(({ known }) => known ?? []),
  );

  for (const entry of touched) {
    const current = entry.known && tx.must('node', entry.known.id);
    merge.write(current ?? nextNode(entry.item.title, merge.parentFor(entry.item)), entry);
  }
  merge.link(touched);
  const titles = touched
    .filter(({ item, changed }) => !item.isGroup && changed.includes('title'))
    .map(({ item }) => ({ path: item.externalId, title: item.title }));
  const offenders = new Set(violationsOf(tx, titles).map(({ path }) => path)).size;
  if (offenders > 0)
    warnings.unshift({
      code: 'TITLE_LINT',
      message: `Titles that the linter would refuse were kept: ${offenders}. validate_project names them.`,
    });
  if (touched.length > 0) {
    for (const { item } of entries.filter((entry) => entry.item.isGroup))
      rollUpChildren(tx, merge.find(item.externalId)?.id ?? null, { alone: true });
    rollUpChildren(tx, top?.id ?? null);
  }

  const records = entries.filter(({ item }) => !item.isGroup);
  const created = records.filter(({ known }) => !known).length;
  const unchanged = records.filter(({ changed }) => changed.length === 0).length;
  const dependencies = records.reduce((count, entry) => count + merge.edgesKept(entry), 0);
  return {
    created,
    updated: records.length - created - unchanged,
    unchanged,
    dependencies,
    warnings: withoutExcess(warnings),
  };
}
