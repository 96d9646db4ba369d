import type { Command } from 'commander';
import { allOf } from '../client/pages.ts';
import type { Client, OutputOf } from '../client/types.ts';
import { connect } from '../connect.ts';
import { type Output, outputOf } from '../terminal/output.ts';

type Session = OutputOf<'get_session'>;

/** The waiting sessions whose questions are all closed. One that an agent only assumes an answer to holds nothing up. */
export async function continuable(client: Client): Promise<Session[]> {
  const waiting = await allOf((page) => client.list_sessions({ state: 'waiting', ...page }));
  const open = await allOf((page) => client.list_questions({ status: 'open', ...page }));
  return waiting.filter(({ id, assumptions }) =>
    open.every((each) => !each.sessionIds.includes(id) || assumptions.some(({ questionId }) => questionId === each.id)),
  );
}

export async function continueAll(client: Client, output: Output, sessionIds: string[]): Promise<Session[]> {
  const sessions: Session[] = [];
  for (const sessionId of sessionIds) {
    const session = await client.continue_session({ sessionId });
    if (!output.isJson) output.line(`Continued ${sessionId}${session.nodeId ? `, on ${session.nodeId}` : ''}.`);
    sessions.push(session);
  }
  return sessions;
}

export function addContinue(program: Command): void {
  program
    .command('continue')
    .description('let waiting agents go on')
    .argument('[sessions...]', 'by default, all whose questions are closed; one that is named assumes the rest')
    .action(async (named: string[], _flags: object, command: Command) => {
      const { client } = await connect(command);
      const output = outputOf(command);
      const ids = named.length > 0 ? named : (await continuable(client)).map(({ id }) => id);
      output.result(await continueAll(client, output, ids), () => {
        if (ids.length === 0) output.line('No session is ready to go on. `throughline inbox` has the open questions.');
      });
    });
}
