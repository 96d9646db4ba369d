import { expect, test } from 'vitest';
import { seeds } from '../support/seeds.ts';
import { check } from './checker/check.ts';
import { FAULTS } from './simulation/faults.ts';
import { simulate } from './simulation/simulate.ts';

const chosen = seeds(30);
const [first] = chosen;

const totals = new Map(
  [...FAULTS, 'writes', 'reads', 'reads from a view', 'calls received', 'resumes', 'commits in parts'].map((name) => [
    name,
    0,
  ]),
);
const count = (name, more = 1) => totals.set(name, totals.get(name) + more);

test.each(chosen)('seed %i keeps every invariant', async (seed) => {
  const { evidence, struck } = await simulate(seed);
  const violations = check(evidence).map(({ invariant, detail }) => `Broken "${invariant}": ${detail}`);
  if (violations.length > 0) expect.fail(violations.join('\n'));

  const { writes, reads, viewsAtRest, received, journal } = evidence;
  for (const fault of struck) count(fault);
  count('writes', writes.filter(({ isOk }) => isOk).length);
  count('reads', reads.length);
  count('reads from a view', reads.filter(({ reply }) => reply.source === 'view').length - viewsAtRest.length);
  count('calls received', received.length);
  count('resumes', received.filter(({ body, isAccepted }) => isAccepted && body.type === 'session.resume').length);
  count('commits in parts', journal.filter((commit) => JSON.stringify(commit).length > 500_000).length);
});

test.runIf(chosen.length >= 30)('the seeds met every kind of fault, and did every kind of work', () => {
  console.table(Object.fromEntries(totals));
  expect([...totals].filter(([, total]) => total === 0)).toEqual([]);
});

test('a seed runs the same way twice', async () => {
  const trace = ({ evidence: { writes, reads, received, journal }, struck }) => ({
    writes,
    reads,
    received,
    journal,
    struck,
  });
  expect(trace(await simulate(first))).toEqual(trace(await simulate(first)));
});
