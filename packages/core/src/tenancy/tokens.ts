import type { Tx } from '../kernel/tx.ts';

export const TENANT_PREFIX = 'ten_';
export const TENANT_ID_LENGTH = 16;
const SECRET_LENGTH = 40;
const TOKEN = new RegExp(`^[a-z]+_[a-z0-9]{${SECRET_LENGTH}}_([a-z0-9]{${TENANT_ID_LENGTH}})$`);

/** A token ends with its tenant, so it is found without a scan. Only its hash is stored. */
export function newToken(tx: Tx, prefix: string): { token: string; hash: string } {
  const token = `${prefix}_${tx.environment.random(SECRET_LENGTH)}_${tx.occasion.tenantId.slice(TENANT_PREFIX.length)}`;
  return { token, hash: tx.environment.hash(token) };
}

export function tenantOfToken(token: string): string | null {
  const tenant = TOKEN.exec(token)?.[1];
  return tenant === undefined ? null : TENANT_PREFIX + tenant;
}
