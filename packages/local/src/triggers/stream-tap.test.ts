import { DynamoDBClient, GetItemCommand, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { useEngines } from '../../../../test/support/engines.ts';
import { tapJournal } from './stream-tap.ts';

const engines = useEngines();
const key = (pk, sk) => ({ pk: { S: pk }, sk: { S: sk } });

function tapped() {
  const client = new DynamoDBClient(engines.dynamo);
  const seen = [];
  tapJournal(client, ({ pk, sk }) => seen.push(`${pk} ${sk}`));
  return { client, seen, TableName: engines.table };
}

test('a put to the journal is seen, and nothing else is', async () => {
  const { client, seen, TableName } = tapped();
  await client.send(new PutItemCommand({ TableName, Item: key('a', 'LOG#1') }));
  await client.send(new PutItemCommand({ TableName, Item: key('a', 'NODE#1') }));
  await client.send(new GetItemCommand({ TableName, Key: key('a', 'LOG#1') }));
  expect(seen).toEqual(['a LOG#1']);
});

test('a put whose reply is an error is seen too, and still fails', async () => {
  const { client, seen, TableName } = tapped();
  const put = new PutItemCommand({ TableName, Item: key('b', 'LOG#1'), ConditionExpression: 'attribute_exists(pk)' });
  await expect(client.send(put)).rejects.toThrow('conditional request failed');
  expect(seen).toEqual(['b LOG#1']);
});
