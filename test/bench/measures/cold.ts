import assert from 'node:assert/strict';
import { atMostTimes, type Finding, ms } from '../finding.ts';
import { coldGet } from '../loop.ts';
import { startSite } from '../site.ts';
import { Samples } from '../timing.ts';

const [WARM_UP_ROUNDS, ROUNDS] = [20, 50];

export async function* cold(): AsyncIterable<Finding> {
  await using site = await startSite();
  const projects = { 100: await site.addProject(100), 10000: await site.addProject(10_000) };
  const samples = new Samples();
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [size, project] of Object.entries(projects)) {
      const nodeId = `N-${Number(size) - Math.abs(round)}`;
      const context = await coldGet(site, `${project}/nodes/${nodeId}/dev-context`, round < 0 ? '' : size, samples);
      assert.deepEqual([context.task.id, context.source], [nodeId, 'view']);
    }
  }
  const what = "a cold instance's dev context at 10,000 tasks, against 100";
  yield atMostTimes(what, samples.median('10000'), samples.median('100'), 1.5);

  for (let round = 0; round < 5; round++) {
    assert.ok((await coldGet(site, `${projects[10000]}/next-task`, 'load', samples)).task);
  }
  yield {
    what: "a cold instance's next task at 10,000 tasks, which loads the plan",
    figure: ms(samples.median('load')),
  };
}
