import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually } from '../../../../test/support/waiting.ts';
import { schedule } from './schedule.ts';

test('a slow job never overlaps itself, goes on after it fails, and is waited for by a stop', async () => {
  const steps = [];
  const errors = [];
  async function job() {
    steps.push('start');
    await sleep(10);
    steps.push('end');
    throw new Error('failed');
  }
  const trigger = schedule(job, 0.001, (error) => errors.push(error));
  await eventually(() => errors.length >= 3);
  await trigger.stop();
  expect(steps).toEqual(errors.flatMap(() => ['start', 'end']));
});

test('the first run is at once, and a stop does not wait for the next', async () => {
  let runs = 0;
  await schedule(async () => void runs++, 3600, expect.unreachable).stop();
  expect(runs).toBe(1);
});
