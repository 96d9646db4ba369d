import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import YAML from 'yaml';
import type { z } from 'zod';
import { Failure } from '../failure.ts';
import { readIfThere, replaceFile, unlessMissing } from '../files.ts';
import { type Archive, End, Entity, Header, refuseExport } from './archive.ts';

const MARK = '# Written by `throughline export`, which may replace or remove this file.';
const HEADER = 'throughline.yaml';
/** Removed first and written last, so that an export that broke off is never taken for whole. */
const END = 'throughline-end.yaml';
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

function safeName(name: string, isTaken = false): string {
  const plain = name.replace(/^\.|[^\w.-]/g, '_').slice(0, 100);
  if (plain === name && !isTaken && !RESERVED_ON_WINDOWS.test(name)) return name;
  return `${plain.replaceAll('.', '_')}~${createHash('sha256').update(name).digest('hex').slice(0, 12)}`;
}

function textOf(item: object): string {
  const document = new YAML.Document(item, { aliasDuplicateObjects: false });
  // The library's blocks and folded quotes lose the spaces of some blank lines. JSON's quotes lose nothing.
  YAML.visit(document, {
    Scalar(_key, scalar) {
      if (typeof scalar.value === 'string' && /^\s/.test(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return `${MARK}\n${document.toString({ lineWidth: 0, doubleQuotedAsJSON: true })}`;
}

/** No two names differ by case alone, which macOS and Windows would take for one file. */
function filesOf({ header, entities, end }: Archive): Map<string, object> {
  const files = new Map<string, object>([[HEADER, header]]);
  const taken = new Set<string>();
  for (const entity of entities) {
    const folded = `${entity.kind}/${entity.id}`.toLowerCase();
    files.set(join(safeName(entity.kind), `${safeName(entity.id, taken.has(folded))}.yaml`), entity);
    taken.add(folded);
  }
  return files.set(END, end);
}

async function yamlFilesBelow(folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const kind of (await readdir(folder, { withFileTypes: true }).catch(unlessMissing)) ?? []) {
    if (!kind.isDirectory() || kind.name.startsWith('.')) continue;
    for (const file of await readdir(join(folder, kind.name), { withFileTypes: true })) {
      if (file.isFile() && file.name.endsWith('.yaml')) paths.push(join(kind.name, file.name));
    }
  }
  return paths;
}

export async function writeArchiveFolder(folder: string, archive: Archive): Promise<void> {
  const files = filesOf(archive);
  const earlier = new Map<string, string>();
  for (const path of [HEADER, END, ...(await yamlFilesBelow(folder))]) {
    const text = await readIfThere(join(folder, path));
    if (text?.startsWith(MARK)) {
      earlier.set(path, text);
    } else if (text !== undefined && files.has(path)) {
      throw new Failure(`${join(folder, path)} is in the way, and no export wrote it.`, 'Choose another folder.');
    }
  }
  for (const path of earlier.keys()) if (path === END || !files.has(path)) await rm(join(folder, path));
  for (const [path, item] of files) {
    const text = textOf(item);
    if (path === END || earlier.get(path) !== text) await replaceFile(join(folder, path), text);
  }
}

export function isArchiveFolder(folder: string): boolean {
  return existsSync(join(folder, HEADER));
}

function parseItem<Item>(path: string, text: string | undefined, schema: z.ZodType<Item>): Item {
  if (text === undefined) refuseExport(`${path} is missing`);
  try {
    return schema.parse(YAML.parse(text));
  } catch {
    return refuseExport(`${path} is damaged`);
  }
}

export async function readArchiveFolder(folder: string): Promise<Archive> {
  const header = parseItem(HEADER, await readIfThere(join(folder, HEADER)), Header);
  const end = parseItem(END, await readIfThere(join(folder, END)), End);
  const entities: Archive['entities'] = [];
  for (const path of await yamlFilesBelow(folder)) {
    const text = await readFile(join(folder, path), 'utf8');
    // An entity counts even if an editor has dropped the comment. Any other YAML is someone else's.
    if (text.includes(MARK) || /^type: ["']?entity\b/m.test(text)) entities.push(parseItem(path, text, Entity));
  }
  return { header, entities, end };
}
