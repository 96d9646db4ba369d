export { WebhookVerificationError } from 'standardwebhooks';
export { createClient } from './client/create-client.ts';
export { InvalidCall, type Problem, Refused, Unreachable } from './client/errors.ts';
export { allOf, paged } from './client/pages.ts';
export type { CallOptions, Client, ClientOptions, InputOf, OperationName, OutputOf } from './client/types.ts';
export { verifyWebhook } from './client/verify-webhook.ts';
