import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SAFEGUARDS } from './safeguards.ts';
import { brokenSource } from './without.ts';

test.each(Object.entries(SAFEGUARDS))('the swap that breaks %s still fits the code', (name, { file }) => {
  expect(brokenSource(name)).not.toBe(readFileSync(file, 'utf8'));
});
