import { generateKeyBetween } from 'fractional-indexing';
import { z } from 'zod';
import { BatchResult, eachOnItsOwn } from '../../kernel/batch.ts';
import { list, Reference, Title } from '../../kernel/fields.ts';
import { limits, refuseAbove } from '../../kernel/limits.ts';
import type { Look } from '../../kernel/look.ts';
import { command, query } from '../../kernel/operation.ts';
import { pageFields, pageOf, paginate } from '../../kernel/page.ts';
import { refuse } from '../../kernel/refusal.ts';
import { editNode } from '../editing.ts';
import { Release } from '../model.ts';
import { releasesOf, requireRelease } from '../releases.ts';
import { requireNode } from '../tree.ts';

const MOST_RELEASES = 200;

const ReleaseView = Release.omit({ rank: true }).extend({ position: z.int() }).meta({ id: 'Release' });

function current(look: Look, { releaseId }: { releaseId: string }): z.output<typeof ReleaseView> {
  const { rank: _, ...release } = requireRelease(look, releaseId);
  return { ...release, position: releasesOf(look).findIndex(({ id }) => id === release.id) };
}

export const createRelease = command({
  name: 'create_release',
  summary: 'Add a release after the others. Tasks of earlier releases are handed out first.',
  route: 'POST /v1/projects/{project}/releases',
  allow: { role: 'developer' },
  creates: true,
  input: z.strictObject({
    id: z
      .string()
      .regex(
        /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u,
        'must be 1 to 64 letters, digits, dots, hyphens and underscores',
      ),
    name: Title.optional(),
    targetDate: z.iso.date().optional(),
  }),
  output: ReleaseView,
  rule(tx, { id: typed, name, targetDate }) {
    const id = typed.normalize('NFC');
    const releases = releasesOf(tx);
    if (tx.get('release', id))
      refuse('RELEASE_EXISTS', `There is already a release "${id}".`, { hint: 'Plan into it, or choose another id.' });
    refuseAbove(releases.length + 1, MOST_RELEASES, 'releases in a project', 'Delete one first.');
    const rank = generateKeyBetween(releases.at(-1)?.rank ?? null, null);
    tx.put('release', { id, version: tx.version, name: name ?? typed, targetDate: targetDate ?? null, rank });
    tx.emit('release.created', { releaseId: id });
    return current(tx, { releaseId: id });
  },
});

export const listReleases = query({
  name: 'list_releases',
  summary: 'List the releases, earliest first.',
  route: 'GET /v1/projects/{project}/releases',
  allow: { role: 'guest' },
  input: z.strictObject(pageFields),
  output: pageOf(ReleaseView),
  rule: (look, page) =>
    paginate(look, page, {
      items: releasesOf(look),
      keyOf: ({ rank }) => rank,
      present: ({ id }) => current(look, { releaseId: id }),
    }),
});

export const getRelease = query({
  name: 'get_release',
  summary: 'Read a release.',
  route: 'GET /v1/projects/{project}/releases/{releaseId}',
  allow: { role: 'guest' },
  input: z.strictObject({ releaseId: Reference }),
  output: ReleaseView,
  rule: current,
});

export const planRelease = command({
  name: 'plan_release',
  summary: 'Put nodes in a release, in one commit. Their descendants follow, unless they have a release of their own.',
  route: 'POST /v1/projects/{project}/releases/{releaseId}/plan',
  allow: { role: 'developer' },
  input: z.strictObject({ releaseId: Reference, nodeIds: list(Reference, limits.nodesPerCall) }),
  output: BatchResult,
  rule(tx, { releaseId, nodeIds }) {
    const release = requireRelease(tx, releaseId).id;
    let count = 0;
    const result = eachOnItsOwn(
      tx,
      nodeIds.map((id) => ({ id })),
      ({ id }) => {
        count += editNode(tx, requireNode(tx, id), { release }).length;
      },
    );
    if (count > 0) tx.emit('release.planned', { releaseId: release, count });
    return result;
  },
});
