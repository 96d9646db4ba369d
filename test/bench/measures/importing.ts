import assert from 'node:assert/strict';
import { backlogOf, csvOf } from '../backlog.ts';
import { atMostTimes, type Finding, ms, rounded } from '../finding.ts';
import { settled, startSite } from '../site.ts';
import { Samples } from '../timing.ts';

const ROUNDS = 3;
const MOST_MEGABYTES = 500;

export async function* importing(): AsyncIterable<Finding> {
  const samples = new Samples();
  let peakBytes = 0;
  for (let round = 0; round < ROUNDS; round++) {
    await using site = await startSite();
    // The first two compile the code, which would flatter the ratio.
    for (const [place, size] of [1000, 1000, 1000, 10_000].entries()) {
      const [project, file] = [await site.addProject(), csvOf(backlogOf(size))];
      await samples.time(place < 2 ? '' : `reply ${size}`, () => site.owner.post(`${project}/import`, file));
      await samples.time(`views ${size}`, () => settled(site.owner, project));
      assert.equal((await site.owner.get(`${project}/nodes/N-${size}`)).wbs, String(size));
    }
    peakBytes = Math.max(peakBytes, (await site.stop()).peakBytes);
  }
  const what = 'importing 10,000 tasks';
  yield atMostTimes(`${what}, against 1,000`, samples.median('reply 10000'), samples.median('reply 1000'), 12);
  yield { what: `${what}, from the reply until the views are written`, figure: ms(samples.median('views 10000')) };
  yield {
    what: `${what}, the server's peak memory with its engines`,
    figure: `${rounded(peakBytes / 1e6)} MB`,
    target: `under ${MOST_MEGABYTES}`,
    holds: peakBytes < MOST_MEGABYTES * 1e6,
  };
}
