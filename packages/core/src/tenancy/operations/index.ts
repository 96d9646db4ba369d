export * from './agents.ts';
export * from './invitations.ts';
export * from './keys.ts';
export * from './members.ts';
export * from './tenants.ts';
export * from './webhooks.ts';
