import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { TABLE } from '../../../packages/local/src/engines/table.ts';
import { dynamoAt, handlersOn } from '../engines.ts';
import { atMostTimes, type Finding } from '../finding.ts';
import { startSite } from '../site.ts';
import { Samples } from '../timing.ts';

const [WARM_UP_ROUNDS, ROUNDS, WRITES] = [10, 10, 100];
/** About what the commit of that write holds. */
const DATA = 'x'.repeat(800);
/** Long enough for the server's last fold to end, so that the others meet an idle engine. */
const FOLD_MS = 400;

/** A change of priority, made in the two ways that the product runs, against the SDK's put of one item. */
export async function* smallWrite(): AsyncIterable<Finding> {
  await using site = await startSite();
  const [served, shared] = [await site.addProject(100), await site.addProject(100)];
  const { api } = handlersOn(site.engines);
  const dynamo = new DynamoDBClient(dynamoAt(site.engines));
  let slot = 0;

  const writers = {
    'over HTTP to the embedded server, which folds it too': async (priority: string) =>
      assert.equal((await site.agent.patch(`${served}/nodes/N-50`, { priority })).priority, priority),
    "in a handler that shares its table, as Lambda's does": async (priority: string) => {
      const body = JSON.stringify({ priority });
      const headers = { authorization: `Bearer ${site.agent.key}`, 'content-length': String(body.length) };
      const response = await api(new Request(`${site.url}${shared}/nodes/N-50`, { method: 'PATCH', headers, body }));
      assert.equal((await response.json()).priority, priority);
    },
  };
  function put() {
    const Item = { pk: { S: 'BENCH' }, sk: { S: String(slot++) }, data: { S: DATA } };
    return dynamo.send(new PutItemCommand({ TableName: TABLE, Item, ConditionExpression: 'attribute_not_exists(pk)' }));
  }

  const samples = new Samples();
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [name, write] of Object.entries({ put, ...writers })) {
      for (let count = 0; count < WRITES; count++) {
        await samples.time(round < 0 ? '' : name, () => write(count % 2 ? 'P1' : 'P3'));
      }
      await sleep(FOLD_MS);
    }
  }
  for (const how of Object.keys(writers)) {
    yield atMostTimes(`a small write ${how}, against a bare put`, samples.median(how), samples.median('put'), 3);
  }
}
