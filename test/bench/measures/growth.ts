import { csvOf, treeCsvOf } from '../backlog.ts';
import { atMostTimes, type Finding } from '../finding.ts';
import { LOOP_CALLS, warmUp, work } from '../loop.ts';
import { settled, startSite } from '../site.ts';
import { Samples } from '../timing.ts';

const ROUNDS = 5;
/** Most of what a backlog of 100 has left to do. */
const TASKS = 60;

export async function* growth(): AsyncIterable<Finding> {
  await using site = await startSite();
  await warmUp(site);
  for (const [shape, fileOf] of Object.entries({ list: csvOf, tree: treeCsvOf })) {
    const large = await site.addProject(10_000, { fileOf });
    const [atSmall, atLarge] = [new Samples(), new Samples()];
    for (let round = 0; round < ROUNDS; round++) {
      await work(site.agent, await site.addProject(100, { fileOf }), TASKS, atSmall);
      await work(site.agent, large, TASKS, atLarge);
      await settled(site.agent, large);
    }
    for (const call of LOOP_CALLS) {
      const what = `${call} in a ${shape} of 10,000 tasks, against 100`;
      yield atMostTimes(what, atLarge.median(call), atSmall.median(call), 2);
    }
  }
}
