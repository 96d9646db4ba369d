import { PassThrough, Writable } from 'node:stream';
import { temporaryFolder } from '../../../../test/support/folder.ts';
import { runProgram } from '../program.ts';

interface Session {
  input?: string;
  /** Makes it a terminal, where each of these lines is typed at a prompt. */
  typed?: string[];
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

/** A user with an empty home and folder, who runs `throughline` in this process. */
export function newUser(environment: NodeJS.ProcessEnv = {}) {
  const home = temporaryFolder();
  const folder = temporaryFolder();

  function start(words: string[], { input = '', typed, env, cwd = folder }: Session = {}) {
    const seen = { out: '', err: '' };
    const stdin = Object.assign(new PassThrough(), { isTTY: Boolean(typed) });
    if (!typed) stdin.end(input);
    const screen = (name: keyof typeof seen) => {
      const stream = new Writable({
        write(chunk, _encoding, done) {
          seen[name] += chunk;
          if (typed && name === 'err' && /(\): |\] |Key: )$/.test(String(chunk))) {
            setImmediate(() => stdin.write(`${typed.shift() ?? '\u0003'}\r`));
          }
          done();
        },
      });
      return Object.assign(stream, typed && { isTTY: true, columns: 80 });
    };
    const interrupt = new AbortController();
    const host = { stdin, stdout: screen('out'), stderr: screen('err'), cwd, signal: interrupt.signal };
    const ended = runProgram(words, { ...host, env: { HOME: home, ...environment, ...env } });
    return { seen, ended: ended.then((code) => ({ code, ...seen })), stop: () => interrupt.abort() };
  }

  const run = (words: string | string[], session?: Session) =>
    start(typeof words === 'string' ? words.split(' ') : words, session).ended;

  async function json(words: string) {
    const { code, out, err } = await run(`${words} --json`);
    if (code !== 0) throw new Error(`throughline ${words} ended with ${code}: ${err}`);
    return JSON.parse(out);
  }

  return { home, folder, start, run, json };
}
