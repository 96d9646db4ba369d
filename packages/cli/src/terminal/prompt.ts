import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { EXIT, Failure } from '../failure.ts';
import type { Host } from '../host.ts';

export function isInteractive({ stdin, stderr }: Host): boolean {
  return stdin.isTTY === true && stderr.isTTY === true;
}

/** One line from the keyboard. `label` is printed as it is, so it must not hold a user's text. */
export async function prompt({ stdin, stderr }: Host, label: string, { isSecret = false } = {}): Promise<string> {
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : stderr;
  const lines = createInterface({ input: stdin, output, terminal: true, prompt: label });
  if (isSecret) stderr.write(label);
  lines.prompt();
  const typed = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (isSecret || typed.done) stderr.write('\n');
  if (typed.done) throw new Failure('Interrupted.', undefined, EXIT.interrupted);
  return typed.value.trim();
}
