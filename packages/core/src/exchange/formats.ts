import { type Backlog, refuseFile } from './backlog.ts';
import { isTaskMaster, readTaskMaster } from './taskmaster.ts';

export const BACKLOG_FORMATS = ['taskmaster'] as const;
export type BacklogFormat = (typeof BACKLOG_FORMATS)[number];

export const READERS: Record<BacklogFormat, (file: string, tag: string | undefined) => Backlog> = {
  taskmaster: readTaskMaster,
};

export function recognise(file: string): BacklogFormat {
  if (isTaskMaster(file)) return 'taskmaster';
  refuseFile(
    file.trim() ? 'The format of this file is not recognised.' : 'The file is empty.',
    "Send Task Master's tasks.json as the body.",
  );
}
