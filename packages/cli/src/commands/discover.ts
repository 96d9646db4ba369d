import type { Command } from 'commander';
import { allOf } from '../client/pages.ts';
import type { Client, InputOf, OutputOf } from '../client/types.ts';
import { connect } from '../connect.ts';
import { Failure } from '../failure.ts';
import { wholeNumber } from '../flags.ts';
import { type Output, outputOf } from '../terminal/output.ts';
import { counted, oneLine } from '../terminal/text.ts';

type FindingFlags = Pick<
  InputOf<'discover_finding'>,
  'phase' | 'kind' | 'tier' | 'body' | 'area' | 'subject' | 'claim' | 'state'
> & {
  discovery?: string;
  file?: string[];
  node?: string;
};

/** A write never guesses between two open discoveries. */
async function onlyOpen(client: Client): Promise<string> {
  const open = (await allOf(client.list_discoveries)).filter(({ completedAt }) => !completedAt).map(({ id }) => id);
  const [only, another] = open;
  if (!only) throw new Failure('No discovery is open.', 'Start one with `throughline discover start`.');
  if (another) throw new Failure(`Several discoveries are open: ${open.join(', ')}.`, 'Name one of them.');
  return only;
}

async function latest(client: Client): Promise<string> {
  const last = (await allOf(client.list_discoveries)).sort((a, b) => a.startedAt.localeCompare(b.startedAt)).at(-1);
  if (!last) throw new Failure('There is no discovery yet.', 'Start one with `throughline discover start`.');
  return last.id;
}

function showReport({ line, table }: Output, id: string, report: OutputOf<'discover_complete'>): void {
  const { skippedPhases, conflicts, drift, proposals } = report;
  if (skippedPhases.length > 0) line(`Phases with no finding: ${skippedPhases.join(', ')}.`);
  for (const { subject, winnerId } of conflicts) {
    line(oneLine(`Sources disagree on "${subject}": ${winnerId ? `${winnerId} wins` : 'a person must decide'}.`));
  }
  for (const { nodeId, planned, found } of drift) line(`${nodeId} is ${planned} in the plan, and was found ${found}.`);
  if (proposals.length === 0) {
    line('Nothing is proposed.');
    return;
  }
  table(
    ['PROPOSAL', 'KIND', 'TITLE'],
    proposals.map((each) => [each.id, each.kind, each.title]),
  );
  line(`\nTo add one to the plan: throughline call accept_proposal sessionId=${id} proposalId=…`);
}

async function start(name: string | undefined, _flags: object, command: Command): Promise<void> {
  const { client, project } = await connect(command);
  const { line, result } = outputOf(command);
  const started = await client.discover_start({ projectName: name ?? project });
  result(started, () =>
    line(`Started ${started.sessionId}.\n\n${started.instructions}\n\nNext: ${started.nextAction}`),
  );
}

async function finding(
  title: string,
  { discovery, file, node, ...said }: FindingFlags,
  command: Command,
): Promise<void> {
  const { client } = await connect(command);
  const { line, note, paint, result } = outputOf(command);
  const sessionId = discovery ?? (await onlyOpen(client));
  const recorded = await client.discover_finding({ ...said, sessionId, title, sourceFiles: file, nodeId: node });
  result(recorded, () => {
    for (const warning of recorded.warnings) note(paint('yellow', 'warning: '), warning);
    line(`Recorded ${recorded.finding.id}.\nNext: ${recorded.nextAction}`);
  });
}

async function complete(id: string | undefined, _flags: object, command: Command): Promise<void> {
  const { client } = await connect(command);
  const output = outputOf(command);
  const sessionId = id ?? (await onlyOpen(client));
  const report = await client.discover_complete({ sessionId });
  output.result(report, () => showReport(output, sessionId, report));
}

async function show(id: string | undefined, _flags: object, command: Command): Promise<void> {
  const { client } = await connect(command);
  const output = outputOf(command);
  const sessionId = id ?? (await latest(client));
  const discovery = await client.get_discovery({ sessionId });
  const findings = await allOf((page) => client.list_findings({ sessionId, ...page }));
  output.result({ ...discovery, findings }, () => {
    output.line(
      output.paint('bold', oneLine(discovery.projectName)),
      `  ${sessionId}, ${counted(findings.length, 'finding')}`,
    );
    const rows = findings.map((each) => [each.id, each.phase, each.kind, each.title]);
    if (rows.length > 0) output.table(['FINDING', 'PHASE', 'KIND', 'TITLE'], rows);
    output.line();
    if (discovery.report) showReport(output, sessionId, discovery.report);
    else output.line(`Next: ${discovery.nextAction}`);
  });
}

async function list(_flags: object, command: Command): Promise<void> {
  const { line, result, table } = outputOf(command);
  const all = await allOf((await connect(command)).client.list_discoveries);
  const rows = all.map(({ id, startedAt, completedAt, findingCount, projectName }) => [
    id,
    startedAt.slice(0, 10),
    completedAt ? 'complete' : 'open',
    String(findingCount),
    projectName,
  ]);
  result(all, () =>
    all.length > 0 ? table(['ID', 'STARTED', 'STATE', 'FINDINGS', 'OF'], rows) : line('No discoveries.'),
  );
}

export function addDiscover(program: Command): void {
  const discover = program.command('discover').description('survey a codebase, and get proposals for the plan');
  discover
    .command('start')
    .description('begin, and print the protocol')
    .argument('[name]', "the codebase's name")
    .action(start);
  discover
    .command('finding')
    .description('record one observation')
    .argument('<title>')
    .requiredOption('--phase <phase>', 'detect, structure, code, git, tests, docs or synthesize')
    .option('--kind <kind>', 'note, problem, capability, design or evidence', 'note')
    .option('--tier <number>', 'its source: 1 code, 2 git history, 3 tests, 4 documentation', wholeNumber)
    .option('--body <text>', 'the details')
    .option('--file <path>', 'a source file; may be repeated', (path, earlier: string[] = []) => [...earlier, path])
    .option('--area <name>', 'the part of the system: "billing"')
    .option('--subject <fact>', 'a fact that has one value: "session storage"')
    .option('--claim <value>', 'that value: "Redis"')
    .option('--node <node>', 'the node that it is about')
    .option('--state <state>', 'how far that is built: shipped, partial or not_built')
    .option('--discovery <id>', 'if several are open')
    .action(finding);
  discover
    .command('complete')
    .description('finish, and print the report')
    .argument('[id]', 'if several are open')
    .action(complete);
  discover
    .command('show')
    .description('show the findings and the report')
    .argument('[id]', 'the latest by default')
    .action(show);
  discover.command('list').description("list the project's discoveries").action(list);
}
