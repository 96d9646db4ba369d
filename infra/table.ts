export const table = new sst.aws.Dynamo('Table', {
  fields: { pk: 'string', sk: 'string' },
  primaryIndex: { hashKey: 'pk', rangeKey: 'sk' },
  ttl: 'ttl',
  // A record only wakes the processor, which reads the journal itself.
  stream: 'keys-only',
  deletionProtection: $app.protect,
});
