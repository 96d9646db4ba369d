type Step = () => unknown;

/** Undoes a start in reverse order, whether it finished or failed half way. Node 20 has no `AsyncDisposableStack`. */
export class Teardown {
  readonly #steps: Step[] = [];
  #run: Promise<void> | undefined;

  add(step: Step): void {
    this.#steps.unshift(step);
  }

  /** Runs every step once, however often it is called, and then throws the first failure. */
  readonly run = (): Promise<void> => {
    this.#run ??= this.#runSteps();
    return this.#run;
  };

  async #runSteps(): Promise<void> {
    const failures: unknown[] = [];
    for (const step of this.#steps) {
      try {
        await step();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }
}

/** Gives the result of `start` a `stop`. If `start` throws, what it had started is stopped first. */
export async function stoppable<T extends object>(
  start: (teardown: Teardown) => Promise<T>,
): Promise<T & { stop(): Promise<void> }> {
  const teardown = new Teardown();
  try {
    return { ...(await start(teardown)), stop: teardown.run };
  } catch (error) {
    await Promise.allSettled([teardown.run()]);
    throw error;
  }
}
