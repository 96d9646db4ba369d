import { z } from 'zod';
import { entityFields } from '../../kernel/fields.ts';

/** The text of a `mermaid` diagram, under the diagram's id. The other kinds have none. */
export const DiagramText = z.object({ ...entityFields, source: z.string() });
