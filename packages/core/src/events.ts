import type { z } from 'zod';
import { decisionEvents } from './decisions/events.ts';
import { discoveryEvents } from './discovery/events.ts';
import { exchangeEvents } from './exchange/events.ts';
import { impactEvents } from './impact/events.ts';
import { attachmentEvents } from './plan/attachments/events.ts';
import { planEvents } from './plan/events.ts';
import { questionEvents } from './questions/events.ts';
import { tenancyEvents } from './tenancy/events.ts';
import { workEvents } from './work/events.ts';

/** Every type of event, with the schema of its `data`. */
export const eventSchemas = {
  ...planEvents,
  ...attachmentEvents,
  ...workEvents,
  ...questionEvents,
  ...decisionEvents,
  ...impactEvents,
  ...discoveryEvents,
  ...exchangeEvents,
  ...tenancyEvents,
};

export type EventType = keyof typeof eventSchemas;

export type EventData = { [Type in EventType]: z.output<(typeof eventSchemas)[Type]> };

export const eventTypes: readonly string[] = Object.keys(eventSchemas);
