import { startChild } from '../child.ts';
import { type Client, clientOf, Refused } from '../client.ts';
import { type Finding, ms, rounded } from '../finding.ts';
import { startSite } from '../site.ts';
import { percentile, Samples, timed } from '../timing.ts';

const [AGENTS, INSTANCES, SIZE] = [32, 4, 1500];

/** Agents that never pause finish a backlog together, each through one of several instances. */
export async function* crowd(): AsyncIterable<Finding> {
  await using site = await startSite();
  const project = await site.addProject(SIZE);
  const instances = await Promise.all(
    Array.from({ length: INSTANCES }, (_, place) =>
      startChild('instance', { engines: site.engines, runsStream: place === 0 }),
    ),
  );
  const urls = instances.map(({ greeting }) => greeting.url);
  const agents: Client[] = [];
  for (let count = 0; count < AGENTS; count++)
    agents.push(clientOf(urls[count % INSTANCES], (await site.addAgent()).key));
  await Promise.all(agents.map((agent) => agent.get(`${project}/next-task`)));

  const samples = new Samples();
  const claimed: string[] = [];
  let busy = 0;

  async function write(agent: Client, path: string, body?: object) {
    for (;;) {
      try {
        return await samples.time('write', () => agent.post(project + path, body));
      } catch (error) {
        if (!(error instanceof Refused && error.code === 'BUSY')) throw error;
        busy++;
      }
    }
  }

  async function work(agent: Client) {
    for (;;) {
      const { task, session, reason } = await write(agent, '/claims');
      if (reason === 'all_done') return;
      if (!task) continue;
      claimed.push(task.id);
      await write(agent, `/sessions/${session.id}/complete`, { summary: 'Built and tested.' });
    }
  }

  const [elapsed] = await timed(() => Promise.all(agents.map(work)));
  await Promise.all(instances.map((instance) => instance.stop()));

  const twice = claimed.length - new Set(claimed).size;
  const what = `${AGENTS} agents on one project through ${INSTANCES} instances`;
  yield {
    what,
    figure: `${rounded(claimed.length)} tasks, ${busy} BUSY, ${twice} claimed twice`,
    target: 'no BUSY, none twice',
    holds: busy === 0 && twice === 0 && claimed.length === (SIZE * 2) / 3,
  };
  const latencies = [50, 99, 100].map((percent) => `p${percent} ${ms(percentile(samples.of('write'), percent))}`);
  yield { what, figure: `${rounded((2000 * claimed.length) / elapsed)} commits a second, ${latencies.join(', ')}` };
}
