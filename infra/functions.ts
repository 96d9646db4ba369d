import { gateway } from './gateway.ts';
import { CONSUMER_TIMEOUT_SECONDS, deadLetters, notifyQueue, resumeQueue } from './queues.ts';
import { deploymentSecret, operatorKey } from './secrets.ts';
import { table } from './table.ts';
import { type FunctionName, TABLE_ACTIONS } from './table-actions.ts';

interface Needs {
  timeoutSeconds: number;
  sendsTo?: sst.aws.Queue[];
  environment?: Record<string, $util.Input<string>>;
}

function lambda(name: FunctionName, { timeoutSeconds, sendsTo = [], environment }: Needs): sst.aws.FunctionArgs {
  return {
    handler: `packages/functions/src/${name}.handler`,
    runtime: 'nodejs24.x',
    architecture: 'arm64',
    timeout: `${timeoutSeconds} seconds`,
    // Spelled out because SST's `link` would grant `dynamodb:*` and `sqs:*`.
    permissions: [
      { actions: TABLE_ACTIONS[name].map((action) => `dynamodb:${action}`), resources: [table.arn] },
      ...sendsTo.map((queue) => ({ actions: ['sqs:SendMessage'], resources: [queue.arn] })),
    ],
    environment: {
      THROUGHLINE_TABLE: table.name,
      THROUGHLINE_RESUME_QUEUE_URL: resumeQueue.url,
      THROUGHLINE_NOTIFY_QUEUE_URL: notifyQueue.url,
      THROUGHLINE_PUBLIC_URL: gateway.url,
      THROUGHLINE_SECRET: deploymentSecret,
      ...environment,
    },
  };
}

export const functions = {
  // API Gateway gives up at 30 seconds.
  api: lambda('api', { timeoutSeconds: 29, environment: { THROUGHLINE_OPERATOR_KEY: operatorKey } }),
  // The stream processor and the sweep both fold, so each must end before the fold's lease does.
  // Lambda writes the stream's dead letters with the function's own role.
  stream: lambda('stream', { timeoutSeconds: 60, sendsTo: [resumeQueue, notifyQueue, deadLetters.Stream] }),
  sweep: lambda('sweep', { timeoutSeconds: 55, sendsTo: [resumeQueue, notifyQueue] }),
  resume: lambda('resume', { timeoutSeconds: CONSUMER_TIMEOUT_SECONDS }),
  notify: lambda('notify', { timeoutSeconds: CONSUMER_TIMEOUT_SECONDS }),
};
