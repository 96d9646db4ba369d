import { setTimeout as sleep } from 'node:timers/promises';

/** Something that invokes a handler in the background, as AWS does once deployed. */
export interface Trigger {
  /** Starts no more invocations, and resolves when those under way have ended. */
  stop(): Promise<void>;
}

/** Hears of a failure that no caller is waiting for. The trigger itself goes on. */
export type OnError = (error: unknown) => void;

/** Waits, but no longer than until `signal` aborts. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await sleep(Math.max(0, milliseconds), undefined, { signal }).catch(() => {});
}
