import { expect, test } from 'vitest';
import { evaluate, SECRETS } from './evaluate.ts';

test('a short secret fails the deployment by name', async () => {
  await expect(evaluate('preview', { secrets: { ...SECRETS, OperatorKey: 'o'.repeat(31) } })).rejects.toThrow(
    'OperatorKey needs at least 32',
  );
});
