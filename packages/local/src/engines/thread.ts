import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Sockets } from './sockets.ts';

export interface Thread {
  stop(): Promise<void>;
}

/**
 * Runs the engines off the main thread, so that a large query does not stall the API.
 * If they fail later, the worker's unhandled error ends the process: nothing works without them.
 */
export async function startThread(workerData: { sockets: Sockets; tableFolder?: string }): Promise<Thread> {
  // Without `execArgv` the thread would inherit this one's TypeScript loader, which only slows it.
  const worker = new Worker(new URL('./engines-worker.js', import.meta.url), { workerData, execArgv: [] });
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  await once(worker, 'message');
  return {
    async stop() {
      worker.postMessage('stop');
      await exited;
    },
  };
}
