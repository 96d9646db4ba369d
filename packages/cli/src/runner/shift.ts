import { Refused } from '../client/errors.ts';
import type { OutputOf } from '../client/types.ts';
import type { Connection } from '../connect.ts';
import type { Host } from '../host.ts';
import { type Exit, runAgent } from './agent-process.ts';
import { instructionsFor } from './instructions.ts';

const BEATS_PER_LEASE = 3;

type Session = OutputOf<'get_session'>;

export type Outcome = 'completed' | 'waiting' | 'released' | 'blocked' | 'lost';

export interface Setting {
  connection: Connection & { project: string };
  host: Host;
  words: readonly string[];
  signal: AbortSignal;
  /** Counts a failure on a task, and says whether it has now failed too often. */
  hasFailedTooOften(nodeId: string): boolean;
  onLine(nodeId: string, line: string): void;
}

/** Starts the command once, and keeps the lease alive while it runs. It is stopped if its session is taken away. */
async function launch({ connection, host, words, signal, onLine }: Setting, session: Session): Promise<Exit> {
  const { client, url, key, project } = connection;
  const sessionId = session.id;
  const nodeId = session.nodeId ?? '';
  const brief = await client.get_session_context({ sessionId, format: 'markdown' });

  const lost = new AbortController();
  async function keepAlive(): Promise<void> {
    try {
      await client.report_progress({ sessionId });
    } catch (error) {
      // Any other failure may pass, and there are more beats before the lease ends.
      if (error instanceof Refused && ['expired', 'cancelled'].includes(String(error.problem.state))) lost.abort();
    }
  }
  const heartbeat = setInterval(keepAlive, (session.leaseSeconds * 1000) / BEATS_PER_LEASE);
  const env = {
    ...host.env,
    THROUGHLINE_URL: url,
    THROUGHLINE_KEY: key,
    THROUGHLINE_PROJECT: project,
    THROUGHLINE_SESSION: sessionId,
    THROUGHLINE_NODE: nodeId,
    THROUGHLINE_GATE: session.gate ?? '',
  };
  try {
    return await runAgent({
      words,
      cwd: host.cwd,
      env,
      input: [brief, session.resume && `# Answers\n\n${session.resume.prompt}\n`, instructionsFor(session)]
        .filter(Boolean)
        .join('\n'),
      secret: key,
      signal: AbortSignal.any([signal, lost.signal]),
      onLine: (line) => onLine(nodeId, line),
    });
  } finally {
    clearInterval(heartbeat);
  }
}

async function settle(setting: Setting, { id: sessionId, nodeId, gate }: Session, exit: Exit): Promise<Outcome> {
  const { client } = setting.connection;
  const fault = exit.fault ?? (gate ? 'The command exited without a verdict.' : null);
  if (fault === null) {
    await client.complete_task({ sessionId, summary: exit.stdout || 'The command finished, and printed no summary.' });
    return 'completed';
  }
  if (setting.signal.aborted) {
    await client.release_task({ sessionId, note: 'The runner was stopped while the command was working on this.' });
    return 'released';
  }
  const note = [fault, exit.stderr || exit.stdout].filter(Boolean).join(' It last printed:\n');
  if (setting.hasFailedTooOften(nodeId ?? '')) {
    await client.block_task({ sessionId, reason: `The agent keeps failing on this task. ${note}` });
    return 'blocked';
  }
  await client.release_task({ sessionId, note });
  return 'released';
}

async function work(setting: Setting, started: Session): Promise<Outcome> {
  const { client } = setting.connection;
  const exit = await launch(setting, started);
  const session = await client.get_session({ sessionId: started.id });
  if (session.state === 'waiting' || session.state === 'resuming') return 'waiting';
  if (session.state === 'completed' || session.state === 'released') return session.state;
  if (session.state !== 'running') return 'lost';
  // A heartbeat can take receipt of a resume that the command exited without seeing.
  const hasNews = session.resume?.id !== started.resume?.id;
  if (!hasNews) return settle(setting, session, exit);
  return setting.signal.aborted ? settle(setting, session, { ...exit, fault: 'Stopped.' }) : work(setting, session);
}

/** Sees one claimed session through, until it ends or waits for a person. */
export async function workShift(setting: Setting, session: Session): Promise<Outcome> {
  try {
    return await work(setting, session);
  } catch (error) {
    if (error instanceof Refused && error.problem.code === 'SESSION_ENDED') return 'lost';
    await setting.connection.client.release_task({ sessionId: session.id }).catch(() => undefined);
    throw error;
  }
}
