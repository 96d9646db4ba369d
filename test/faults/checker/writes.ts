import { type Evidence, eventsOf, isEffect } from './evidence.ts';

export function* lostWrites({ writes, journal }: Evidence) {
  const events = eventsOf(journal);
  for (const { isOk, effect } of writes) {
    if (isOk && !events.some((event) => isEffect(effect, event))) yield `${JSON.stringify(effect)} is in no commit`;
  }
}

/** A second claim or a second question is an event of its own, so an event that no call accounts for counts too. */
export function* repeatedWrites({ writes, journal }: Evidence) {
  const types = new Set(writes.map(({ effect }) => effect.type));
  const applied = new Set();
  for (const event of eventsOf(journal).filter(({ type }) => types.has(type))) {
    const write = writes.find(({ effect }) => isEffect(effect, event));
    if (!write) yield `commit ${event.sequence} has a ${event.type} that no client was told of`;
    else if (applied.has(write)) yield `commit ${event.sequence} repeats ${JSON.stringify(write.effect)}`;
    applied.add(write);
  }
}

/** Of the sessions that clients were given for one task, each must have ended by the commit that opens the next. */
export function* tasksHeldTwice({ writes, journal }: Evidence) {
  const sessions = writes
    .filter(({ isOk, effect }) => isOk && effect.type === 'task.claimed')
    .map(({ reply }) => reply.session)
    .toSorted((a, b) => a.version - b.version);
  const hasEnded = (sessionId: string, by: number) =>
    journal.some(
      ({ sequence, changes }) =>
        sequence <= by && changes.some(({ kind, id }) => kind === 'endedSession' && id === sessionId),
    );
  const holders = new Map();
  for (const { id, nodeId, version } of sessions) {
    const holder = holders.get(nodeId);
    if (holder && !hasEnded(holder, version)) yield `${nodeId} was given to ${id} while ${holder} held it`;
    holders.set(nodeId, id);
  }
}
