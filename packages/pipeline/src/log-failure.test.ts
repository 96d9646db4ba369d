import { refuse } from '@throughline/core';
import { jsonLog } from '@throughline/store';
import { expect, test } from 'vitest';
import { consume } from './consumer.ts';

test.each([
  ['BUSY', { level: 'warn', Busy: 1 }],
  ['FORBIDDEN', { level: 'error', Errors: 1 }],
])('a message that is refused as %s is tried again, and the log names the code', async (code, counted) => {
  const lines = [];
  const services = {
    deliveries: { get: async () => refuse(code, 'Not now.') },
    log: jsonLog((line) => lines.push(JSON.parse(line)), 'Throughline'),
  };
  const Records = [{ messageId: 'm1', body: JSON.stringify({ tenantId: 't1', deliveryId: 'd1' }) }];
  expect(await consume(services, { Records })).toEqual({ batchItemFailures: [{ itemIdentifier: 'm1' }] });
  expect(lines).toMatchObject([{ code, messageId: 'm1', ...counted }]);
});
