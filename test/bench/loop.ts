import assert from 'node:assert/strict';
import type { Client } from './client.ts';
import { handlersOn } from './engines.ts';
import type { Site } from './site.ts';
import { Samples } from './timing.ts';

export const LOOP_CALLS = ['claim', 'dev context', 'complete'];

/** An agent takes the next task, reads its context and hands it in, `tasks` times with no pause. */
export async function work(agent: Client, project: string, tasks: number, samples = new Samples()): Promise<void> {
  for (let done = 0; done < tasks; done++) {
    const { task, session } = await samples.time('claim', () => agent.post(`${project}/claims`));
    const context = await samples.time('dev context', () => agent.get(`${project}/nodes/${task.id}/dev-context`));
    const completed = await samples.time('complete', () =>
      agent.post(`${project}/sessions/${session.id}/complete`, { summary: 'Built and tested.' }),
    );
    assert.deepEqual([task.status, context.task.id, completed.task.status], ['in-progress', task.id, 'done']);
  }
}

/** So that the first project to be timed does not pay for compiling the server's code. */
export async function warmUp(site: Site): Promise<void> {
  await work(site.agent, await site.addProject(600), 300);
}

/** The first GET of a new instance, whose cache is empty. Its code is already loaded and compiled. */
export async function coldGet(site: Site, path: string, name: string, samples: Samples) {
  const { api } = handlersOn(site.engines);
  const request = new Request(site.url + path, { headers: { authorization: `Bearer ${site.agent.key}` } });
  return samples.time(name, async () => (await api(request)).json());
}
