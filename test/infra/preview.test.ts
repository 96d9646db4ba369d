import { expect, test } from 'vitest';
import { evaluate } from './evaluate.ts';

test('a stage other than production can be removed whole', async () => {
  const stack = await evaluate('preview');
  expect(stack.all('table:Table')).toMatchObject([{ deletionProtectionEnabled: false }]);
  expect(stack.retained).toEqual([]);
  expect(stack.isProtected).toBe(false);
});
