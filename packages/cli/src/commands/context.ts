import type { Command } from 'commander';
import { connect } from '../connect.ts';
import { outputOf } from '../terminal/output.ts';

async function context(id: string, _flags: object, command: Command): Promise<void> {
  const { isJson, json, line } = outputOf(command);
  const { client } = await connect(command);
  const format = isJson ? 'json' : 'markdown';
  const brief = id.startsWith('ses_')
    ? await client.get_session_context({ sessionId: id, format })
    : await client.get_dev_context({ nodeId: id, format });
  if (typeof brief === 'string') line(brief.trimEnd());
  else json(brief);
}

export function addContext(program: Command): void {
  program
    .command('context')
    .description('print the brief that an agent gets, as Markdown')
    .argument('<id>', "a node's id or slug, or a session's id")
    .action(context);
}
