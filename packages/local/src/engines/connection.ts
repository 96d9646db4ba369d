import { Agent } from 'node:http';
import type { DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';
import type { SQSClientConfig } from '@aws-sdk/client-sqs';

/** The region and the account that both engines assume. */
export const REGION = 'us-east-1';
const ACCOUNT = '000000000000';

export function arn(service: 'dynamodb' | 'sqs', resource: string): string {
  return `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;
}

/** Keeps connections to one socket open. Clients share it, so destroy the agent and never a client. */
export function socketAgent(socketPath: string): Agent {
  const options = { socketPath, keepAlive: true };
  return new Agent(options);
}

export function dynamoConfig(agent: Agent): DynamoDBClientConfig {
  return sharedConfig(agent);
}

export function sqsConfig(agent: Agent): SQSClientConfig {
  return { ...sharedConfig(agent), useQueueUrlAsEndpoint: false };
}

/** States all that the SDK would otherwise take from the user's AWS profile or ask the network for. */
function sharedConfig(httpAgent: Agent) {
  return {
    endpoint: 'http://localhost',
    region: REGION,
    credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
    defaultsMode: 'legacy',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    requestHandler: { httpAgent },
    cacheMiddleware: true,
    signer: { sign: async <T extends { headers: object }>(request: T) => stamped(request) },
  } as const;
}

/** The engines check only the form of a signature, so no call need spend time on a real one. */
function stamped<T extends { headers: object }>(request: T): T {
  Object.assign(request.headers, {
    authorization: `AWS4-HMAC-SHA256 Credential=local/19700101/${REGION}/local/aws4_request, SignedHeaders=host, Signature=0`,
    'x-amz-date': '19700101T000000Z',
  });
  return request;
}
