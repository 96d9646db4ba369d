import { expect, test } from 'vitest';
import { toCursor } from '../kernel/page.ts';
import { refusalOf, world } from '../testing/world.ts';

test.each(['0.0', '00.1'])('the position %s, before the first commit, is no cursor of a feed', (position) => {
  expect(refusalOf(() => world().owner.list_events({ after: toCursor(position) })).detail).toContain('is not a cursor');
});
