import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Collection } from './collection.ts';
import { Miss } from './reader.ts';

const byLabel = { kind: 'node', keys: ({ labels }) => labels, compare: (a, b) => a.rank - b.rank };

test('an index that follows every change equals one built afterwards', () => {
  const node = fc.record({ rank: fc.nat(3), labels: fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 3 }) });
  const writes = fc.array(fc.tuple(fc.constantFrom(...'pqrstu'), fc.option(node, { nil: undefined })), {
    maxLength: 40,
  });
  fc.assert(
    fc.property(writes, (changes) => {
      const [followed, built] = [new Collection('node'), new Collection('node')];
      followed.groups(byLabel);
      for (const [id, fields] of changes)
        for (const each of [followed, built]) each.set(id, fields && { id, ...fields });
      expect(followed.groups(byLabel)).toEqual(built.groups(byLabel));
    }),
    { seed: 1 },
  );
});

test.each([
  [false, 'b', ['a', 'b'], ['a', 'b', 'c', 'd']],
  [true, 'c', ['d', 'c'], ['d', 'c', 'b', 'a']],
])('a scan (descending: %s) misses where what was fetched ends', (descending, lastId, fetched, all) => {
  const replies = new Collection('reply');
  for (const id of 'cadb') replies.set(id, { id });
  const range = { kind: 'reply', descending };
  replies.markFetched(range, lastId);

  const seen = [];
  expect(() => {
    for (const { id } of replies.scan(range)) seen.push(id);
  }).toThrow(Miss);
  expect(seen).toEqual(fetched);

  replies.markFetched({ ...range, after: lastId }, null);
  expect([...replies.scan(range)].map(({ id }) => id)).toEqual(all);
});
