import { randomUUID } from 'node:crypto';
import type { Credentials } from '../../packages/local/src/data-folder/credentials.ts';
import { callerOf } from './caller.ts';

type Role = 'guest' | 'reporter' | 'developer' | 'admin' | 'owner';

/**
 * A tenant that no other test shares, with an owner, an agent and a project made from `projectFields`.
 * Each principal is a caller that also has the fields that the API gave it. `project` is the project's path.
 */
export async function createTenant({ url, operatorKey }: Credentials, projectFields: object = {}) {
  const person = (name: string) => ({ name, email: `${randomUUID()}@example.com` });
  const created = await callerOf(url, operatorKey).post('/v1/tenants', { name: 'Library', owner: person('Owner') });
  const owner = { ...created.owner, ...callerOf(url, created.key) };
  let agents = 0;

  async function addAgent(fields: object = {}) {
    const agent = await owner.post('/v1/agents', { name: `Agent ${++agents}`, ...fields });
    const issued = await owner.post('/v1/keys', { principalId: agent.id, name: 'Test key' });
    return { ...agent, keyId: issued.id, ...callerOf(url, issued.key) };
  }

  async function addMember(role: Role, fields: object = {}) {
    const { invitation } = await owner.post('/v1/members', { ...person(role), role, ...fields });
    const joined = await callerOf(url).post('/v1/invitations/accept', { token: invitation });
    return { ...joined.member, ...callerOf(url, joined.key) };
  }

  async function addProject(fields: object): Promise<string> {
    const { slug } = await owner.post('/v1/projects', { slug: 'lending', name: 'Lending', ...fields });
    return `/v1/projects/${slug}`;
  }

  const [agent, project] = await Promise.all([addAgent(), addProject(projectFields)]);
  return { tenant: created.tenant, owner, agent, project, addAgent, addMember, addProject };
}
