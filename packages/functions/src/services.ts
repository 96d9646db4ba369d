import { DynamoDBClient, type DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';
import { SQSClient, type SQSClientConfig } from '@aws-sdk/client-sqs';
import { Queues, type Services } from '@throughline/pipeline';
import { Deliveries, Instance, jsonLog, Table } from '@throughline/store';
import type { Settings } from './settings.ts';

/** How the functions reach the world. Deployed, all of it is the SDK's default. */
export interface Connections {
  dynamo?: DynamoDBClientConfig;
  sqs?: SQSClientConfig;
  /** Called with each DynamoDB client that is made, to add middleware. */
  tap?: (client: DynamoDBClient) => void;
  clock?: () => number;
  writeLog?: (line: string) => void;
}

/** The SDK has no timeout of its own, and a hung call would hold a space's turn for ever. */
const requestHandler = { connectionTimeout: 2000, requestTimeout: 5000, throwOnRequestTimeout: true };

export function createServices(settings: Settings, connections: Connections = {}): Services {
  const { dynamo, sqs, tap, clock = Date.now, writeLog = console.error } = connections;
  const client = new DynamoDBClient({ requestHandler, ...dynamo });
  const singleAttemptClient = new DynamoDBClient({ requestHandler, ...dynamo, maxAttempts: 1 });
  for (const each of [client, singleAttemptClient]) tap?.(each);
  const table = new Table(settings.table, client, singleAttemptClient);
  return {
    instance: new Instance({ table, deployment: settings, clock }),
    deliveries: new Deliveries(table),
    queues: new Queues(new SQSClient({ requestHandler, ...sqs }), settings.queues),
    log: jsonLog(writeLog),
  };
}
