import type { Command } from 'commander';
import { allOf } from '../client/pages.ts';
import type { InputOf, OutputOf } from '../client/types.ts';
import { connect } from '../connect.ts';
import { type Output, outputOf } from '../terminal/output.ts';
import { oneLine } from '../terminal/text.ts';

type Flags = Pick<InputOf<'list_decisions'>, 'status'> & { node?: string };

/** Not a table, which would cut the choice short. */
function showDecision({ line, paint }: Output, decision: OutputOf<'list_decisions'>['items'][number]): void {
  const { id, status, title, choice, rationale, decidedBy, decidedAt, affects } = decision;
  const facts = [id, status, decidedBy?.name, decidedAt?.slice(0, 10), ...affects.nodes, ...affects.requirements];
  line(paint('bold', oneLine(title)));
  if (choice) line('  ', paint('green', oneLine(choice)));
  if (rationale) line('  ', oneLine(rationale));
  line('  ', paint('dim', oneLine(facts.filter(Boolean).join(' · '))));
}

async function decisions({ status, node }: Flags, command: Command): Promise<void> {
  const { client } = await connect(command);
  const output = outputOf(command);
  const found = await allOf((page) => client.list_decisions({ status, nodeId: node, ...page }));
  output.result(found, () => {
    if (found.length === 0) output.line('No decisions.');
    for (const decision of found) showDecision(output, decision);
  });
}

export function addDecisions(program: Command): void {
  program
    .command('decisions')
    .description('show what has been decided')
    .option('--status <status>', 'pending, decided, dismissed, superseded or all')
    .option('--node <node>', 'only those that name this node')
    .action(decisions);
}
