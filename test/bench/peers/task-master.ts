import { mcpClient, type StartContestant } from './contestant.ts';
import { peerFolder } from './scratch.ts';

export const startTaskMaster: StartContestant = async (backlog) => {
  const tasks = backlog.map(({ isDone, ...task }) => ({
    ...task,
    status: isDone ? 'done' : 'pending',
    priority: 'medium',
    subtasks: [],
  }));
  const folder = peerFolder({
    // It looks for its settings beside the nearest package.json.
    'package.json': '{}',
    '.taskmaster/config.json': JSON.stringify({ global: { anonymousTelemetry: false } }),
    '.taskmaster/tasks/tasks.json': JSON.stringify({ master: { tasks, metadata: {} } }),
  });
  const { client, call } = mcpClient();
  const stop = () => client.close().finally(folder.remove);

  // Its notice that telemetry is off is a line that is not JSON, of which the parser's error quotes the start.
  let isTelemetryOff = false;
  client.onerror = ({ message }) => {
    isTelemetryOff ||= message.includes('✓ Anonymou');
  };
  await client.connect(folder.serve('task-master-ai', [], { TASKMASTER_SKIP_AUTO_UPDATE: '1' }));
  if (!isTelemetryOff) {
    await stop();
    throw new Error('Task Master did not say that its telemetry is off, so it was stopped before any call.');
  }

  const dataOf = async (name: string, sent: object) =>
    JSON.parse(await call(name, { projectRoot: folder.path, ...sent })).data;
  return {
    next: async () => Number((await dataOf('next_task', {})).nextTask.id),
    read: async (id) => (await dataOf('get_task', { id: String(id) })).description,
    async setStarted(id, isStarted) {
      const { tasks } = await dataOf('set_task_status', {
        id: String(id),
        status: isStarted ? 'in-progress' : 'pending',
      });
      return tasks[0].newStatus === 'in-progress';
    },
    [Symbol.asyncDispose]: stop,
  };
};
