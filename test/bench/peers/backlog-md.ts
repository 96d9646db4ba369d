import type { Task } from '../backlog.ts';
import { mcpClient, type StartContestant } from './contestant.ts';
import { peerFolder } from './scratch.ts';

const CONFIG = `project_name: "Benchmark"
default_status: "To Do"
statuses: ["To Do", "In Progress", "Done"]
task_prefix: "task"
filesystem_only: true
remote_operations: false
check_active_branches: false
auto_commit: false
`;

function fileOf({ id, title, description, dependencies, isDone }: Task): [string, string] {
  const text = `---
id: TASK-${id}
title: ${title}
status: ${isDone ? 'Done' : 'To Do'}
created_date: '2026-01-01 09:00'
dependencies: [${dependencies.map((each) => `TASK-${each}`)}]
ordinal: ${id * 1000}
---

## Description

<!-- SECTION:DESCRIPTION:BEGIN -->
${description}
<!-- SECTION:DESCRIPTION:END -->
`;
  return [`backlog/tasks/task-${id} - ${title.replaceAll(' ', '-')}.md`, text];
}

function idsIn(reply: string): number[] {
  return [...reply.matchAll(/TASK-(\d+)/g)].map(([, id]) => Number(id));
}

export const startBacklogMd: StartContestant = async (tasks) => {
  const folder = peerFolder({ 'backlog/config.yml': CONFIG, ...Object.fromEntries(tasks.map(fileOf)) });
  const { client, call } = mcpClient();
  await client.connect(folder.serve('backlog', ['mcp', 'start']));
  return {
    next: async () => idsIn(await call('task_list', { status: 'To Do', ready: true, limit: 1 }))[0],
    read: (id) => call('task_view', { id: `TASK-${id}` }),
    async setStarted(id, isStarted) {
      const reply = await call('task_edit', { id: `TASK-${id}`, status: isStarted ? 'In Progress' : 'To Do' });
      return /^Status:.*In Progress/m.test(reply);
    },
    search: async (query) => idsIn(await call('task_search', { query, limit: 10 })),
    [Symbol.asyncDispose]: () => client.close().finally(folder.remove),
  };
};
