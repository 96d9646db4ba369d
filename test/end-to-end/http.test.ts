import { expect, test } from 'vitest';
import { operations } from '../../packages/core/src/index.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const loans = { tree: [{ title: 'Loans' }] };

test('refusals come in order: the key, the project, the role, and only then the input', async () => {
  const { project, addMember, owner } = await server.newTenant();
  const guest = await addMember('guest');
  const statusOf = async (who, path) => (await who.request('POST', `${path}/hierarchy`, '{')).status;
  expect([
    await statusOf(server.caller('tl_unknown'), '/v1/projects/missing'),
    await statusOf(guest, '/v1/projects/missing'),
    await statusOf(guest, project),
    await statusOf(owner, project),
  ]).toEqual([401, 404, 403, 400]);
});

test.each([
  ['GET', '/nodes?limit=many', undefined, 'limit'],
  ['GET', '/nodes?limit=1&limit=2', undefined, 'limit'],
  ['GET', '/nodes?cursor=made-up', undefined, 'cursor'],
  ['GET', '/nodes?colour=red', undefined, 'colour'],
  ['POST', '/claims?wait=1', undefined, 'wait'],
  ['POST', '/claims', '[]', ''],
  ['POST', '/claims', new Uint8Array([0xff, 0xfe, 0x7b, 0]), ''],
  ['PATCH', '/nodes/N-1', { nodeId: 'N-2' }, 'nodeId'],
])('%s %s with %o is refused by the name of its fault', async (method, path, body, fault) => {
  const { owner, project } = await server.newTenant();
  const response = await owner.request(method, project + path, body);
  expect([response.status, response.headers.get('content-type')]).toEqual([400, 'application/problem+json']);
  expect((await response.json()).errors.map((each) => each.path)).toEqual([fault]);
});

test('an unknown route and an oversized body are problems too', async () => {
  const { owner, project } = await server.newTenant();
  await expect(owner.get('/v1/nothing')).rejects.toMatchObject({ status: 404, code: 'ROUTE_NOT_FOUND' });
  await expect(owner.post(`${project}/import`, ' '.repeat(5 * 2 ** 20 + 1))).rejects.toMatchObject({ status: 413 });
});

test("another tenant's project with the same slug is another project", async () => {
  const [ours, theirs] = [await server.newTenant(), await server.newTenant()];
  await theirs.owner.post(`${theirs.project}/hierarchy`, loans);
  await expect(ours.owner.get(`${theirs.project}/nodes/N-1`)).rejects.toMatchObject({ code: 'NODE_NOT_FOUND' });
  const forged = ours.owner.key.replace(ours.tenant.id.slice(4), theirs.tenant.id.slice(4));
  await expect(server.caller(forged).get('/v1/me')).rejects.toMatchObject({ status: 401 });
});

test('a tenant is made once under an Idempotency-Key, quoted or bare', async () => {
  const operator = server.caller(server.credentials.operatorKey);
  const body = { name: 'Archive', owner: { name: 'Owner', email: 'owner@example.com' } };
  const first = await operator.post('/v1/tenants', body, { 'idempotency-key': 'archive' });
  const again = await operator.request('POST', '/v1/tenants', body, { 'idempotency-key': '"archive"' });
  expect([again.status, again.headers.get('idempotent-replayed'), await again.json()]).toEqual([
    201,
    'true',
    { ...first, key: null },
  ]);
});

test('the OpenAPI document and its page have every operation, and no reference dangles', async () => {
  const nobody = server.caller();
  const [document, page] = [await nobody.get('/openapi.json'), await nobody.get('/docs')];
  const names = operations.filter(({ route }) => route).map(({ name }) => name);
  const documented = Object.values(document.paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  );
  expect(documented.sort()).toEqual(names.sort());
  expect(names.filter((name) => !page.includes(`id="${name}"`))).toEqual([]);
  const references = JSON.stringify(document).match(/(?<="\$ref":")[^"]+/g);
  expect(references.filter((each) => !document.components.schemas[each.replace('#/components/schemas/', '')])).toEqual(
    [],
  );
  expect(Object.keys(document.components.schemas).filter((name) => name.startsWith('__'))).toEqual([]);
});
