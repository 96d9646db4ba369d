import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import type { z } from 'zod';
import { hasCode, StartError } from '../start-error.ts';

/** Writes JSON that only this user can read. After a crash the file is the old one or the new one, never part of one. */
export async function writePrivateFile(path: string, value: unknown): Promise<void> {
  const draft = `${path}.draft`;
  // `mode` applies only to a file that is new.
  await rm(draft, { force: true });
  await writeFile(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
  await rename(draft, path);
}

/** Returns undefined if there is no such file. `ifRemoved` tells the user what removing a damaged one would bring. */
export async function readPrivateFile<T>(
  path: string,
  schema: z.ZodType<T>,
  ifRemoved: string,
): Promise<T | undefined> {
  let text: string;
  try {
    text = await readFile(path, 'utf8');
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    // The parser's own message would quote the file, keys and all.
    throw new StartError(`${path} is damaged. Restore it from a backup, or remove it: ${ifRemoved}.`);
  }
}
