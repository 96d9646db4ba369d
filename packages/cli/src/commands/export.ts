import { resolve } from 'node:path';
import type { Command } from 'commander';
import { PAGE_SIZE, paged } from '../client/pages.ts';
import { connect } from '../connect.ts';
import { archiveOf } from '../exchange/archive.ts';
import { writeArchiveFolder } from '../exchange/archive-folder.ts';
import { replaceFile } from '../files.ts';
import { hostOf } from '../host.ts';
import { outputOf } from '../terminal/output.ts';
import { counted } from '../terminal/text.ts';

async function exportProject(named: string | undefined, _flags: object, command: Command): Promise<void> {
  const { line, progress, result } = outputOf(command);
  const { client, project } = await connect(command);
  const items: Record<string, unknown>[] = [];
  for await (const item of paged(client.export_project)) {
    items.push(item);
    if (items.length % PAGE_SIZE === 1) progress(`Read ${counted(items.length, 'item')}…`);
  }
  if (named === undefined || named === '-') {
    for (const item of items) line(JSON.stringify(item));
    return;
  }

  const path = resolve(hostOf(command).cwd, named);
  progress(`Writing ${named}…`);
  if (/\.(jsonl|ndjson|json)$/i.test(path)) {
    const lines = items.map((item) => `${JSON.stringify(item)}\n`);
    await replaceFile(path, lines);
  } else {
    await writeArchiveFolder(path, archiveOf(items));
  }
  result({ project, path, items: items.length }, () =>
    line(`Exported ${project} to ${named}: ${counted(items.length, 'item')}.`),
  );
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description('save the whole project, as JSON Lines or as a folder of YAML for git')
    .argument('[path]', 'a file ending in .jsonl, or a folder; standard output by default')
    .action(exportProject);
}
