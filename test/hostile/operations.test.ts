import { expect, test } from 'vitest';
import { endpointsOf, operations } from '../../packages/core/src/index.ts';
import { seeds } from '../support/seeds.ts';
import { requestFor, shuffledCalls } from './calls.ts';
import { useProbe } from './probe.ts';
import { importOwnExport, readPages, readProject } from './read-back.ts';
import { learnIds, setScene } from './scene.ts';

const CALLS_EACH = 8;

const probe = useProbe();
const endpoints = endpointsOf(operations);
const reached = { http: new Set(), mcp: new Set() };

async function callEach(scene, some, seed) {
  for (const { endpoint, call } of shuffledCalls(some, CALLS_EACH, seed)) {
    const { isAccepted, body } = await probe.send(requestFor(scene, endpoint, call));
    if (!isAccepted) continue;
    reached[call.door].add(endpoint.operation.name);
    learnIds(scene, body);
  }
}

test.each(seeds(3))('generated calls to every operation are answered or refused, seed %i', async (seed) => {
  const { scene, ...tenant } = await setScene(probe.server);
  const deletions = endpoints.filter(({ method }) => method === 'DELETE');
  const lastOfAll = ['delete_project', 'delete_tenant'].map((name) =>
    deletions.find(({ operation }) => operation.name === name),
  );
  await callEach(
    scene,
    endpoints.filter((each) => !deletions.includes(each)),
    seed,
  );

  await probe.server.fold();
  probe.server.goCold();
  await readProject(probe, scene);
  expect(await readPages(probe, scene)).toBeGreaterThan(10);
  await importOwnExport(tenant);

  await callEach(
    scene,
    deletions.filter((each) => !lastOfAll.includes(each)),
    seed,
  );
  for (const endpoint of lastOfAll) await callEach(scene, [endpoint], seed);
  await probe.server.fold();
});

test.skipIf(seeds(3).length < 3)('the calls got past the schemas, to the rules', () => {
  const missed = endpoints
    .map(({ operation }) => operation.name)
    .filter((name) => !reached.http.has(name) && !reached.mcp.has(name));
  console.log({ operations: endpoints.length, overMcp: reached.mcp.size, neverAccepted: missed });
  expect(missed.length).toBeLessThan(endpoints.length * 0.1);
  expect(reached.mcp.size).toBeGreaterThan(endpoints.length * 0.5);
  expect(probe.counts.written).toBeGreaterThan(probe.counts.sent * 0.05);
});
