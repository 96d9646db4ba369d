import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { limits } from '@throughline/core';
import type { Command } from 'commander';
import type { InputOf, OutputOf } from '../client/types.ts';
import { connect } from '../connect.ts';
import { sendArchive } from '../exchange/archive.ts';
import { decoded, readSource, sourceOf } from '../exchange/source.ts';
import { Failure } from '../failure.ts';
import { hostOf } from '../host.ts';
import { type Output, outputOf } from '../terminal/output.ts';
import { counted, oneLine } from '../terminal/text.ts';

type Flags = Pick<InputOf<'import_plan'>, 'format' | 'dryRun' | 'tag'> & { under?: string };

function showReport({ line, note, paint }: Output, report: OutputOf<'import_plan'>, dryRun?: boolean): void {
  const { format, created, updated, unchanged, dependencies, warnings } = report;
  for (const { externalId, message } of warnings) {
    note(paint('yellow', 'warning: '), oneLine(externalId ? `${externalId}: ${message}` : message));
  }
  const links = counted(dependencies, 'dependency', 'dependencies');
  line(`Read as ${format}: ${created} created, ${updated} updated, ${unchanged} unchanged, ${links}.`);
  if (dryRun) line('That was a dry run: nothing was written.');
}

async function importPlan(path: string, { under, format, tag, dryRun }: Flags, command: Command): Promise<void> {
  const { cwd, stdin } = hostOf(command);
  const output = outputOf(command);
  output.progress(`Reading ${path}…`);
  const source =
    path === '-' ? sourceOf(decoded(await buffer(stdin), 'The input')) : await readSource(resolve(cwd, path));
  if ('archive' in source && (under ?? tag)) {
    throw new Failure('An export is a whole project: it takes no --under or --tag.');
  }
  if ('file' in source && Buffer.byteLength(source.file) > limits.bodyBytes) {
    throw new Failure(`${path} is larger than the limit of 5 MB.`, 'Split it, and import each part.');
  }

  const { client } = await connect(command);
  output.progress(`Importing ${path}…`);
  const onProgress = (sent: number, total: number): void => output.progress(`Imported ${sent} of ${total} items…`);
  const report =
    'file' in source
      ? await client.import_plan({ file: source.file, format, tag, dryRun, parentId: under })
      : await sendArchive(client, source.archive, { dryRun, onProgress });
  output.result(report, () => showReport(output, report, dryRun));
}

export function addImport(program: Command): void {
  program
    .command('import')
    .description('bring in a backlog: Task Master, Beads, Backlog.md, Markdown, CSV or an export')
    .argument('<path>', 'a file, a folder, or - for standard input')
    .option('--dry-run', 'say what would happen, and write nothing')
    .option('--format <name>', 'if it is not recognised from the content')
    .option('--under <node>', 'put it under this node')
    .option('--tag <name>', 'take only this Task Master tag')
    .action(importPlan);
}
