import { type OnError, pause, type Trigger } from './trigger.ts';

/** Runs `job` now and then every `seconds`. A run that takes longer puts off the next, so two never overlap. */
export function schedule(job: () => Promise<void>, seconds: number, onError: OnError): Trigger {
  const stopping = new AbortController();

  async function repeat(): Promise<void> {
    while (!stopping.signal.aborted) {
      await Promise.all([job().catch(onError), pause(seconds * 1000, stopping.signal)]);
    }
  }

  const finished = repeat();
  return {
    stop() {
      stopping.abort();
      return finished;
    },
  };
}
