import { type Command, InvalidArgumentError } from 'commander';
import { createClient } from '../client/create-client.ts';
import { connect } from '../connect.ts';
import { EXIT, Failure } from '../failure.ts';
import { hostOf } from '../host.ts';
import { type Idle, runBacklog } from '../runner/runner.ts';
import { outputOf } from '../terminal/output.ts';
import { oneLine } from '../terminal/text.ts';

const COLOURS = {
  started: 'cyan',
  resumed: 'cyan',
  completed: 'green',
  waiting: 'yellow',
  released: 'magenta',
  blocked: 'red',
  lost: 'red',
} as const;
/** With the client's pauses, enough to outlast a restart of the server. */
const RETRIES = 7;

interface Options {
  parallel: number;
  attempts: number;
  lease: number;
  gate?: string;
}

function upTo(most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
  };
}

function inWords({ reason, waiting }: Idle): string {
  const counts = Object.entries(waiting).filter(([, count]) => count > 0);
  return reason === 'paused' ? 'the project is paused' : counts.map(([what, count]) => `${what} ${count}`).join(', ');
}

async function run(words: string[], { lease: leaseSeconds, ...options }: Options, command: Command): Promise<void> {
  const host = hostOf(command);
  const output = outputOf(command);
  const connection = await connect(command, 'agent');
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();
  const signal = AbortSignal.any([interrupted.signal, ...(host.signal ? [host.signal] : [])]);
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  const left = await runBacklog({
    ...options,
    leaseSeconds,
    words,
    host,
    signal,
    connection: { ...connection, client: createClient({ ...connection, retries: RETRIES }) },
    onLine: (nodeId, line) => output.note(output.paint('dim', `${nodeId} | `), line),
    onIdle: (idle) => output.progress(`Waiting: ${inWords(idle)}`),
    onNews({ id, title }, news) {
      if (output.isJson) output.line(JSON.stringify({ nodeId: id, title, news }));
      else output.line(output.paint(COLOURS[news], news.padEnd(10)), `${id} ${oneLine(title)}`);
    },
  }).finally(() => process.off('SIGINT', interrupt).off('SIGTERM', interrupt));

  if (signal.aborted) {
    throw new Failure('Stopped. The tasks that were being worked on are released.', undefined, EXIT.interrupted);
  }
  if (left && left.reason !== 'all_done') {
    throw new Failure(
      `Nothing more is ready. What is left waits on: ${inWords(left)}.`,
      'See `throughline inbox` and `throughline tree`.',
      EXIT.refused,
    );
  }
  output.note('All tasks are done.');
}

export function addRun(program: Command): void {
  program
    .command('run')
    .description('work the backlog with a command-line agent')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the agent, which is given its brief on standard input')
    .option('--parallel <n>', 'how many tasks at once', upTo(64), 1)
    .option('--gate <name>', 'review at this gate, in place of building')
    .option('--attempts <n>', 'how many failures on a task block it', upTo(100), 3)
    .option('--lease <seconds>', 'how long a task stays held if the runner dies', upTo(86_400), 120)
    .action(run);
}
