import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startChild } from '../child.ts';
import { atMostTimes, type Finding, rounded } from '../finding.ts';
import { warmUp } from '../loop.ts';
import { settled, startSite } from '../site.ts';
import { percentile, Samples } from '../timing.ts';

const CONNECTIONS = 32;
const [ROUNDS, CALLS, PAUSE_MS] = [3, 150, 30];

const FLOODERS = {
  'floods with no rate limit': undefined,
  'floods past its rate limit': { requestsPerMinute: 600 },
};

export async function* flood(): AsyncIterable<Finding> {
  await using site = await startSite();
  await warmUp(site);
  const project = await site.addProject(100);
  const samples = new Samples();

  /** Writes and reads by turns, with a pause after each call. */
  async function beQuiet(name: string) {
    const node = `${project}/nodes/N-50`;
    for (let count = 0; count < CALLS; count += 2) {
      const labels = [`call-${count}`];
      await samples.time(name, () => site.agent.patch(node, { labels }));
      await sleep(PAUSE_MS);
      assert.deepEqual((await samples.time(name, () => site.agent.get(`${node}/dev-context`))).task.labels, labels);
      await sleep(PAUSE_MS);
    }
  }

  for (const [how, limits] of Object.entries(FLOODERS)) {
    const floods = [];
    for (let round = 0; round < ROUNDS; round++) {
      const { owner, addProject } = await site.addTenant(limits);
      const settings = { url: site.url, key: owner.key, project: await addProject(100), connections: CONNECTIONS };
      await beQuiet(`alone ${how}`);
      const flooder = await startChild('flooder', settings);
      await beQuiet(how);
      floods.push(await flooder.stop());
      await settled(site.agent, project);
    }
    const [beside, alone] = [how, `alone ${how}`].map((name) => percentile(samples.of(name), 95));
    yield atMostTimes(`a quiet tenant's p95 beside one that ${how}, against alone`, beside, alone, 2);
    const sum = (field: string) => floods.reduce((total, each) => total + each[field], 0);
    const [served, limited] = ['served', 'limited'].map((field) => rounded(sum(field) / sum('seconds')));
    yield { what: 'that flood', figure: `${served} calls a second served, and ${limited} refused` };
  }
}
