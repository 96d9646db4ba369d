import { CreateQueueCommand, SQSClient, type SQSClientConfig } from '@aws-sdk/client-sqs';
import { arn } from './connection.ts';

/** Longer than a consumer may take over a batch, so that a message is not handed out while it is being worked on. */
const VISIBILITY_SECONDS = 180;
const MAX_RECEIVES = 5;

/** Creates the two queues, each with a dead-letter queue named `<name>-dead`, and returns their URLs. */
export async function createQueues(config: SQSClientConfig): Promise<{ resume: string; notify: string }> {
  const client = new SQSClient(config);
  const [resume, notify] = await Promise.all([createQueue(client, 'resume'), createQueue(client, 'notify')]);
  return { resume, notify };
}

async function createQueue(client: SQSClient, name: string): Promise<string> {
  const deadLetters = `${name}-dead`;
  await client.send(new CreateQueueCommand({ QueueName: deadLetters }));
  const { QueueUrl } = await client.send(
    new CreateQueueCommand({
      QueueName: name,
      Attributes: {
        VisibilityTimeout: String(VISIBILITY_SECONDS),
        RedrivePolicy: JSON.stringify({ deadLetterTargetArn: arn('sqs', deadLetters), maxReceiveCount: MAX_RECEIVES }),
      },
    }),
  );
  if (!QueueUrl) throw new Error(`The queue engine gave no URL for the ${name} queue.`);
  return QueueUrl;
}
