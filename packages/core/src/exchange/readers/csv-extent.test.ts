import { expect, test } from 'vitest';
import { refusalOf } from '../../testing/world.ts';
import { refuseOversizedTable } from './csv-extent.ts';

const [ROWS, CELLS] = ['\n'.repeat(50_001), ';'.repeat(5000)];

test('separators inside a quoted cell do not count', () => {
  expect(() => refuseOversizedTable(`5" disk; "a ""b""${ROWS}${CELLS}"\n${CELLS.slice(1)}`, ';')).not.toThrow();
});

test.each([
  ['50,000 rows', ROWS],
  ['5,000 columns', CELLS],
])('a quote in a bare cell does not hide more than %s', (words, excess) => {
  expect(refusalOf(() => refuseOversizedTable(`5" disk${excess}`, ';')).detail).toContain(words);
});
