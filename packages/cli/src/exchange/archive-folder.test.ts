import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../../../test/support/folder.ts';
import { readArchiveFolder, writeArchiveFolder } from './archive-folder.ts';

const archive = (...entities) => ({
  header: { type: 'header' },
  entities: entities.map((fields) => ({ type: 'entity', kind: 'node', ...fields })),
  end: { type: 'end' },
});

test('any text comes back as it was', async () => {
  const unit = fc.constantFrom(
    ...' \n\r\t#:-"\'\\a\u001b\u0085\u00a0\u2028\ufeff😀',
    '\ud800',
    '---',
    'null',
    '1',
    'long word '.repeat(5),
  );
  const texts = fc.sample(fc.string({ unit, maxLength: 8 }), { seed: 7, numRuns: 5000 });
  const folder = temporaryFolder();
  await writeArchiveFolder(folder, archive({ id: 'N-1', entity: { texts } }));
  expect((await readArchiveFolder(folder)).entities[0].entity.texts).toEqual(texts);
});

test('any id gets a file of its own inside the folder, on every system', async () => {
  const ids = ['N-1', 'n-1', '../up', '..', 'a/b', 'a_b', 'CON', 'nul.1', '版本', 'x'.repeat(250)];
  const folder = temporaryFolder();
  await writeArchiveFolder(folder, archive(...ids.map((id) => ({ id }))));
  const names = readdirSync(join(folder, 'node'));
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);
  expect(names.filter((name) => !/^[\w~-][\w.~-]{0,120}$/.test(name) || /^(con|nul)\./i.test(name))).toEqual([]);
  expect((await readArchiveFolder(folder)).entities.map(({ id }) => id).sort()).toEqual(ids.sort());
});

test('removes only its own stale files, overwrites no other, and knows a folder that is not whole', async () => {
  const folder = temporaryFolder();
  await writeArchiveFolder(folder, archive({ id: 'N-1' }, { id: 'N-2' }));
  writeFileSync(join(folder, 'node/mine.yaml'), 'mine: true');
  await writeArchiveFolder(folder, archive({ id: 'N-1' }));
  expect(readdirSync(join(folder, 'node')).sort()).toEqual(['N-1.yaml', 'mine.yaml']);
  await expect(writeArchiveFolder(folder, archive({ id: 'mine' }))).rejects.toThrow('is in the way');
  expect(readFileSync(join(folder, 'node/mine.yaml'), 'utf8')).toBe('mine: true');
  expect(await readArchiveFolder(folder)).toEqual(archive({ id: 'N-1' }));
  rmSync(join(folder, 'throughline-end.yaml'));
  await expect(readArchiveFolder(folder)).rejects.toThrow('is not whole');
});
