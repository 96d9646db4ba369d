import { expect, test } from 'vitest';
import { gapAfter, retryAfterMs } from './schedule.ts';

test('a gap is within a fifth of its step, and never shorter than Retry-After asks, up to a day', () => {
  expect([gapAfter(1, 0), gapAfter(1, 1), gapAfter(9, 0.5), gapAfter(10, 0.5)]).toEqual([4000, 6000, 86_400_000, null]);
  expect([gapAfter(1, 0, 60_000), gapAfter(1, 0, 1e12)]).toEqual([60_000, 86_400_000]);
});

test('Retry-After is read as seconds or as a date, and otherwise ignored', () => {
  const now = Date.parse('2030-01-01T00:00:00Z');
  expect(['7', 'Tue, 01 Jan 2030 00:01:00 GMT', 'soon', undefined].map((header) => retryAfterMs(header, now))).toEqual([
    7000, 60_000, 0, 0,
  ]);
});
