import type { Look } from '../kernel/look.ts';

export const TENANT_PREFIX = 'ten_';
export const TENANT_ID_LENGTH = 16;
const SECRET_LENGTH = 40;
const TOKEN = new RegExp(`^[a-z]+_[a-z0-9]{${SECRET_LENGTH}}_([a-z0-9]{${TENANT_ID_LENGTH}})$`);

export const TENANT_ID = new RegExp(`^${TENANT_PREFIX}[a-z0-9]{${TENANT_ID_LENGTH}}$`);

/** A token ends with its tenant, so it is found without a scan. */
function tokenOf(look: Look, prefix: string, secret: string): string {
  return `${prefix}_${secret}_${look.occasion.tenantId.slice(TENANT_PREFIX.length)}`;
}

/** Shown once. Only its hash is stored. */
export function newKey(look: Look): { token: string; hash: string } {
  const token = tokenOf(look, 'tl', look.environment.random(SECRET_LENGTH));
  return { token, hash: look.environment.hash(token) };
}

/** For a token that is emailed later: it is made again from its seed, which is no use without the deployment's secret. */
export function derivedToken(look: Look, prefix: string, seed: string): string {
  return tokenOf(look, prefix, look.environment.derive(`${prefix}:${seed}`, SECRET_LENGTH));
}

export function isDerivedToken(look: Look, token: string, prefix: string, seed: string): boolean {
  // Hashes are compared, so the time that it takes tells nothing of the token.
  return look.environment.hash(token) === look.environment.hash(derivedToken(look, prefix, seed));
}

export function tenantOfToken(token: string): string | null {
  const tenant = TOKEN.exec(token)?.[1];
  return tenant === undefined ? null : TENANT_PREFIX + tenant;
}
