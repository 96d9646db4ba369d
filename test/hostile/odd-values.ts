import fc from 'fast-check';
import { toCursor } from '../../packages/core/src/kernel/page.ts';

/** Text that has broken other programs: by its encoding, as an object's key, as part of a table's key, or as syntax. */
const ODD_TEXTS = [
  ...['', ' ', '\0', 'a\0b', '\ud800', 'a\udc00', '\uffff', '\u{10ffff}', '\ufeff', '\u202e', '\u2028', 'a\r\nb', '\t'],
  ...[
    'e\u0301',
    'İß',
    'ﷺ'.repeat(30),
    '👩‍👩‍👧‍👦',
    '𠮷'.repeat(100),
    '工'.repeat(300),
    'x'.repeat(255),
    'x'.repeat(1100),
  ],
  ...['__proto__', 'constructor', 'toString', 'hasOwnProperty', 'null', 'undefined', 'NaN', '0', '-1', '1e999'],
  ...['#', 'LOG#1', 'a#b', '.', '..', '/', '*', '%', '%00', '?a=b&c', '\\', '"', "'", '$&', '([', '{}', ',', '~2', ':'],
  ...['N-0', 'N-01', `N-${'9'.repeat(30)}`, 'x-1', 'FR-', '<b>', '# A\n- b', '```', '=1+1'],
  ...['0000-00-00', '9999-12-31T23:59:59-23:59', '0000-01-01T00:00:00Z', 'http://', 'http://[::1', 'ftp://localhost'],
];

export const oddText = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...ODD_TEXTS) },
  fc.string({ unit: fc.constantFrom(...ODD_TEXTS), maxLength: 4 }),
  fc.string({ unit: 'binary', maxLength: 20 }),
);

/** What `JSON.stringify` cannot write stands as a text in «», until `toJson` puts it in. */
const RAW_JSON: Record<string, string> = {
  infinite: '1e999',
  huge: '9'.repeat(400),
  zero: '-0',
  lists: `${'['.repeat(20_000)}${']'.repeat(20_000)}`,
  objects: `${'{"children":'.repeat(20_000)}0${'}'.repeat(20_000)}`,
  inherited: '{"__proto__":{"title":"Inherited"},"toString":0,"length":1e9}',
};

export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null).replace(/"«(\w+)»"/g, (whole, name) => RAW_JSON[name] ?? whole);
}

export const oddValue = fc.oneof(
  oddText,
  fc.constantFrom(null, true, false, [], {}, [null], [[]], 0, -1, 0.5, 2 ** 31, 2 ** 53 - 1, 2 ** 53, 1e308, 5e-324),
  fc.constantFrom(...Object.keys(RAW_JSON).map((name) => `«${name}»`)),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Well-formed cursors to places that no list gave. */
export const oddCursor = fc
  .oneof(
    oddText,
    fc.constantFrom('0', '1', '0.0', '3.999999', '999999999999999', '999999999999999.0', '1.1', 'x'.repeat(2900)),
    fc.tuple(fc.constantFrom(1, 9, 1e14), fc.nat(9), fc.nat(30), fc.nat(3), oddText).map((parts) => parts.join(' ')),
  )
  .map(toCursor);

export const oddHeaders = fc.constantFrom<Record<string, string>>(
  ...['once', '""', '#', 'ÿþ', '__proto__', 'k'.repeat(255), 'k'.repeat(256)].map((key) => ({
    'idempotency-key': key,
  })),
  ...['', 'Bearer', 'Bearer #', 'Bearer tl_#_#', 'Basic ÿ', `Bearer ${'k'.repeat(5000)}`].map((authorization) => ({
    authorization,
  })),
  ...['text/html', 'multipart/form-data', 'application/json; charset=utf-16', ';'].map((type) => ({
    'content-type': type,
  })),
  { 'content-encoding': 'gzip' },
  { accept: 'ÿ/*;q=x' },
  { cookie: '=%;;' },
  { origin: 'null' },
  { 'mcp-protocol-version': '0' },
);
