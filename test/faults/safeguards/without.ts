import { readFileSync } from 'node:fs';
import type { Plugin } from 'vitest/config';
import { SAFEGUARDS } from './safeguards.ts';

/** The source of a safeguard's file with the safeguard broken. Throws if the code has moved on. */
export function brokenSource(name: string): string {
  if (!Object.hasOwn(SAFEGUARDS, name)) {
    throw new Error(`There is no safeguard "${name}". There are: ${Object.keys(SAFEGUARDS).join(', ')}.`);
  }
  const { file, swap } = SAFEGUARDS[name];
  const around = readFileSync(file, 'utf8').split(swap[0]);
  if (around.length !== 2) {
    throw new Error(
      `${file} has ${JSON.stringify(swap[0])} ${around.length - 1} times, not once. Update "${name}" in safeguards.ts.`,
    );
  }
  return around.join(swap[1]);
}

/** Has tests load the code with one safeguard broken. No file is changed. */
export function without(name: string | undefined): Plugin | undefined {
  if (name === undefined) return undefined;
  const source = brokenSource(name);
  return { name: 'without', enforce: 'pre', load: (id) => (id.endsWith(`/${SAFEGUARDS[name].file}`) ? source : null) };
}
