import { z } from 'zod';

const fields = z.array(z.string());
const member = z.object({ memberId: z.string() });
const agent = z.object({ agentId: z.string() });
const key = z.object({ keyId: z.string(), principalId: z.string() });
const webhook = z.object({ webhookId: z.string() });

export const tenancyEvents = {
  'tenant.created': z.object({ name: z.string(), ownerId: z.string() }).describe('The tenant came to exist.'),
  'member.invited': member.extend({ role: z.string() }).describe('A person was invited.'),
  'member.joined': member.describe('A person accepted their invitation.'),
  'member.updated': member.extend({ fields }).describe("A member's name or roles changed."),
  'member.removed': member.extend({ transferTo: z.string().nullable() }).describe('A member was removed.'),
  'agent.created': agent.extend({ ownerId: z.string() }).describe('An agent was registered.'),
  'agent.updated': agent.extend({ fields }).describe("An agent's settings or roles changed."),
  'agent.deleted': agent.describe('An agent was deleted, with its keys.'),
  'key.created': key.describe('An API key was made.'),
  'key.revoked': key.describe('An API key was revoked.'),
  'webhook.created': webhook.describe('A webhook was added.'),
  'webhook.deleted': webhook.describe('A webhook was removed.'),
  'project.scaffolded': z.object({ slug: z.string() }).describe('A project was added to the tenant.'),
};
