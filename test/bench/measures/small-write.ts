import assert from 'node:assert/strict';
import { DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { TABLE } from '../../../packages/local/src/engines/table.ts';
import { dynamoAt } from '../engines.ts';
import { atMostTimes, type Finding } from '../finding.ts';
import { settled, startSite } from '../site.ts';
import { Samples } from '../timing.ts';

const [WARM_UP_ROUNDS, ROUNDS, WRITES] = [10, 10, 100];
/** About what the commit of that write holds. */
const DATA = 'x'.repeat(800);

/** A change of priority over HTTP, with all that it sets off, against the SDK's put to an otherwise idle engine. */
export async function* smallWrite(): AsyncIterable<Finding> {
  await using site = await startSite();
  const project = await site.addProject(100);
  const dynamo = new DynamoDBClient(dynamoAt(site.engines));
  let slot = 0;

  async function round(samples: Samples) {
    for (let count = 0; count < WRITES; count++) {
      const priority = count % 2 ? 'P1' : 'P3';
      const node = await samples.time('write', () => site.agent.patch(`${project}/nodes/N-50`, { priority }));
      assert.equal(node.priority, priority);
    }
    await settled(site.agent, project);
    for (let count = 0; count < WRITES; count++) {
      const Item = { pk: { S: 'BENCH' }, sk: { S: String(slot++) }, data: { S: DATA } };
      const put = new PutItemCommand({ TableName: TABLE, Item, ConditionExpression: 'attribute_not_exists(pk)' });
      await samples.time('put', () => dynamo.send(put));
    }
  }

  const samples = new Samples();
  for (let count = -WARM_UP_ROUNDS; count < ROUNDS; count++) await round(count < 0 ? new Samples() : samples);
  yield atMostTimes('a small write, against a bare conditional put', samples.median('write'), samples.median('put'), 3);
}
