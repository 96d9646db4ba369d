import { parse } from '@humanwhocodes/momoa';
import { z } from 'zod';
import { refuseFile } from './backlog.ts';

const MOST_DEPTH = 64;
const Located = z.object({ line: z.int(), message: z.string() });

/** `JSON.parse` does not always say where it stopped, so a second parser is asked that. */
function locate(text: string): z.output<typeof Located> | undefined {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    return Located.safeParse(error).data;
  }
}

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MOST_DEPTH || Object.values(value).some((each) => isTooDeep(each, depth + 1));
}

/** `line` is given for a text that is one line of its file. */
export function readJson(text: string, line?: number): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const fault = locate(text);
    refuseFile(
      `this is not valid JSON. ${fault?.message.slice(0, 200) ?? ''}`.trim(),
      'Mend the file there and import it again.',
      line ?? fault?.line,
    );
  }
  if (isTooDeep(value, 1)) refuseFile(`this JSON nests deeper than ${MOST_DEPTH} levels.`, 'Flatten it.', line);
  return value;
}
