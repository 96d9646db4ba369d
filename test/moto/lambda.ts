import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { MessageChannel, Worker } from 'node:worker_threads';

/**
 * A function made from its built bundle. An instance is a thread with its own memory and only `environment`, started
 * by the first `invoke` and again after `stop` or an error. `awsCalls` gathers names such as `DynamoDB_20120810.Query`,
 * and `log` the lines of its standard output.
 */
export function lambda(name, environment) {
  const bundle = new URL(`../../dist/functions/${name}.mjs`, import.meta.url).href;
  const awsCalls = new Set();
  const log = [];
  let instance = null;

  function start() {
    const options = { env: environment, workerData: { bundle }, execArgv: ['--enable-source-maps'], stdout: true };
    const worker = new Worker(new URL('./lambda-worker.mjs', import.meta.url), options);
    createInterface(worker.stdout).on('line', (line) => log.push(line));
    return { worker, crash: once(worker, 'error').then(([error]) => Promise.reject(error)) };
  }

  async function stop() {
    const stopping = instance;
    instance = null;
    await stopping?.worker.terminate();
  }

  async function invoke(event) {
    instance ??= start();
    const { port1, port2 } = new MessageChannel();
    instance.worker.postMessage({ event, port: port2 }, [port2]);
    try {
      const [outcome] = await Promise.race([once(port1, 'message'), instance.crash]);
      for (const call of outcome.awsCalls) awsCalls.add(call);
      return outcome.reply;
    } catch (error) {
      await stop();
      throw error;
    } finally {
      port1.close();
    }
  }

  return { invoke, stop, awsCalls, log };
}
