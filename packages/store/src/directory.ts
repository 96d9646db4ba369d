import { DIRECTORY_PARTITION, directoryKey } from './keys.ts';
import { type Table, withPrefix } from './table.ts';

/** Written before a tenant's first commit, so that no tenant is unlisted. An entry may name one that never came to be. */
export async function listTenant(table: Table, tenantId: string): Promise<void> {
  await table.put({ ...directoryKey(tenantId) });
}

export async function* tenantIds(table: Table, from = ''): AsyncIterable<string> {
  for await (const { sk } of table.query({ ...withPrefix(DIRECTORY_PARTITION, ''), ...(from && { from }) })) yield sk;
}
