import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turns } from './turns.ts';

/** The turns after which the event loop came round before the next began, which is when a rival's put can land. */
async function restsAmong(count: number): Promise<number[]> {
  const turns = new Turns();
  const rests = [];
  let hasComeRound = false;
  async function task(place: number) {
    if (hasComeRound) rests.push(place);
    await sleep(2);
    hasComeRound = false;
    void nextTick().then(() => {
      hasComeRound = true;
    });
  }
  await Promise.all(Array.from({ length: count }, (_, place) => turns.take(() => task(place))));
  return rests;
}

test('a long queue rests after every eighth turn, and a short one never', async () => {
  expect([await restsAmong(20), await restsAmong(8)]).toEqual([[8, 16], []]);
});

test('a turn that fails does not stop the next', async () => {
  const turns = new Turns();
  const results = await Promise.allSettled([turns.take(() => Promise.reject(new Error())), turns.take(async () => 1)]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
});
