import { setTimeout as sleep } from 'node:timers/promises';
import {
  CreateTableCommand,
  DescribeTableCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  ListTablesCommand,
} from '@aws-sdk/client-dynamodb';

export const TABLE = 'throughline';

/**
 * Creates the table if it is absent. `half-made` is a table whose creation was cut short by a crash:
 * dynalite never finishes it, refuses to delete it, and has let nothing be written to it.
 */
export async function ensureTable(config: DynamoDBClientConfig): Promise<'ready' | 'half-made'> {
  const client = new DynamoDBClient(config);
  const isCreating = async () => {
    const { Table } = await client.send(new DescribeTableCommand({ TableName: TABLE }));
    return Table?.TableStatus === 'CREATING';
  };

  const { TableNames } = await client.send(new ListTablesCommand());
  if (TableNames?.includes(TABLE)) return (await isCreating()) ? 'half-made' : 'ready';

  await client.send(
    new CreateTableCommand({
      TableName: TABLE,
      BillingMode: 'PAY_PER_REQUEST',
      AttributeDefinitions: [
        { AttributeName: 'pk', AttributeType: 'S' },
        { AttributeName: 'sk', AttributeType: 'S' },
      ],
      KeySchema: [
        { AttributeName: 'pk', KeyType: 'HASH' },
        { AttributeName: 'sk', KeyType: 'RANGE' },
      ],
    }),
  );
  // The SDK's waiter pauses for whole seconds.
  while (await isCreating()) await sleep(2);
  return 'ready';
}
