import { z } from 'zod';
import type { TenantKeys } from './data-folder/credentials.ts';
import type { Api } from './http-server.ts';

const WithKey = z.object({ key: z.string() });
const WithId = z.object({ id: z.string() });

/** Makes a tenant, its owner and an agent that may relay answers, through the API as any operator would. */
export async function createFirstTenant(api: Api, url: string, operatorKey: string): Promise<TenantKeys> {
  async function post<T>(key: string, path: string, body: object, reply: z.ZodType<T>): Promise<T> {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const response = await api(new Request(url + path, { method: 'POST', headers, body: JSON.stringify(body) }));
    if (!response.ok) throw new Error(`POST ${path} for the first tenant was refused: ${await response.text()}`);
    return reply.parse(await response.json());
  }

  const tenant = { name: 'Local', owner: { name: 'Owner', email: 'owner@throughline.localhost' } };
  const { key: ownerKey } = await post(operatorKey, '/v1/tenants', tenant, WithKey);
  const agent = await post(ownerKey, '/v1/agents', { name: 'Agent', canRelay: true }, WithId);
  const { key: agentKey } = await post(ownerKey, '/v1/keys', { principalId: agent.id, name: 'First key' }, WithKey);
  return { ownerKey, agentKey };
}

/** Null if the owner's first key has since been revoked: they then sign in as anyone does. */
export async function ownersSignInLink(api: Api, url: string, ownerKey: string): Promise<string | null> {
  const response = await api(
    new Request(`${url}/v1/me/sign-in-links`, { method: 'POST', headers: { authorization: `Bearer ${ownerKey}` } }),
  );
  return response.ok ? z.object({ url: z.string() }).parse(await response.json()).url : null;
}
