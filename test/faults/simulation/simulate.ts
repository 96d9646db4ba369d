import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { dueTimers, Table, TIMER_SHARDS } from '../../../packages/store/src/index.ts';
import type { Evidence } from '../checker/evidence.ts';
import { inspect } from '../checker/inspect.ts';
import { chanceOf } from './chance.ts';
import { startClients } from './clients.ts';
import { likeDynamo } from './dynamo.ts';
import { clientOver, startEngine } from './engine.ts';
import { type Fault, Faults } from './faults.ts';
import { type Fleet, SETTINGS, startFleet } from './fleet.ts';
import { startReceiver } from './receiver.ts';
import { startTriggers, VISIBILITY_MS } from './triggers.ts';
import { inNoTime, inVirtualTime, sleep } from './virtual-time.ts';
import { runWorkload, SUBSCRIBED, setScene } from './workload.ts';

const SWEEP_MS = 60_000;
const MOST_SWEEPS_AT_REST = 20;
const FAR_FUTURE = Date.UTC(2100, 0, 1);

async function nextTimerAt(table: Table): Promise<number> {
  const times = [];
  for (let shard = 0; shard < TIMER_SHARDS; shard++) {
    for await (const timers of dueTimers(table, shard, FAR_FUTURE)) times.push(...timers.map(({ at }) => at));
  }
  return Math.min(...times);
}

/** Lets all that is under way arrive, and sweeps until no timer is left. It skips the sweeps that would find none due. */
async function comeToRest(table: Table, fleet: Fleet): Promise<void> {
  for (let sweeps = 0; sweeps < MOST_SWEEPS_AT_REST; sweeps++) {
    await sleep(VISIBILITY_MS + SWEEP_MS);
    const at = await inNoTime(() => nextTimerAt(table));
    if (at === Infinity) return;
    await sleep(Math.max(0, at - Date.now()) + SWEEP_MS);
    await fleet.invoke('sweep');
  }
}

/** One run: a quiet start, the workload under faults, and then quiet until the service has nothing left to do. */
export async function simulate(seed: number): Promise<{ evidence: Evidence; struck: Fault[] }> {
  const engine = await startEngine();
  const client = new DynamoDBClient(clientOver(engine));
  const table = new Table(SETTINGS.table, client, client);

  const faults = new Faults(chanceOf(seed, 'faults'));
  const receiver = startReceiver(faults);
  const triggers = startTriggers(faults, (name, event) => fleet.invoke(name, event));
  const fleet = startFleet({ dynamo: likeDynamo(engine, faults, triggers.onCommit), sqs: triggers.sqs }, faults);
  const { clientOf, history } = startClients(fleet.invoke);

  async function sweepWhileFaultsLast() {
    for (await sleep(faults.chance.between(0, SWEEP_MS)); faults.isOn; await sleep(SWEEP_MS))
      void fleet.invoke('sweep');
  }

  const evidence = await inVirtualTime(chanceOf(seed, 'node'), receiver.request, async () => {
    const scene = await setScene(clientOf);
    await sleep(1000);

    faults.isOn = true;
    void sweepWhileFaultsLast();
    const nodeIds = await runWorkload(scene, receiver, chanceOf(seed, 'workload'));
    // The last commits' folds and deliveries meet faults too.
    await sleep(faults.chance.pick([1000, 2 * SWEEP_MS]));
    faults.isOn = false;
    triggers.wakeUnheard();
    await comeToRest(table, fleet);

    const readsUnderFaults = history.reads.length;
    await scene.owner.read('get_usm_view', { source: 'view' });
    for (const nodeId of nodeIds.slice(0, 3)) await scene.owner.read('get_dev_context', { nodeId, source: 'view' });
    return {
      ...history,
      viewsAtRest: history.reads.slice(readsUnderFaults),
      subscribed: SUBSCRIBED,
      received: receiver.calls,
      errors: fleet.errors,
      ...(await inNoTime(() => inspect(table, SETTINGS, scene))),
    };
  });
  return { evidence, struck: faults.struck };
}
