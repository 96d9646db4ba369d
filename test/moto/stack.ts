import { randomBytes, randomUUID } from 'node:crypto';
import { CreateTableCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBStreamsClient } from '@aws-sdk/client-dynamodb-streams';
import { CreateQueueCommand, GetQueueAttributesCommand, SQSClient } from '@aws-sdk/client-sqs';
import { MAX_RECEIVES } from '../../infra/redrive.ts';
import { queueSource, streamSource } from './event-sources.ts';
import { caller, PUBLIC_URL } from './gateway.ts';
import { lambda } from './lambda.ts';

async function createTable(dynamo, TableName) {
  const { TableDescription } = await dynamo.send(
    new CreateTableCommand({
      TableName,
      BillingMode: 'PAY_PER_REQUEST',
      AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
      KeySchema: [
        { AttributeName: 'pk', KeyType: 'HASH' },
        { AttributeName: 'sk', KeyType: 'RANGE' },
      ],
      StreamSpecification: { StreamEnabled: true, StreamViewType: 'KEYS_ONLY' },
    }),
  );
  return TableDescription;
}

async function createQueue(sqs, name) {
  const create = async (QueueName, Attributes) =>
    (await sqs.send(new CreateQueueCommand({ QueueName, Attributes }))).QueueUrl;
  const deadLettersUrl = await create(`${name}-dead`);
  const { Attributes } = await sqs.send(
    new GetQueueAttributesCommand({ QueueUrl: deadLettersUrl, AttributeNames: ['QueueArn'] }),
  );
  const RedrivePolicy = JSON.stringify({ deadLetterTargetArn: Attributes.QueueArn, maxReceiveCount: MAX_RECEIVES });
  return { url: await create(name, { RedrivePolicy }), deadLettersUrl };
}

/** A new deployment on a running moto: its own table and queues, and the five bundles. Nothing runs unless called. */
export async function deploy({ clientConfig }, settings = {}) {
  const stage = randomUUID();
  const sqs = new SQSClient(clientConfig);
  const table = await createTable(new DynamoDBClient(clientConfig), stage);
  const queues = {
    resume: await createQueue(sqs, `resume-${stage}`),
    notify: await createQueue(sqs, `notify-${stage}`),
  };

  const operatorKey = randomBytes(32).toString('hex');
  const environment = {
    AWS_ENDPOINT_URL: clientConfig.endpoint,
    AWS_REGION: clientConfig.region,
    AWS_ACCESS_KEY_ID: clientConfig.credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: clientConfig.credentials.secretAccessKey,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    THROUGHLINE_TABLE: table.TableName,
    THROUGHLINE_RESUME_QUEUE_URL: queues.resume.url,
    THROUGHLINE_NOTIFY_QUEUE_URL: queues.notify.url,
    THROUGHLINE_PUBLIC_URL: PUBLIC_URL,
    THROUGHLINE_SECRET: randomBytes(32).toString('hex'),
    THROUGHLINE_ALLOW_PRIVATE_TARGETS: 'true',
    THROUGHLINE_METRICS_NAMESPACE: 'Throughline/moto',
    ...settings,
  };
  const functions = {
    api: lambda('api', { ...environment, THROUGHLINE_OPERATOR_KEY: operatorKey }),
    stream: lambda('stream', environment),
    resume: lambda('resume', environment),
    notify: lambda('notify', environment),
    sweep: lambda('sweep', environment),
  };
  const sources = [
    await streamSource(new DynamoDBStreamsClient(clientConfig), table.LatestStreamArn, functions.stream),
    await queueSource(sqs, queues.resume.url, functions.resume),
    await queueSource(sqs, queues.notify.url, functions.notify),
  ];

  return {
    functions,
    queues,
    operator: caller(functions.api, operatorKey),
    as: (key) => caller(functions.api, key),
    /** Feeds the stream and the queues to their functions until all three are empty. */
    async settle(mayFail) {
      for (let isBusy = true; isBusy; ) {
        isBusy = false;
        for (const poll of sources) if ((await poll(mayFail)) > 0) isBusy = true;
      }
    },
    stop: () => Promise.all(Object.values(functions).map((each) => each.stop())),
  };
}
