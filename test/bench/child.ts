import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Runs a file of `processes/` apart from the benchmark, so that neither holds up the other's thread. */
export async function startChild(name: string, settings: object, env: object = {}) {
  const child = fork(new URL(`processes/${name}.ts`, import.meta.url), [JSON.stringify(settings)], {
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit');
  async function nextMessage() {
    const died = exited.then(() => Promise.reject(new Error(`The ${name} process ended early.`)));
    return (await Promise.race([once(child, 'message'), died]))[0];
  }
  return {
    greeting: await nextMessage(),
    /** Ends it, and returns its last word. */
    async stop() {
      child.send('stop');
      const farewell = await nextMessage();
      await exited;
      return farewell;
    },
  };
}

/** The child's side: `start` is given the settings, and `stop` is awaited when the parent asks or goes away. */
export async function runAsChild(start: (settings) => Promise<{ greeting: object; stop(): Promise<object> }>) {
  const { greeting, stop } = await start(JSON.parse(process.argv[2]));
  process.on('disconnect', () => process.exit(1));
  process.send(greeting);
  await once(process, 'message');
  process.send(await stop(), () => process.exit(0));
}
