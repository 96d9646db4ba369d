import { settings } from './settings.ts';

const original = new sst.aws.Dynamo('Table', {
  fields: { pk: 'string', sk: 'string' },
  primaryIndex: { hashKey: 'pk', rangeKey: 'sk' },
  ttl: 'ttl',
  // A record only wakes the processor, which reads the journal itself.
  stream: 'keys-only',
  deletionProtection: $app.protect,
});

/** Point-in-time recovery makes a new table. The original stays beside it, untouched. */
export const table = settings.THROUGHLINE_RESTORED_TABLE
  ? sst.aws.Dynamo.get('RestoredTable', settings.THROUGHLINE_RESTORED_TABLE)
  : original;
