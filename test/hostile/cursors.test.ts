import { expect, test } from 'vitest';
import { endpointsOf, operations } from '../../packages/core/src/index.ts';
import { toCursor } from '../../packages/core/src/kernel/page.ts';
import { requestFor } from './calls.ts';
import { useProbe } from './probe.ts';
import { setScene } from './scene.ts';

/** A cursor can become the bound of a Query, which the table refuses if it is too long or past the other bound. */
const EDGES = ['', '\0', '\u{10ffff}\u{10ffff}', 'x'.repeat(2900), '0', '0.0', '9'.repeat(15), `${'9'.repeat(15)}.0`];
const POSITIONS = EDGES.flatMap((edge) => [edge, `9 1 3 0 ${edge}`]);

const probe = useProbe();

test('every list takes or refuses a cursor at the edge of what a key can be', async () => {
  const { scene } = await setScene(probe.server);
  probe.server.goCold();
  for (const endpoint of endpointsOf(operations)) {
    const { fields, pathFields, operation } = endpoint;
    const field = ['cursor', 'after'].find((name) => fields.has(name));
    const ids = pathFields
      .filter((name) => name !== 'project')
      .map((name) => [name, `«${name.replace('entity', 'node')}:0»`]);
    const others = {
      ...Object.fromEntries(ids),
      ...(fields.has('q') && { q: 'desk' }),
      ...(fields.get('status')?.safeParse('all').success && { status: 'all' }),
    };
    const cursors = field
      ? POSITIONS.filter((each) => operation.name === 'export_project' || !each.includes(' ')).map(toCursor)
      : [];
    for (const cursor of cursors) {
      const caller = operation.allow === 'operator' ? 'operator' : 'owner';
      await probe.send(requestFor(scene, endpoint, { input: { ...others, [field]: cursor }, caller, door: 'http' }));
    }
  }
  expect(probe.counts.accepted).toBeGreaterThan(probe.counts.sent / 2);
});
