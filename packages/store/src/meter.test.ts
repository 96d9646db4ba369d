import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { useEngines } from '../../../test/support/engines.ts';
import { Meter } from './meter.ts';
import { Table } from './table.ts';

const engines = useEngines();
const NOON = Date.parse('2031-03-04T12:00:00Z');
const at = (seconds) => new Date(NOON + seconds * 1000).toISOString();
let tenants = 0;

/** Two instances' meters on one clock, and a tenant that is new to them. */
function twoMeters() {
  const state = { seconds: 0, writes: 0, isDown: false };
  const client = new DynamoDBClient(engines.dynamo);
  client.middlewareStack.add((next, { commandName }) => (request) => {
    if (state.isDown) throw new Error('the table is down');
    if (commandName !== 'QueryCommand') state.writes++;
    return next(request);
  });
  const meter = () => new Meter(new Table(engines.table, client, client), () => NOON + state.seconds * 1000);
  return { state, one: meter(), two: meter(), tenant: `ten_${++tenants}` };
}

test('two instances hold one rate between them, without a write for each request', async () => {
  const { state, one, two, tenant } = twoMeters();
  state.seconds = 15;
  const outcomes = await Promise.allSettled(
    Array.from({ length: 2200 }, (_, place) => [one, two][place % 2].charge(tenant, 2000, 1, 'key_a')),
  );
  const refusals = outcomes.flatMap(({ reason }) => reason ?? []);
  expect(refusals).toHaveLength(200);
  expect(new Set(refusals.map(({ code }) => code))).toEqual(new Set(['RATE_LIMITED']));
  expect(state.writes).toBeLessThan(220);

  const writes = state.writes;
  await expect(one.charge(tenant, 2000, 1, 'key_a')).rejects.toMatchObject({ code: 'RATE_LIMITED' });
  expect(state.writes).toBe(writes);

  await one.charge('ten_neighbour', 2000, 1, null);
  state.seconds = 60;
  await one.charge(tenant, 2000, 1, 'key_a');
  await two.requestsByDay(tenant);
  expect(await one.requestsByDay(tenant)).toEqual([{ date: '2031-03-04', requests: 2001 }]);
});

test('a request counts on the day that it was made, however late it is written down', async () => {
  const { state, one, tenant } = twoMeters();
  for (const _ of [1, 2, 3]) await one.charge(tenant, null, 1, 'key_a');
  state.seconds = 86_400;
  await one.charge(tenant, null, 1, 'key_a');
  expect(await one.requestsByDay(tenant)).toEqual([
    { date: '2031-03-05', requests: 1 },
    { date: '2031-03-04', requests: 3 },
  ]);
});

test("a key's last use is known to within a minute, though its instance then goes idle", async () => {
  const { state, one, two, tenant } = twoMeters();
  await one.charge(tenant, null, 1, 'key_a');
  state.seconds = 3600;
  await one.charge(tenant, null, 1, 'key_b');
  await one.charge(tenant, null, 1, 'key_a');
  expect((await two.keysLastUsed(tenant)).get('key_a')).toBe(at(3600));
});

test("an instance that saves late does not turn a key's last use back", async () => {
  const { state, one, two, tenant } = twoMeters();
  for (const _ of [1, 2]) await one.charge(tenant, null, 1, 'key_a');
  state.seconds = 3600;
  await two.charge(tenant, null, 1, 'key_a');
  expect((await one.keysLastUsed(tenant)).get('key_a')).toBe(at(3600));
});

test('a count that cannot be saved does not fail its request', async () => {
  const { state, one, tenant } = twoMeters();
  state.isDown = true;
  await expect(one.charge(tenant, null, 1, 'key_a')).resolves.toBeUndefined();
});
