import fc from 'fast-check';
import { oddText, oddValue } from './odd-values.ts';

/** Every place in a JSON value, as its holder and its key there. */
function placesIn(holder): [object, string][] {
  if (typeof holder !== 'object' || holder === null) return [];
  return Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key])]);
}

const anyPlace = fc.noBias(fc.nat());

/** A copy of a JSON value with one part replaced, taken from elsewhere in it, removed, repeated or added. */
export function damagedJson<T>(sound: T): fc.Arbitrary<T> {
  const ways = fc.constantFrom('replace', 'replace', 'borrow', 'remove', 'add');
  return fc.tuple(ways, anyPlace, anyPlace, oddValue, oddText).map(([way, here, there, value, name]) => {
    const copy = JSON.parse(JSON.stringify(sound));
    const places = placesIn(copy);
    const [holder, key] = places[here % places.length] ?? [copy, 'extra'];
    const alike = places.map(([each, field]) => each[field]).filter((each) => typeof each === typeof holder[key]);
    const isList = Array.isArray(holder);
    if (way === 'replace') holder[key] = value;
    else if (way === 'borrow') holder[key] = structuredClone(alike[there % alike.length]);
    else if (way === 'remove') isList ? holder.splice(Number(key), 1) : delete holder[key];
    else if (isList) holder.push(holder[key]);
    // Not by assignment, which for `__proto__` would add no field.
    else Object.defineProperty(holder, name, { value, enumerable: true, writable: true });
    return copy;
  });
}

const SYNTAX = [
  '"',
  ',',
  ';',
  '\n',
  '\r',
  '\n\n',
  '    ',
  '{',
  '}',
  '[',
  ']',
  ':',
  '- ',
  '# ',
  '---\n',
  '&a ',
  '*a',
  '!!',
];

/** A file's bytes after a few cuts, insertions and repeats, some of which leave it no longer UTF-8. */
export function damagedText(sound: string): fc.Arbitrary<Buffer> {
  const inserted = fc.oneof(
    { weight: 8, arbitrary: fc.oneof(oddText, fc.constantFrom(...SYNTAX)).map((text) => Buffer.from(text)) },
    fc.uint8Array({ maxLength: 3 }),
  );
  const edit = fc.tuple(anyPlace, fc.constantFrom(0, 0, 1, 5, 40, 1e6), inserted, fc.constantFrom(0, 0, 0, 2, 50));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((bytes, [place, length, insertion, repeats]) => {
      const at = place % (bytes.length + 1);
      const repeated = Array(repeats).fill(bytes.subarray(at, at + Math.min(length, 500)));
      return Buffer.concat([bytes.subarray(0, at), insertion, ...repeated, bytes.subarray(at + length)]);
    }, Buffer.from(sound)),
  );
}
