import { compareText } from '@throughline/core';
import { z } from 'zod';
import type { Client, OutputOf } from '../client/types.ts';
import { Failure } from '../failure.ts';

const PART_BYTES = 4_000_000;

/** Only what is needed to file and to order the items. The server checks the rest. */
export const Entity = z.looseObject({ type: z.literal('entity'), kind: z.string(), id: z.string() });
export const Header = z.looseObject({ type: z.literal('header') });
export const End = z.looseObject({ type: z.literal('end') });
const Item = z.discriminatedUnion('type', [Header, Entity, End]);

/** An export, with no item's number. */
export interface Archive {
  header: z.output<typeof Header>;
  entities: z.output<typeof Entity>[];
  end: z.output<typeof End>;
}

export function refuseExport(fault: string): never {
  throw new Failure(`The export is not whole: ${fault}.`, 'Export the project again, or restore what is missing.');
}

export function archiveOf(numbered: readonly Record<string, unknown>[]): Archive {
  const items = numbered.map(({ n, ...item }, place) => {
    if (n !== place) refuseExport(`item ${place} is missing`);
    return Item.safeParse(item).data ?? refuseExport(`item ${place} is damaged`);
  });
  const header = items[0];
  const end = items.at(-1);
  if (header?.type !== 'header') refuseExport('it has no header');
  if (end?.type !== 'end') refuseExport('it is cut short');
  return { header, entities: items.filter((item) => item.type === 'entity'), end };
}

export function parseArchive(text: string): Archive {
  const lines = text.split('\n').flatMap((line, at) => {
    try {
      return line.trim() ? [z.looseObject({}).parse(JSON.parse(line))] : [];
    } catch {
      return refuseExport(`line ${at + 1} is not a JSON object`);
    }
  });
  return archiveOf(lines);
}

/** The same for a file and a folder, so that an import begun from one can go on from the other. */
function linesOf({ header, entities, end }: Archive): string[] {
  const keyOf = ({ kind, id }: z.output<typeof Entity>): string => `${kind}/${id}`;
  const ordered = entities.toSorted((a, b) => compareText(keyOf(a), keyOf(b)));
  return [header, ...ordered, end].map((item, n) => `${JSON.stringify({ ...item, n })}\n`);
}

function partFrom(lines: readonly string[], first: number): string[] {
  let bytes = 0;
  const rest = lines.slice(first);
  const firstOut = rest.findIndex((line) => {
    bytes += Buffer.byteLength(line);
    return bytes > PART_BYTES;
  });
  return firstOut < 0 ? rest : rest.slice(0, Math.max(1, firstOut));
}

/** Starts where the server says, so an import that broke off goes on. A dry run can try only one part. */
export async function sendArchive(
  client: Client,
  archive: Archive,
  { dryRun, onProgress }: { dryRun?: boolean; onProgress(sent: number, total: number): void },
): Promise<OutputOf<'import_plan'>> {
  const lines = linesOf(archive);
  const send = (part: string[], isDry?: boolean): Promise<OutputOf<'import_plan'>> =>
    client.import_plan({ file: part.join(''), format: 'throughline', dryRun: isDry });

  const probe = await send(lines.slice(0, 1), true);
  // A dry run keeps nothing, so if the server expects item 1, it does not have the header yet.
  let next = probe.nextItem === 1 ? 0 : (probe.nextItem ?? 0);
  if (next >= lines.length) return { ...probe, unchanged: lines.length };
  for (;;) {
    onProgress(next, lines.length);
    const part = partFrom(lines, next);
    const report = await send(part, dryRun);
    next = Math.max(next + part.length, report.nextItem ?? 0);
    if (dryRun || next >= lines.length) return report;
  }
}
