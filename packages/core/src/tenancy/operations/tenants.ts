import { z } from 'zod';
import { command, query } from '../../kernel/operation.ts';
import { refuse } from '../../kernel/refusal.ts';
import { issueKey, ShownOnce } from '../keys.ts';
import { Tenant } from '../model.ts';
import { AgentView, callerOf, Email, MemberView, Name, presentAgent, presentMember } from '../principals.ts';

export const createTenant = command({
  name: 'create_tenant',
  summary: "Create a tenant with its first owner, and get the owner's key.",
  route: 'POST /v1/tenants',
  allow: 'operator',
  creates: true,
  secrets: ['key'],
  input: z.strictObject({ name: Name, owner: z.strictObject({ name: Name, email: Email }) }),
  output: z.object({ tenant: Tenant, owner: MemberView, key: ShownOnce }),
  rule(tx, { name, owner: person }) {
    const { tenantId } = tx.occasion;
    if (tx.sequence > 0) {
      refuse('IDEMPOTENCY_KEY_REUSED', `This idempotency key has already made the tenant ${tenantId}.`, {
        hint: 'Send a new key to make another.',
      });
    }
    const made = { version: tx.version, createdAt: tx.timestamp };
    const tenant = tx.put('tenant', { ...made, id: tenantId, name });
    const owner = tx.put('member', {
      ...made,
      ...person,
      id: tx.newId('mem'),
      kind: 'member',
      role: 'owner',
      projectRoles: {},
      invitation: null,
    });
    tx.emit('tenant.created', { name, ownerId: owner.id });
    const { token } = issueKey(tx, { principalId: owner.id, name: 'First key', expiresAt: null });
    return { tenant, owner: presentMember(tx, owner), key: token };
  },
});

export const getMe = query({
  name: 'get_me',
  summary: 'See whose key this is, and in which tenant.',
  route: 'GET /v1/me',
  allow: { role: 'guest' },
  input: z.strictObject({}),
  output: z.object({ tenant: Tenant, principal: z.union([MemberView, AgentView]) }),
  rule(look) {
    const caller = callerOf(look);
    return {
      tenant: look.must('tenant', look.occasion.tenantId),
      principal: caller.kind === 'member' ? presentMember(look, caller) : presentAgent(look, caller),
    };
  },
});
