import { expect, test } from 'vitest';
import { operationsByName } from '../../packages/core/src/index.ts';
import { startReceiver } from '../support/receiver.ts';
import { Probe } from './probe.ts';

test.each([
  [500, false, 'failed'],
  [409, true, 'was refused, and wrote'],
  [200, false, 'its schema refuses'],
])('the probe notes a server that answers %i, having written: %s', async (status, writes, fault) => {
  const commits = [];
  const { url } = await startReceiver(() => {
    if (writes) commits.push({});
    return status;
  });
  const probe = Object.assign(new Probe(), { server: { url, commits, errors: [] } });
  await probe.send({ method: 'POST', path: '', headers: {}, operation: operationsByName.update_node });
  expect(probe.faults).toEqual([expect.stringContaining(fault)]);
});
