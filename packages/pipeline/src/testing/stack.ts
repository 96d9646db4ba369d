import { DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { useEngines } from '../../../../test/support/engines.ts';
import { createHandlers } from '../../../functions/src/index.ts';

const OPERATOR_KEY = 'operator-key-of-the-stack';

/**
 * Returns a function that makes a tenant on the five handlers and real engines, with nothing running by itself:
 * a test moves the clock, and runs each fold, sweep and consumer.
 */
export function useStack() {
  const engines = useEngines();
  return async function stack(projectFields = {}, settings = {}) {
    const clock = { ahead: 0 };
    const [puts, logged, mail] = [[], [], []];
    const record = (next) => (request) => {
      if (request.input.Item) puts.push(`${request.input.Item.pk.S} ${request.input.Item.sk.S}`);
      return next(request);
    };
    const handlers = createHandlers(
      {
        ...engines,
        publicUrl: 'http://127.0.0.1',
        secret: 's'.repeat(32),
        operatorKey: OPERATOR_KEY,
        allowPrivateTargets: true,
        ...settings,
      },
      {
        ...engines,
        clock: () => Date.now() + clock.ahead,
        sendMail: async (letter) => mail.push(letter),
        writeLog: (line) => logged.push(line),
        tap: (client) => client.middlewareStack.add(record),
      },
    );
    const as = (key) => async (method, path, body) => {
      const response = await handlers.api(
        new Request(`http://127.0.0.1${path}`, {
          method,
          body: body && JSON.stringify(body),
          headers: { authorization: `Bearer ${key}` },
        }),
      );
      const reply = await response.json();
      if (!response.ok) throw Object.assign(new Error(JSON.stringify(reply)), reply);
      return reply;
    };
    const operator = as(OPERATOR_KEY);
    const { tenant, key } = await operator('POST', '/v1/tenants', {
      name: 'Library',
      owner: { name: 'Owner', email: 'owner@example.com' },
    });
    const owner = as(key);
    await owner('POST', '/v1/projects', { slug: 'lending', name: 'Lending', ...projectFields });
    const sqs = new SQSClient(engines.sqs);

    /** Takes this tenant's messages off a queue. Those of earlier tests are thrown away. */
    async function take(queue) {
      const QueueUrl = engines.queues[queue];
      const records = [];
      for (;;) {
        const { Messages = [] } = await sqs.send(
          new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, WaitTimeSeconds: 0 }),
        );
        if (Messages.length === 0) return records.filter(({ body }) => body.includes(tenant.id));
        for (const { MessageId, Body, ReceiptHandle } of Messages) {
          await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
          records.push({ messageId: MessageId, body: Body });
        }
      }
    }
    const consume = async (queue = 'notify') => handlers[queue]({ Records: await take(queue) });

    /** Hands the stream function every commit so far, however often it has seen them. */
    function fold() {
      const keys = puts.filter((put) => put.includes(' LOG#')).map((put) => put.split(' '));
      const Records = keys.map(([pk, sk], place) => ({
        dynamodb: { Keys: { pk: { S: pk }, sk: { S: sk } }, SequenceNumber: String(place) },
      }));
      return handlers.stream({ Records });
    }

    async function later(seconds) {
      clock.ahead += seconds * 1000;
      await handlers.sweep();
    }
    return {
      engines,
      handlers,
      as,
      operator,
      tenant,
      key,
      owner,
      project: '/v1/projects/lending',
      puts,
      logged,
      mail,
      clock,
      take,
      consume,
      fold,
      later,
    };
  };
}
