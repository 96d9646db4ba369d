import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { breaksBetween } from './breaks.ts';
import { BASELINE, printContract, readContract, todaysContract } from './contract.ts';

const today = todaysContract();

test('nothing that the baseline promises is broken', () => {
  expect(breaksBetween(readContract(BASELINE), today)).toEqual([]);
});

test('what was added is in the baseline, and so guarded in its turn', () => {
  expect(today, 'Run `npm run compatibility:baseline`').toEqual(readContract(BASELINE));
});

test('the baseline is not refreshed over a break', () => {
  const path = join(temporaryFolder(), 'baseline.json');
  const promised = printContract({ ...today, tools: { ...today.tools, pin_node: 'default' } });
  writeFileSync(path, promised);
  const command = ['--import', 'tsx', join(import.meta.dirname, 'write-baseline.ts'), path];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  expect([status, stderr, readFileSync(path, 'utf8')]).toEqual([
    1,
    expect.stringContaining('pin_node: is gone'),
    promised,
  ]);
});

const NODE = '/v1/projects/{project}/nodes/{nodeId}';

/** The breaks after `change` has had its way with a copy of today's contract. */
function breaksAfter(change) {
  const contract = structuredClone(today);
  const [update, list] = [contract.paths[NODE].patch, contract.paths['/v1/projects/{project}/nodes'].get];
  const body = update.requestBody.content['application/json'].schema;
  change({
    ...{ ...contract, update, list, body, sent: body.properties, node: contract.schemas.Node },
    limit: list.parameters.find(({ name }) => name === 'limit'),
    event: contract.webhooks['node.updated'].post.requestBody.content['application/json'].schema.properties.data,
  });
  return breaksBetween(today, contract);
}

const set = Object.assign;
const [TEXT, NULL] = [{ type: 'string' }, { type: 'null' }];

test.each([
  [`${NODE}: is gone`, ({ paths }) => delete paths[NODE]],
  [`${NODE} patch: is gone`, ({ paths }) => delete paths[NODE].patch],
  ['update_node: is now called edit_node', ({ update }) => set(update, { operationId: 'edit_node' })],
  ['sign_up key: is now required', ({ paths }) => delete paths['/v1/sign-ups'].post.security],
  ['list_nodes query limit: is gone', ({ limit }) => set(limit, { name: 'size' })],
  ['list_nodes query limit: is now required', ({ limit }) => set(limit, { required: true })],
  ['list_nodes query limit: its maximum changed', ({ limit }) => set(limit.schema, { maximum: 100 })],
  ['list_nodes query limit: its minimum changed', ({ limit }) => set(limit.schema, { minimum: 2 })],
  ['list_nodes query limit: its default changed', ({ limit }) => set(limit.schema, { default: 10 })],
  ['list_nodes query limit: its multipleOf changed', ({ limit }) => set(limit.schema, { multipleOf: 10 })],
  ['update_node body: is now required', ({ update }) => set(update.requestBody, { required: true })],
  ['update_node body application/json: is gone', ({ update }) => delete update.requestBody],
  ['update_node body.title: is gone', ({ sent }) => delete sent.title],
  ['update_node body.title: is now required', ({ body }) => set(body, { required: ['title'] })],
  [
    'update_node body.why: is now required',
    ({ body, sent }) => set(sent, { why: TEXT }) && set(body, { required: ['why'] }),
  ],
  ['update_node body.title: no longer takes string', ({ sent }) => set(sent.title, { type: 'integer' })],
  ['update_node body.title: no longer takes any value', ({ sent }) => set(sent.title, { enum: ['One'] })],
  ['update_node body.title: its maxLength changed', ({ sent }) => set(sent.title, { maxLength: 80 })],
  ['update_node body.title: its pattern changed', ({ sent }) => set(sent.title, { pattern: '^[A-Z]' })],
  ['update_node body.priority: no longer takes P3', ({ sent }) => sent.priority.enum.pop()],
  ['update_node body.description: no longer takes null', ({ sent }) => sent.description.anyOf.pop()],
  ['update_node body.labels: its maxItems changed', ({ sent }) => set(sent.labels.anyOf[0], { maxItems: 5 })],
  ['update_node body.labels[]: its minLength changed', ({ sent }) => set(sent.labels.anyOf[0].items, { minLength: 2 })],
  ['build_hierarchy body.tree[].children: is gone', ({ schemas }) => delete schemas.Branch.properties.children],
  ['update_node reply 200: is gone', ({ update }) => delete update.responses[200]],
  ['update_node: can now answer 202', ({ update }) => set(update.responses, { 202: {} })],
  ['get_node reply 200.title: is gone', ({ node }) => delete node.properties.title],
  ['list_nodes reply 200.items[].title: is now optional', ({ node }) => set(node, { required: ['id'] })],
  ['get_node reply 200.title: can now be null', ({ node }) => set(node.properties, { title: { anyOf: [TEXT, NULL] } })],
  ['get_node reply 200.id: can now be null', ({ node }) => set(node.properties.id, { type: ['string', 'null'] })],
  ['get_node reply 200.title: can now be anything', ({ node }) => set(node.properties, { title: {} })],
  ['get_node reply 200.version: can now be number', ({ node }) => set(node.properties.version, { type: 'number' })],
  ['get_node reply 200.status: can now be parked', ({ node }) => node.properties.status.enum.push('parked')],
  ['get_node reply default.hint: is gone', ({ schemas }) => delete schemas.Problem.properties.hint],
  [
    'export_project reply 200.items[].exportId: is gone',
    ({ schemas }) => delete schemas.ExportItem.oneOf[0].properties.exportId,
  ],
  ['event node.updated: is gone', ({ webhooks }) => delete webhooks['node.updated']],
  ['event node.updated.data.title: is gone', ({ event }) => delete event.properties.title],
  ['tool claim_next_task: is gone', ({ tools }) => delete tools.claim_next_task],
  [
    'tool claim_next_task: is no longer listed by default',
    ({ tools }) => set(tools, { claim_next_task: 'on request' }),
  ],
])('a break is found: %s', (message, change) => {
  expect(breaksAfter(change)).toContain(message);
});

test.each([
  ['an operation', ({ paths, update }) => set(paths[NODE], { put: update })],
  ['an optional parameter', ({ list }) => list.parameters.push({ name: 'sort', in: 'query', schema: TEXT })],
  ['an optional field', ({ sent }) => set(sent, { why: TEXT })],
  ['a value that may be sent', ({ sent }) => sent.priority.enum.push('P4')],
  ['null where text was taken', ({ sent }) => set(sent, { title: { anyOf: [sent.title, NULL] } })],
  ['a higher limit', ({ limit }) => set(limit.schema, { maximum: 500, type: 'number' })],
  ['a field of a reply', ({ node }) => set(node.properties, { pinned: TEXT }) && node.required.push('pinned')],
  ['a field of an event', ({ event }) => set(event.properties, { why: TEXT })],
  [
    'a schema written out in place',
    ({ update, node }) => set(update.responses[200].content['application/json'], { schema: node }),
  ],
  ['a tool', ({ tools }) => set(tools, { pin_node: 'default' })],
])('it is no break to add %s', (_, change) => {
  expect(breaksAfter(change)).toEqual([]);
});
