import { MAX_RECEIVES } from './redrive.ts';

export const CONSUMER_TIMEOUT_SECONDS = 30;

const FOURTEEN_DAYS = 14 * 24 * 60 * 60;

function deadLetterQueue(source: string): sst.aws.Queue {
  return new sst.aws.Queue(`${source}DeadLetters`, {
    transform: { queue: { messageRetentionSeconds: FOURTEEN_DAYS } },
  });
}

function workQueue(name: string, deadLetters: sst.aws.Queue): sst.aws.Queue {
  return new sst.aws.Queue(name, {
    // Lambda advises six timeouts, which leave room to retry a throttled batch.
    visibilityTimeout: `${6 * CONSUMER_TIMEOUT_SECONDS} seconds`,
    dlq: { queue: deadLetters.arn, retry: MAX_RECEIVES },
  });
}

export const deadLetters = {
  Stream: deadLetterQueue('Stream'),
  Resume: deadLetterQueue('Resume'),
  Notify: deadLetterQueue('Notify'),
};

export const resumeQueue = workQueue('Resume', deadLetters.Resume);
export const notifyQueue = workQueue('Notify', deadLetters.Notify);
