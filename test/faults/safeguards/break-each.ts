// Breaks each safeguard in turn, or those named as arguments, and prints what caught it. Fails if nothing did.
import { spawnSync } from 'node:child_process';
import { SAFEGUARDS } from './safeguards.ts';
import { brokenSource } from './without.ts';

const SIMULATION = ['test/faults/simulation.test.ts', '--testNamePattern=keeps every invariant'];

/** The first test that fails without the safeguard, or undefined. */
function firstFailure(name: string, selection: string[]) {
  const vitest = [
    'node_modules/vitest/vitest.mjs',
    'run',
    '--bail=1',
    '--reporter=json',
    '--silent=true',
    ...selection,
  ];
  const { stdout } = spawnSync(process.execPath, vitest, {
    env: { SEEDS: '1-1000', ...process.env, WITHOUT: name },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [{ message, assertionResults }] = JSON.parse(stdout).testResults;
  if (message) throw new Error(`The tests did not load without ${name}: ${message}`);
  return assertionResults.find(({ status }) => status === 'failed');
}

function catcherOf(name: string): string | undefined {
  const { testFile } = SAFEGUARDS[name];
  const failure = firstFailure(name, testFile ? [testFile] : SIMULATION);
  if (!failure) return undefined;
  if (testFile) return `${testFile}: ${failure.title}`;
  const seed = /seed \d+/.exec(failure.title)[0];
  const invariants = [...failure.failureMessages[0].matchAll(/Broken "(.+?)"/g)].map(([, invariant]) => invariant);
  if (invariants.length === 0)
    throw new Error(`Without ${name}, ${seed} did not reach the checker: ${failure.failureMessages}`);
  return `${seed}: ${[...new Set(invariants)].join('; ')}`;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SAFEGUARDS);
for (const name of names) brokenSource(name);
for (const name of names) {
  const catcher = catcherOf(name);
  console.log(name.padEnd(30), catcher ?? 'NOT CAUGHT');
  if (!catcher) process.exitCode = 1;
}
