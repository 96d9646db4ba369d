import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { z } from 'zod';

export interface ItemKey {
  pk: string;
  sk: string;
}

const JournalPut = z.object({
  Item: z.object({ pk: z.object({ S: z.string() }), sk: z.object({ S: z.string().startsWith('LOG#') }) }),
});

/** Tells `onCommit` of each journal item that `client` puts, which is what the deployed stream's filter lets through. */
export function tapJournal(client: DynamoDBClient, onCommit: (key: ItemKey) => void): void {
  client.middlewareStack.add(
    (next, context) => async (args) => {
      const put = context.commandName === 'PutItemCommand' ? JournalPut.safeParse(args.input).data : undefined;
      try {
        return await next(args);
      } finally {
        // Also after an error: the put may have landed, and a needless wake-up does no harm.
        if (put) onCommit({ pk: put.Item.pk.S, sk: put.Item.sk.S });
      }
    },
    // This step is outside the SDK's retries, so one put is one record.
    { step: 'build', name: 'tapJournal', override: true },
  );
}
