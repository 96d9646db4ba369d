import fc from 'fast-check';
import { expect, test } from 'vitest';
import { endpointsOf, operations, operationsByName } from '../../packages/core/src/index.ts';
import { seeds } from '../support/seeds.ts';
import { requestFor, shuffledCalls } from './calls.ts';
import { damagedJson, damagedText } from './damage.ts';
import { useProbe } from './probe.ts';
import { readProject } from './read-back.ts';
import { asLines } from './sample-files.ts';
import { setScene } from './scene.ts';

const EXPORTS_EACH = 6;

const probe = useProbe();
const commands = endpointsOf(operations).filter(
  ({ operation, pathFields }) =>
    operation.type === 'command' && pathFields.includes('project') && operation.name !== 'delete_project',
);

/** Items are numbered again after one is left out, so that the damage gets past the check of their order. */
function damagedExport(items): fc.Arbitrary<{ file: string | Buffer; damage: string }> {
  const place = fc.nat(items.length - 1);
  const changed = place.chain((at) =>
    damagedJson(items[at]).map((item) => ({
      file: asLines(items.with(at, item)),
      damage: `this item: ${asLines([item]).slice(0, 1500)}`,
    })),
  );
  const shortened = place.map((at) => ({
    file: asLines(items.toSpliced(at, 1).map((item, n) => ({ ...item, n }))),
    damage: `no ${items[at].kind} ${items[at].id}`,
  }));
  const torn = damagedText(asLines(items)).map((file) => ({ file, damage: 'torn bytes' }));
  return fc.noBias(fc.oneof({ weight: 4, arbitrary: changed }, shortened, torn));
}

test.each(seeds(1))('a damaged export is refused whole, or gives a project that works, seed %i', async (seed) => {
  const { scene, owner, project, addProject } = await setScene(probe.server);
  const exports = fc.sample(damagedExport(await owner.list(`${project}/export`)), { seed, numRuns: EXPORTS_EACH });

  for (const [place, { file, damage }] of exports.entries()) {
    const copy = { ...scene, project: `copy-${place}` };
    const path = await addProject({ slug: copy.project });
    // A project's first commit is made by whoever first opens it.
    expect(await owner.get(path)).toMatchObject({ slug: copy.project });
    probe.circumstance = `after an export with ${damage}`;
    const headers = { authorization: `Bearer ${owner.key}` };
    const { isAccepted } = await probe.send({
      method: 'POST',
      path: `${path}/import`,
      headers,
      body: file,
      operation: operationsByName.import_plan,
    });
    if (!isAccepted) continue;

    await probe.server.fold();
    probe.server.goCold();
    await readProject(probe, copy);
    for (const { endpoint, call } of shuffledCalls(commands, 1, seed * EXPORTS_EACH + place))
      await probe.send(requestFor(copy, endpoint, call));
  }
});
