import { vi } from 'vitest';

/** Repeats `check` until it returns something other than false, null or undefined without throwing, and returns that. */
export function eventually<T>(check: () => T | Promise<T>, seconds = 15): Promise<NonNullable<T>> {
  return vi.waitFor(
    async () => {
      const value = await check();
      if (value === false || value === null || value === undefined) throw new Error(`Never came true: ${check}`);
      return value;
    },
    { timeout: seconds * 1000, interval: 20 },
  );
}

/** A promise that the test resolves, to hold something up for exactly as long as it wants. */
export function gate(): { opened: Promise<void>; open(): void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = () => resolve();
  });
  return { opened, open };
}
