import { PublicEvent } from '@throughline/core';
import { z } from 'zod';
import { Packed, pack, ttlOf, unpack } from './codec.ts';
import { deliveryKey } from './keys.ts';
import { IF_ABSENT, type Item, type Table } from './table.ts';

const KEPT_MS = 30 * 24 * 3600 * 1000;

const Try = z.object({ at: z.string(), status: z.int().nullable(), error: z.string().nullable() });
export type Try = z.output<typeof Try>;

const Delivery = z.object({
  /** Made from its target and its event, so that folding a commit twice makes it once. */
  id: z.string(),
  tenantId: z.string(),
  projectId: z.string().nullable(),
  channel: z.enum(['webhook', 'resume']),
  /** The webhook, or the agent. */
  targetId: z.string(),
  event: PublicEvent,
  state: z.enum(['pending', 'delivered', 'failed', 'dropped']),
  /** No try starts before this time, in epoch milliseconds. */
  dueAt: z.number(),
  tries: z.array(Try),
  revision: z.int(),
});
export type Delivery = z.output<typeof Delivery>;

function toItem(delivery: Delivery): Item {
  return {
    ...deliveryKey(delivery.tenantId, delivery.id),
    revision: delivery.revision,
    ttl: ttlOf(Date.parse(delivery.event.timestamp) + KEPT_MS),
    data: pack(JSON.stringify(delivery)),
  };
}

/** The outbox. A delivery's item is the truth about it, and a queue's message only points here. */
export class Deliveries {
  constructor(private readonly table: Table) {}

  async createIfAbsent(delivery: Delivery): Promise<void> {
    await this.table.put(toItem(delivery), IF_ABSENT);
  }

  async get(tenantId: string, id: string): Promise<Delivery | undefined> {
    const item = await this.table.get(deliveryKey(tenantId, id));
    return item && Delivery.parse(JSON.parse(unpack(Packed.parse(item.data))));
  }

  /** Null if another consumer changed it first, or if it is gone: an erased delivery must not come back. */
  async change(delivery: Delivery, changes: Partial<Delivery>): Promise<Delivery | null> {
    const changed = { ...delivery, ...changes, revision: delivery.revision + 1 };
    const condition = { expression: 'revision = :revision', values: { ':revision': delivery.revision } };
    return (await this.table.put(toItem(changed), condition)) ? changed : null;
  }
}
