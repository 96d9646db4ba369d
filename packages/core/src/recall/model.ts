import { z } from 'zod';
import { entityFields } from '../kernel/fields.ts';

/** Left under a deleted entity's id, so that its history can still be found. */
export const Epitaph = z.object({ ...entityFields, kind: z.string(), deletedWith: z.string().nullable() });
