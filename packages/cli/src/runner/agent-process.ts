import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../failure.ts';

const TAIL_CHARACTERS = 4000;
const GRACE_MS = 5000;
const LAST_OUTPUT_MS = 1000;

export interface Launch {
  words: readonly string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  /** Kept out of all that is shown or stored, since an agent may print its environment. */
  secret: string;
  signal: AbortSignal;
  onLine(line: string): void;
}

export interface Exit {
  /** Null if it succeeded. */
  fault: string | null;
  /** The ends of what it printed. */
  stdout: string;
  stderr: string;
}

/** Runs an agent's command, with no shell, until it exits or `signal` ends it. */
export async function runAgent({
  words: [file = '', ...rest],
  cwd,
  env,
  input,
  secret,
  signal,
  onLine,
}: Launch): Promise<Exit> {
  const child = spawn(file, rest, { cwd, env });
  await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
    throw new Failure(
      `Cannot start ${JSON.stringify(file)}: ${error.code}.`,
      'It is run with no shell: give the program, and then its arguments.',
    );
  });
  const exited = once(child, 'exit');
  const closed = once(child, 'close');
  // An agent need not read its brief.
  child.stdin.on('error', () => undefined).end(input);

  const tails = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    createInterface({ input: child[name] }).on('line', (printed) => {
      const line = printed.replaceAll(secret, '[key]');
      tails[name] = `${tails[name]}${line}\n`.slice(-TAIL_CHARACTERS);
      onLine(line);
    });
  }
  function stop(): void {
    child.kill();
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
  }
  if (signal.aborted) stop();
  signal.addEventListener('abort', stop);
  const [code, killedBy] = await exited;
  signal.removeEventListener('abort', stop);

  // A server that the agent left running would hold its output open for ever.
  await Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  const ending = code === null ? `was killed by ${killedBy}` : `exited with code ${code}`;
  const fault = code === 0 ? null : `The command ${ending}.`;
  return { fault, stdout: tails.stdout.trim(), stderr: tails.stderr.trim() };
}
