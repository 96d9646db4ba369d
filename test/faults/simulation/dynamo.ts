import { TABLE } from '../../../packages/local/src/engines/table.ts';
import type { Link, Reply } from './engine.ts';
import type { Faults } from './faults.ts';
import { inNoTime, sleep } from './virtual-time.ts';

const ok = (body: object): Reply => ({ status: 200, body: JSON.stringify(body) });

/** Adds what DynamoDB does and the engine does not: a stream, unprocessed items, and queries that are no snapshot. */
export function likeDynamo(engine: Link, faults: Faults, onCommit: (pk: string, sk: string) => void): Link {
  const { chance } = faults;
  const send: Link = (action, body) => inNoTime(() => engine(action, body));
  const call = async (action: string, input: object) => JSON.parse((await send(action, JSON.stringify(input))).body);

  /** DynamoDB processes at least one of a batch, or else refuses it all. */
  function split(requests: unknown[]) {
    const done = chance.between(1, requests.length - 1);
    return chance.odds(0.5)
      ? [requests.slice(0, done), requests.slice(done)]
      : [requests.slice(done), requests.slice(0, done)];
  }

  const isPartial = (requests: unknown[]) => requests.length > 1 && faults.strikes('batch is partly processed');

  const actions = {
    async PutItem(body: string) {
      const reply = await send('PutItem', body);
      const { pk, sk } = JSON.parse(body).Item;
      if (reply.status === 200 && sk.S.startsWith('LOG#')) onCommit(pk.S, sk.S);
      return reply;
    },

    async BatchWriteItem(body: string) {
      const requests = JSON.parse(body).RequestItems[TABLE];
      if (!isPartial(requests)) return send('BatchWriteItem', body);
      const [done, left] = split(requests);
      await call('BatchWriteItem', { RequestItems: { [TABLE]: done } });
      return ok({ UnprocessedItems: { [TABLE]: left } });
    },

    async BatchGetItem(body: string) {
      // Long enough for a commit and its fold to pass between a look at the journal and the items.
      if (faults.strikes('batch read is slow')) await sleep(chance.between(100, 600));
      const { Keys, ...options } = JSON.parse(body).RequestItems[TABLE];
      if (!isPartial(Keys)) return send('BatchGetItem', body);
      const [done, left] = split(Keys).map((some) => ({ [TABLE]: { ...options, Keys: some } }));
      return ok({ ...(await call('BatchGetItem', { RequestItems: done })), UnprocessedKeys: left });
    },

    /** Reads the keys up to some point now, and the rest a little later. */
    async Query(body: string) {
      const input = JSON.parse(body);
      if (input.Limit || !faults.strikes('query is no snapshot')) return send('Query', body);
      const earlier = await call('Query', input);
      await sleep(chance.between(1, 150));
      const later = await call('Query', input);
      if (earlier.LastEvaluatedKey || later.LastEvaluatedKey || !later.Items?.length) return ok(later);
      const turn = chance.pick(later.Items).sk.S;
      const isEarly = ({ sk }) => sk.S < turn;
      return ok({ Items: [...earlier.Items.filter(isEarly), ...later.Items.filter((item) => !isEarly(item))] });
    },
  };

  return (action, body) => actions[action]?.(body) ?? send(action, body);
}
