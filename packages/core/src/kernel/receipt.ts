import { z } from 'zod';
import { entityFields, Timestamp } from './fields.ts';

/** The first reply to a call with an idempotency key. It lands in the same commit as the call's changes. */
export const Receipt = z.object({
  ...entityFields,
  /** A hash of the operation and its input. */
  request: z.string(),
  isCreated: z.boolean(),
  body: z.unknown(),
  expiresAt: Timestamp,
});
