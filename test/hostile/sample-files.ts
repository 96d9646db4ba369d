import fc from 'fast-check';
import type { BacklogFormat } from '../../packages/core/src/exchange/formats.ts';
import { damagedJson, damagedText } from './damage.ts';
import { toJson } from './odd-values.ts';

const TASK_MASTER = {
  master: {
    metadata: { description: 'The garden' },
    tasks: [
      { id: 1, title: 'Beds', status: 'done', priority: 'high', details: 'Raised.', dependencies: [] },
      {
        id: 2,
        title: 'Paths',
        dependencies: [1],
        subtasks: [
          { id: 1, title: 'Gravel' },
          { id: 2, title: 'Edges', dependencies: [1] },
        ],
      },
    ],
  },
  winter: { tasks: [{ id: 1, title: 'Mulch', description: 'Leaves.', status: 'deferred' }] },
};

const BEADS = [
  { id: 'g-1', title: 'Beds', status: 'open', priority: 1, issue_type: 'epic', labels: ['soil'] },
  { id: 'g-1.1', title: 'Frames', description: 'Oak.', status: 'closed' },
  { id: 'g-2', title: 'Paths', dependencies: [{ depends_on_id: 'g-1', type: 'blocks' }] },
  { id: 'g-3', title: 'Gravel', dependencies: [{ depends_on_id: 'g-2', type: 'parent-child' }] },
];

const TASK_FILE =
  '---\nid: task-2\ntitle: Paths\nstatus: To Do\nlabels: [stone]\ndependencies:\n  - task-1\n---\n\n## Description\n\nWide.';
const folderWith = (text: string) => ({
  backlogmd: [
    { path: 'completed/task-1 - Beds.md', text: '---\nid: task-1\ntitle: Beds\n---\n' },
    { path: 'tasks/task-2 - Paths.md', text },
    { path: 'tasks/task-2.1 - Gravel.md', text: '---\nid: task-2.1\ntitle: Gravel\nparent_task_id: task-2\n---\n' },
  ],
});

const MARKDOWN =
  '---\nowner: all\n---\n# Garden\n\nFor all.\n\n## Beds\n- [x] Frames\n  1. Oak\n\n     Planed.\n- [ ] Soil\n\n```\n# code\n```\nPaths\n=====\n';
const CSV =
  'Garden\nID,Title,Status,Parent,Depends on,Labels,Description,Size\n1,Beds,Done,,,"soil, oak",,3\n2,Paths,Open,,1,,"Wide,\n""dry""",5\n3,Gravel,,2,,,,\n';

export const asLines = (items: unknown[]) => items.map(toJson).join('\n');

/** A sound file of each format, and ways to damage it. */
export const SAMPLES: Record<BacklogFormat, { sound: string; damaged: fc.Arbitrary<string | Buffer> }> = {
  taskmaster: {
    sound: toJson(TASK_MASTER),
    damaged: fc.oneof(damagedText(toJson(TASK_MASTER)), damagedJson(TASK_MASTER).chain(damagedJson).map(toJson)),
  },
  beads: {
    sound: asLines(BEADS),
    damaged: fc.oneof(damagedText(asLines(BEADS)), damagedJson(BEADS).chain(damagedJson).map(asLines)),
  },
  backlogmd: {
    sound: toJson(folderWith(TASK_FILE)),
    damaged: fc
      .oneof(damagedText(TASK_FILE).map(String).map(folderWith), damagedJson(folderWith(TASK_FILE)))
      .map(toJson),
  },
  markdown: { sound: MARKDOWN, damaged: damagedText(MARKDOWN) },
  csv: { sound: CSV, damaged: damagedText(CSV) },
};
