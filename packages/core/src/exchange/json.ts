import { parse } from '@humanwhocodes/momoa';
import { z } from 'zod';
import { refuseFile } from './backlog.ts';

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

export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const fault = locate(text);
    refuseFile(
      `this is not valid JSON. ${fault?.message.slice(0, 200) ?? ''}`.trim(),
      'Mend the file there and import it again.',
      fault?.line,
    );
  }
}
