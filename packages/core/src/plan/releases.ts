import { inOrder, type Reader, WHOLE } from '../kernel/reader.ts';
import { quoted, refuse } from '../kernel/refusal.ts';
import { compareText } from '../kernel/values.ts';
import type { Release } from './model.ts';

const releasesInOrder = inOrder('release', (a, b) => compareText(a.rank, b.rank));

/** Earliest first. */
export function releasesOf(reader: Reader): Release[] {
  return reader.find(releasesInOrder, WHOLE);
}

export function requireRelease(reader: Reader, id: string): Release {
  return (
    reader.get('release', id.normalize('NFC')) ??
    refuse('RELEASE_NOT_FOUND', `There is no release ${quoted(id)}.`, {
      hint: 'list_releases gives their ids, and create_release makes one.',
    })
  );
}
