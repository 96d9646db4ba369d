import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { callerOf } from '../support/caller.ts';
import { temporaryFolder } from '../support/folder.ts';
import { spawnServer } from '../support/server-process.ts';
import { createTenant } from '../support/tenant.ts';
import { eventually, gate } from '../support/waiting.ts';

const KILLS = Number(process.env.KILLS ?? 3);
const WRITES_BETWEEN_KILLS = 40;

/** Four planners add shelves of two books, a commit each, and two agents complete the books. */
function startLoad(service, { owner, agent, project }) {
  const load = { isOn: true, acknowledged: 0, cutOff: 0, shelves: [], completed: [] };

  /** A call that loses its connection is sent again, under its key, once the server is back. */
  async function post({ key }, path, body) {
    const headers = { 'idempotency-key': randomUUID() };
    for (;;) {
      const { url, replaced } = service;
      try {
        const reply = await callerOf(url, key).post(project + path, body, headers);
        load.acknowledged++;
        return reply;
      } catch (error) {
        // A lost connection is a TypeError; a refusal would be a Problem.
        if (!(error instanceof TypeError)) throw error;
        load.cutOff++;
        await replaced.opened;
      }
    }
  }

  async function plan() {
    const shelf = { ref: 'shelf', title: `Shelf ${randomUUID()}`, children: [{ title: 'Left' }, { title: 'Right' }] };
    const { ids } = await post(owner, '/hierarchy', { tree: [shelf] });
    load.shelves.push(`${ids.shelf} ${shelf.title}`);
  }

  async function work() {
    const { task, session } = await post(agent, '/claims', {});
    if (!task) return;
    await post(agent, `/sessions/${session.id}/complete`, { summary: 'Shelved.' });
    load.completed.push(task.id);
  }

  const clients = [plan, plan, plan, plan, work, work].map(async (step) => {
    while (load.isOn) await step();
  });
  return Object.assign(load, { ended: Promise.all(clients) });
}

async function expectViewToCatchUp(caller, project) {
  const view = await eventually(async () => {
    const map = await caller.get(`${project}/story-map?source=view`);
    return map.source === 'view' && map;
  });
  expect({ ...view, source: 'live' }).toEqual(await caller.get(`${project}/story-map?source=live`));
}

const title = `kill -9 under load, ${KILLS} times, loses no acknowledged write, halves or repeats none, and leaves no view behind`;

test(title, { timeout: KILLS * 60_000 }, async () => {
  const folder = temporaryFolder();
  let server = spawnServer(folder);
  const credentials = await server.ready();
  const tenant = await createTenant(credentials);
  const { owner, project } = tenant;
  const service = { url: credentials.url, replaced: gate() };
  const load = startLoad(service, tenant);

  for (let kills = 1; kills <= KILLS; kills++) {
    const target = load.acknowledged + WRITES_BETWEEN_KILLS;
    await Promise.race([load.ended, eventually(() => load.acknowledged >= target, 30)]);
    expect(await server.signal('SIGKILL')).toBe('SIGKILL');

    server = spawnServer(folder);
    const { url, ...keys } = await server.ready();
    expect(credentials).toMatchObject(keys);
    // The clients still wait, so no new write wakes the fold.
    await expectViewToCatchUp(callerOf(url, owner.key), project);

    const { replaced } = service;
    Object.assign(service, { url, replaced: gate() });
    load.isOn = kills < KILLS;
    replaced.open();
  }
  await load.ended;

  const nodes = await callerOf(service.url, owner.key).list(`${project}/nodes`);
  const [shelves, books] = [1, 2].map((level) => nodes.filter((node) => node.level === level));
  const started = books.filter(({ status }) => status !== 'todo');
  expect(shelves.map(({ id, title }) => `${id} ${title}`).sort()).toEqual(load.shelves.sort());
  expect(books).toHaveLength(2 * shelves.length);
  expect(started.map(({ id, status }) => `${id} ${status}`).sort()).toEqual(
    load.completed.map((id) => `${id} done`).sort(),
  );
  expect(load.cutOff).toBeGreaterThanOrEqual(KILLS);
  console.table({ kills: KILLS, 'calls acknowledged': load.acknowledged, 'calls cut off': load.cutOff });
});
