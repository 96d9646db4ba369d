import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BACKLOG_FORMATS } from '../../packages/core/src/exchange/formats.ts';
import { operationsByName } from '../../packages/core/src/index.ts';
import { seeds } from '../support/seeds.ts';
import { createTenant } from '../support/tenant.ts';
import { useProbe } from './probe.ts';
import { importOwnExport, readProject } from './read-back.ts';
import { SAMPLES } from './sample-files.ts';

const FILES_EACH = 30;

const probe = useProbe();

describe.each(seeds(1))('seed %i', (seed) => {
  test.each(BACKLOG_FORMATS)('a damaged %s file is imported or refused whole', async (format) => {
    const tenant = await createTenant(probe.server.credentials);
    const { owner, project } = tenant;
    const { sound, damaged } = SAMPLES[format];
    expect(await owner.post(`${project}/import`, sound)).toMatchObject({ format });

    // Each goes over what the others left, so merging is tried as much as reading.
    const accepted = [];
    for (const [place, body] of fc.sample(fc.noBias(damaged), { seed, numRuns: FILES_EACH }).entries()) {
      const path = `${project}/import${place % 2 ? `?format=${format}` : ''}`;
      const headers = { authorization: `Bearer ${owner.key}` };
      accepted.push(
        (await probe.send({ method: 'POST', path, headers, body, operation: operationsByName.import_plan })).isAccepted,
      );
    }
    expect(accepted).toContain(true);

    await importOwnExport(tenant);
    await probe.server.fold();
    probe.server.goCold();
    await readProject(probe, { keys: { owner: owner.key }, project: 'lending', ids: { nodeId: ['N-1', 'N-3'] } });
  });
});
