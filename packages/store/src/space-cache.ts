import { getHeapStatistics } from 'node:v8';
import { LRUCache } from 'lru-cache';
import { readCheckpoint } from './checkpoint.ts';
import { JournalGap } from './journal.ts';
import { partitionOf, type SpaceId } from './keys.ts';
import { Space } from './space.ts';
import type { Table } from './table.ts';

/** Counted as JSON, which takes about three times as much memory once parsed. A process may have three such caches. */
export function cacheBytesFor(heapBytes: number): number {
  return Math.floor(Math.min(96 * 1024 * 1024, heapBytes / 16));
}

export const CACHE_BYTES = cacheBytesFor(getHeapStatistics().heap_size_limit);

/** An instance's hot spaces. None is trusted without a look at its journal. */
export class SpaceCache {
  readonly #hot: LRUCache<string, { space: Space }>;
  readonly #loading = new Map<string, Promise<Space>>();

  constructor(
    private readonly table: Table,
    private readonly now: () => number,
    maxBytes: number = CACHE_BYTES,
  ) {
    this.#hot = new LRUCache({ maxSize: maxBytes, sizeCalculation: ({ space }) => space.bytes });
  }

  /** The space as it was when last used, if it is in memory. */
  peek(id: SpaceId): Space | undefined {
    return this.#hot.peek(partitionOf(id))?.space;
  }

  /** The space with every commit that was acknowledged before this call. */
  async current(id: SpaceId): Promise<Space> {
    const key = partitionOf(id);
    // A load may be shared, but each caller's look at the journal must start after its own call did.
    const cached = this.peek(id);
    const space = cached ?? (await this.#load(id));
    try {
      await space.refresh(this.now());
    } catch (error) {
      if (!cached || !(error instanceof JournalGap)) throw error;
      this.#hot.delete(key);
      return this.current(id);
    }
    // A made-up key names an empty space, which must not push out real ones.
    if (space.state.sequence > 0) this.keep(this.peek(id) ?? space);
    return space;
  }

  /** Wrapped anew, so that the cache measures it again. */
  keep(space: Space): void {
    this.#hot.set(partitionOf(space.id), { space });
  }

  /** After a call that may have grown the space, since no other call to it may come. */
  weigh(id: SpaceId): void {
    const space = this.peek(id);
    if (space) this.keep(space);
  }

  #load(id: SpaceId): Promise<Space> {
    const key = partitionOf(id);
    const loading =
      this.#loading.get(key) ??
      readCheckpoint(this.table, id)
        .then((checkpoint) => Space.fromItems(this.table, id, checkpoint))
        .finally(() => this.#loading.delete(key));
    this.#loading.set(key, loading);
    return loading;
  }
}
