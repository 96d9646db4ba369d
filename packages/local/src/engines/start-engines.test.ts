import { existsSync, mkdirSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { DynamoDBClient, GetItemCommand, PutItemCommand, ScanCommand } from '@aws-sdk/client-dynamodb';
import { GetQueueUrlCommand, ReceiveMessageCommand, SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
import { Level } from 'level';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../../../../test/support/folder.ts';
import { eventually } from '../../../../test/support/waiting.ts';
import { startEngines } from './start-engines.ts';

const Key = { pk: { S: 'T#1' }, sk: { S: 'LOG#1' } };
const put = ({ dynamo, table }) => new DynamoDBClient(dynamo).send(new PutItemCommand({ TableName: table, Item: Key }));
const get = async ({ dynamo, table }) =>
  (await new DynamoDBClient(dynamo).send(new GetItemCommand({ TableName: table, Key }))).Item;
const socketOf = (config) => config.requestHandler.httpAgent.options.socketPath;

async function start(options) {
  const engines = await startEngines(options);
  onTestFinished(engines.stop);
  return engines;
}

test('a folder keeps the table from one start to the next, however long its path', async () => {
  const folder = join(temporaryFolder(), 'deep'.repeat(40));
  const first = await start({ folder });
  await put(first);
  await first.stop();
  expect(await get(await start({ folder }))).toEqual(Key);
});

test('the sockets are private, and gone after a stop', async () => {
  const engines = await start();
  const folder = dirname(socketOf(engines.dynamo));
  expect(dirname(socketOf(engines.sqs))).toBe(folder);
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  await engines.stop();
  expect(existsSync(folder)).toBe(false);
});

test('a temporary folder too long for a socket is passed over', async () => {
  const long = join(temporaryFolder(), 'long'.repeat(30));
  mkdirSync(long);
  vi.stubEnv('TMPDIR', long);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(socketOf((await start()).dynamo).length).toBeLessThanOrEqual(103);
});

test('the sockets of a killed server are cleared away', async () => {
  const folder = temporaryFolder();
  const first = await start({ folder });
  await first.stop();
  const leftover = dirname(socketOf(first.dynamo));
  mkdirSync(leftover);
  await start({ folder });
  expect(existsSync(leftover)).toBe(false);
});

test('a second start on a folder is refused by name, and the first goes on', async () => {
  const folder = temporaryFolder();
  const first = await start({ folder });
  await expect(startEngines({ folder })).rejects.toThrow(`is using the data folder ${folder}.`);
  await put(first);
  expect(await get(first)).toEqual(Key);
});

test('a table whose creation was cut short is made again', async () => {
  const folder = temporaryFolder();
  await (await start({ folder })).stop();
  const level = new Level(join(folder, 'table'), { valueEncoding: 'json' });
  await level.put('table~throughline', { ...(await level.get('table~throughline')), TableStatus: 'CREATING' });
  await level.close();

  const engines = await start({ folder });
  await put(engines);
  expect(await get(engines)).toEqual(Key);
});

test('a stop under load is clean, and keeps every put that was acknowledged', async () => {
  const folder = temporaryFolder();
  const engines = await start({ folder });
  const client = new DynamoDBClient({ ...engines.dynamo, maxAttempts: 1 });
  const acknowledged = [];
  async function write(pk) {
    for (let n = 0; ; n++) {
      const Item = { pk: { S: pk }, sk: { S: String(n) } };
      await client.send(new PutItemCommand({ TableName: engines.table, Item }));
      acknowledged.push(Item);
      await client.send(new ScanCommand({ TableName: engines.table }));
    }
  }
  const writers = Promise.allSettled([...'abcdefghijklmnop'].map(write));
  await eventually(() => acknowledged.length > 100);
  await engines.stop();
  await writers;

  const { dynamo, table } = await start({ folder });
  const { Items } = await new DynamoDBClient(dynamo).send(new ScanCommand({ TableName: table }));
  expect(Items).toEqual(expect.arrayContaining(acknowledged));
});

test('the table outlives a request that is abandoned half way', async () => {
  const engines = await start();
  const headers = { 'content-length': 100, expect: '100-continue' };
  const abandoned = request({ socketPath: socketOf(engines.dynamo), method: 'POST', headers });
  await new Promise((resolve) => abandoned.on('continue', () => abandoned.destroy()).on('error', resolve));
  await put(engines);
  expect(await get(engines)).toEqual(Key);
});

test.each(['resume', 'notify'])(
  'a message that keeps failing leaves the %s queue for its dead letters',
  async (name) => {
    const engines = await start();
    const sqs = new SQSClient(engines.sqs);
    const QueueUrl = engines.queues[name];
    const Entries = [{ Id: '1', MessageBody: 'poison', MessageGroupId: 'tenant' }];
    await sqs.send(new SendMessageBatchCommand({ QueueUrl, Entries }));

    let receives = 0;
    while ((await sqs.send(new ReceiveMessageCommand({ QueueUrl, VisibilityTimeout: 0 }))).Messages) receives++;

    const dead = await sqs.send(new GetQueueUrlCommand({ QueueName: `${name}-dead` }));
    const { Messages } = await sqs.send(new ReceiveMessageCommand({ QueueUrl: dead.QueueUrl }));
    expect([receives, Messages.map(({ Body }) => Body)]).toEqual([5, ['poison']]);
  },
);
