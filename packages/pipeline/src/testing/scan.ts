import { gunzipSync } from 'node:zlib';
import { DeleteItemCommand, DynamoDBClient, paginateScan } from '@aws-sdk/client-dynamodb';

const unzipped = (bytes) => gunzipSync(bytes).toString();

/** Every item of the table, as `{pk, sk, text}`. The text has all of its attributes, unzipped. */
export async function scan({ dynamo, table }) {
  const items = [];
  const pages = paginateScan({ client: new DynamoDBClient(dynamo) }, { TableName: table, ConsistentRead: true });
  for await (const { Items } of pages) items.push(...Items);

  // The parts of a commit unzip only together.
  const commitOf = ({ sk }) => /^PART#.*#/.exec(sk.S)?.[0];
  const bytesOf = (item, bytes) =>
    commitOf(item)
      ? Buffer.concat(items.filter((other) => commitOf(other) === commitOf(item)).map(({ data }) => data.B))
      : bytes;
  return items.map((item) => ({
    pk: item.pk.S,
    sk: item.sk.S,
    text: Object.values(item)
      .map((value) => value.S ?? (value.B ? unzipped(bytesOf(item, value.B)) : JSON.stringify(value)))
      .join('\n'),
  }));
}

export async function itemsMentioning(engines, id) {
  return (await scan(engines)).filter(({ text }) => text.includes(id));
}

/** The token or pass that a letter's link ends with. */
export const tokenIn = ({ text }) => /\/(?:link|card)\/(\S+)/.exec(text)[1];

export async function lose({ dynamo, table }, items) {
  const client = new DynamoDBClient(dynamo);
  for (const { pk, sk } of items)
    await client.send(new DeleteItemCommand({ TableName: table, Key: { pk: { S: pk }, sk: { S: sk } } }));
}
