import { z } from 'zod';
import { quoted } from '../kernel/refusal.ts';
import { type Backlog, refuseFile, type WorkItem } from './backlog.ts';
import { readJson } from './json.ts';
import { idGiver, readPriority, readStatus } from './vocabulary.ts';

const Fields = z.record(z.string(), z.unknown());
type Fields = z.output<typeof Fields>;
const Tag = z.looseObject({ tasks: z.array(z.unknown()) });

/** Read into fields of their own, or the tool's bookkeeping. Every other field is text, and none is lost. */
const NOT_TEXT = new Set(
  'id title description status priority dependencies subtasks parentId parentTaskId createdAt updatedAt recommendedSubtasks'.split(
    ' ',
  ),
);

function textOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (Array.isArray(value)) return value.map((each) => `- ${textOf(each)}`).join('\n');
  return (typeof value === 'object' ? JSON.stringify(value) : String(value)).trim();
}

function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return typeof value === 'string' || typeof value === 'number'
    ? String(value)
        .split(',')
        .filter((each) => each.trim())
    : [];
}

/** `testStrategy` becomes "Test strategy". */
function headingOf(field: string): string {
  const words = field.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function descriptionOf(record: Fields): string {
  const sections = Object.entries(record)
    .filter(([field, value]) => !NOT_TEXT.has(field) && textOf(value) !== '')
    .map(([field, value]) => `## ${headingOf(field)}\n\n${textOf(value)}`);
  return [textOf(record.description), ...sections].filter(Boolean).join('\n\n');
}

function tagsOf(file: unknown): Map<string, unknown[]> {
  const plain = Tag.safeParse(Array.isArray(file) ? { tasks: file } : file).data;
  const tagged = Object.entries(Fields.safeParse(file).data ?? {}).flatMap(([name, value]) => {
    const tag = Tag.safeParse(value).data;
    return tag ? [[name, tag.tasks] as const] : [];
  });
  // A file that Task Master half migrated has both layouts.
  const tags = new Map(tagged);
  if (plain) tags.set('master', [...plain.tasks, ...(tags.get('master') ?? [])]);
  if (tags.size === 0)
    refuseFile('This JSON has no list of `tasks`, at its top or under a tag.', "Send Task Master's tasks.json.");
  return tags;
}

class TagReader {
  readonly #giveId: (wanted: string) => string;

  constructor(
    private readonly tag: string,
    private readonly backlog: Backlog,
  ) {
    this.#giveId = idGiver(backlog.warnings);
  }

  /** `parent.id` is as the file spells it, without the tag. */
  read(values: unknown[], top: string | null, parent?: { id: string; item: WorkItem }): void {
    const records = values.flatMap((value, place) => this.#recordOf(value, place, parent?.id));
    const siblings = new Set(records.map(({ id }) => id));
    for (const { id, record } of records) {
      const externalId = this.#giveId(`${this.tag}:${id}`);
      const uniqueId = externalId.slice(this.tag.length + 1);
      // Among a subtask's dependencies, a bare id is its sibling if there is one, and otherwise a task.
      const resolve = (target: string): string =>
        parent && siblings.has(`${parent.id}.${target}`) ? `${parent.id}.${target}` : target;
      const item: WorkItem = {
        externalId,
        parent: parent?.item.externalId ?? top,
        title: textOf(record.title),
        description: descriptionOf(record),
        ...readStatus(textOf(record.status), externalId, this.backlog.warnings),
        priority: readPriority(textOf(record.priority)) ?? parent?.item.priority ?? 'P2',
        dependsOn: listOf(record.dependencies).map((target) => `${this.tag}:${resolve(textOf(target))}`),
      };
      this.backlog.items.push(item);
      if (Array.isArray(record.subtasks)) this.read(record.subtasks, top, { id: uniqueId, item });
    }
  }

  #recordOf(value: unknown, place: number, parentId: string | undefined): { id: string; record: Fields }[] {
    const record = typeof value === 'string' && value.trim() ? { title: value } : Fields.safeParse(value).data;
    if (!record) {
      const message = `Entry ${place + 1} of ${quoted(parentId ?? this.tag)} is not a task, and was skipped.`;
      this.backlog.warnings.push({ code: 'SKIPPED', message });
      return [];
    }
    const own = textOf(record.id) || String(place + 1);
    return [{ id: parentId === undefined || own.startsWith(`${parentId}.`) ? own : `${parentId}.${own}`, record }];
  }
}

export function isTaskMaster(text: string): boolean {
  return /^\s*[[{]/.test(text);
}

export function readTaskMaster(text: string, onlyTag: string | undefined): Backlog {
  const tags = tagsOf(readJson(text));
  if (onlyTag !== undefined && !tags.has(onlyTag)) {
    refuseFile(
      `The file has no tag ${quoted(onlyTag)}.`,
      `Its tags are: ${[...tags.keys()].slice(0, 50).map(quoted).join(', ')}.`,
    );
  }
  const chosen = [...tags].filter(([tag, tasks]) => (onlyTag === undefined ? tasks.length > 0 : tag === onlyTag));
  const backlog: Backlog = { items: [], warnings: [] };
  for (const [tag, tasks] of chosen) {
    const top = chosen.length > 1 ? `${tag}:` : null;
    if (top) {
      backlog.items.push({
        externalId: top,
        parent: null,
        title: tag,
        description: '',
        status: 'todo',
        priority: 'P2',
        labels: [],
        dependsOn: [],
        isGroup: true,
      });
    }
    new TagReader(tag, backlog).read(tasks, top);
  }
  return backlog;
}
