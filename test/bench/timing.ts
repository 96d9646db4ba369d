/** The milliseconds that `action` took, and its result. */
export async function timed<T>(action: () => Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const result = await action();
  return [performance.now() - start, result];
}

export function percentile(samples: readonly number[], percent: number): number {
  if (samples.length === 0) throw new Error('Nothing was measured.');
  return samples.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * samples.length) - 1];
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 50);
}

/** Timings under their names. */
export class Samples {
  readonly #byName = new Map<string, number[]>();

  async time<T>(name: string, action: () => Promise<T>): Promise<T> {
    const [ms, result] = await timed(action);
    this.#byName.set(name, this.of(name));
    this.of(name).push(ms);
    return result;
  }

  of(name: string): number[] {
    return this.#byName.get(name) ?? [];
  }

  median(name: string): number {
    return median(this.of(name));
  }
}
