import type { Commit, State } from '@throughline/core';
import { closeSpace, eachInParallel, type Instance, type SpaceId, setTimer } from '@throughline/store';

/** Acts on what a tenant's commits ask of whole spaces: that they be erased, or rebuilt. */
export async function keepHouse(
  instance: Instance,
  space: SpaceId,
  commits: readonly Commit[],
  state: State,
): Promise<void> {
  const deleted = commits
    .flatMap(({ changes }) => changes)
    .filter(({ kind, entity }) => kind === 'projectEntry' && !entity);
  await eachInParallel(deleted, ({ id }) => closeSpace(instance, { ...space, projectId: id }));

  for (const { type, id } of commits.flatMap(({ events }) => events)) {
    if (type === 'tenant.deleted') await closeSpace(instance, space);
    if (type !== 'tenant.rebuild_requested') continue;
    const spaces = [space, ...[...state.all('projectEntry')].map((project) => ({ ...space, projectId: project.id }))];
    await eachInParallel(spaces, (each) =>
      setTimer(instance.table, { at: instance.now(), purpose: 'rebuild', space: each, ref: id }),
    );
  }
}
