import fc from 'fast-check';
import { expect, test } from 'vitest';
import { branch, refusalOf, world } from '../testing/world.ts';
import { reportOn } from './report.ts';

function discovering() {
  const w = world();
  const { sessionId } = w.agent.discover_start({ projectName: 'Old Catalogue' });
  const find = (fields) =>
    w.agent.discover_finding({ sessionId, phase: 'code', tier: 1, kind: 'note', title: 'Seen', ...fields });
  return { ...w, sessionId, find, complete: () => w.agent.discover_complete({ sessionId }) };
}

test('the report does not depend on the order in which findings arrive', () => {
  const maybe = (...values) => fc.constantFrom(null, ...values);
  const finding = fc.record({
    phase: fc.constantFrom('code', 'docs'),
    tier: maybe(1, 1, 3, 4),
    kind: fc.constantFrom('note', 'problem', 'capability', 'design'),
    title: fc.constantFrom('Loans', 'Fines'),
    area: maybe('desk', ' Desk', 'hall'),
    subject: maybe('loan length', 'Loan  Length', 'fine'),
    claim: fc.constantFrom('two weeks', 'Two Weeks', 'a month', 'none'),
    nodeId: maybe('N-1'),
    state: maybe('shipped', 'partial'),
    sourceFiles: fc.constant([]),
  });
  const orders = fc
    .array(finding, { minLength: 4, maxLength: 14 })
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));

  /** Ids are given by arrival, as the server does, and then replaced by what their findings say. */
  function reportOf(findings) {
    const report = reportOn(
      'Catalogue',
      findings.map((each, place) => ({ ...each, id: `fnd_${place}` })),
      () => 'todo',
    );
    return JSON.parse(JSON.stringify(report), (_, value) =>
      typeof value === 'string' && value.startsWith('fnd_') ? findings[value.slice(4)] : value,
    );
  }
  let conflicts = 0;
  fc.assert(
    fc.property(orders, ([one, other]) => {
      expect(reportOf(other)).toEqual(reportOf(one));
      conflicts += reportOf(one).conflicts.length;
    }),
    { seed: 5, numRuns: 200 },
  );
  expect(conflicts).toBeGreaterThan(100);
});

test('a reply lists the names in use, and warns of a conflict as it arises', () => {
  const { find } = discovering();
  find({ area: 'desk', subject: 'Loan length', claim: 'two weeks' });
  expect(find({ phase: 'docs', tier: 4, area: 'Desk', subject: 'loan  length', claim: 'a month' })).toMatchObject({
    areas: ['desk'],
    subjects: [{ subject: 'Loan length', claims: ['two weeks', 'a month'] }],
    warnings: [expect.stringContaining('two weeks')],
    nextAction: expect.stringContaining('`synthesize`'),
  });
});

test('a lower source that agrees with a tied claim is not overridden, and the question offers only the tied claims', () => {
  const { owner, sessionId, find, complete } = discovering();
  const says = (tier, claim) => find({ tier, subject: 'loan length', claim }).finding.id;
  const [, , , lost] = [says(1, 'two weeks'), says(1, 'a month'), says(3, 'a month'), says(3, 'a year')];
  expect(complete().conflicts).toEqual([{ subject: 'loan length', winnerId: null, overriddenIds: [lost] }]);
  const [{ id: questionId }] = owner.accept_proposal({ sessionId, proposalId: 'PROB-1' }).created;
  expect(owner.get_question({ questionId }).options.map(({ label }) => label)).toEqual(['a month', 'two weeks']);
});

test('a discovery takes 2,000 findings of full length, refuses the next, and its largest proposal can be accepted', () => {
  const { owner, sessionId, find, complete } = discovering();
  const body = 'x'.repeat(10_000);
  for (let i = 0; i < 2000; i++) find({ kind: 'capability', title: `Shelf ${i}`, body });
  expect(refusalOf(find).detail).toContain('2,000');
  complete();
  const docId = owner.accept_proposal({ sessionId, proposalId: 'PRD-1' }).created.at(-1).id;
  expect(owner.get_doc({ docId }).content).toContain('2000 of 2000 findings');
});

test('drift is reported until its node changes', () => {
  const { owner, build, find, complete } = discovering();
  const nodeId = build([branch('Loans')]).loans;
  find({ nodeId, state: 'shipped' });
  complete();
  expect(owner.validate_project().issues).toMatchObject([{ code: 'DRIFT', nodeId }]);
  owner.update_node({ nodeId, status: 'done' });
  expect(owner.validate_project().issues).toEqual([]);
});
