import { isDeepStrictEqual } from 'node:util';
import type { JsonSchema } from '../../packages/api/src/openapi.ts';

type Schema = JsonSchema | boolean | undefined;
type Named = Record<string, JsonSchema>;

const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'] as const;
const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'] as const;
/** A change to any other keyword counts as a break, so that one which is new to the document cannot slip through. */
const UNDERSTOOD: string[] = [
  ...['type', 'enum', 'const', 'format', 'pattern', 'default', 'deprecated', 'id', ...UPPER_BOUNDS, ...LOWER_BOUNDS],
  ...['properties', 'required', 'additionalProperties', 'propertyNames', 'items'],
];

function valuesOf(schema: JsonSchema): unknown[] | undefined {
  return 'const' in schema ? [schema.const] : schema.enum;
}

/**
 * Compares two versions of a schema. What a client could send, it must still be able to. What it is sent must be
 * something that it was told of, with no field gone.
 */
export class SchemaComparison {
  /** Pairs of references that are being compared further up, which ends the walk of a recursive schema. */
  readonly #open = new Set<string>();

  constructor(
    private readonly direction: 'input' | 'output',
    private readonly namedBefore: Named,
    private readonly namedAfter: Named,
  ) {}

  breaks(before: Schema, after: Schema, at: string): string[] {
    const pair = JSON.stringify([before, after]);
    if (this.#open.has(pair)) return [];
    this.#open.add(pair);
    const [olds, news] = [formsOf(before, this.namedBefore), formsOf(after, this.namedAfter)];
    const found =
      this.direction === 'input'
        ? olds.flatMap((old) =>
            closest(
              news.map((each) => this.#ofForm(old, each, at)),
              `${at}: no longer takes ${old.type ?? 'anything'}`,
            ),
          )
        : news.flatMap((each) =>
            closest(
              olds.map((old) => this.#ofForm(old, each, at)),
              `${at}: can now be ${each.type ?? 'anything'}`,
            ),
          );
    this.#open.delete(pair);
    return found;
  }

  /** Null if the two are not of one type. */
  #ofForm(before: JsonSchema, after: JsonSchema, at: string): string[] | null {
    const isInput = this.direction === 'input';
    const [sent, taken] = isInput ? [before, after] : [after, before];
    if (taken.type && taken.type !== sent.type && !(taken.type === 'number' && sent.type === 'integer')) return null;

    const [offered, allowed] = [valuesOf(sent), valuesOf(taken)];
    const strays = allowed && (offered?.filter((value) => !allowed.includes(value)) ?? ['any value']);
    const changed = [
      ...(['format', 'pattern'] as const).filter((keyword) => taken[keyword] && taken[keyword] !== sent[keyword]),
      ...Object.keys({ ...before, ...after }).filter(
        (keyword) => !UNDERSTOOD.includes(keyword) && !isDeepStrictEqual(before[keyword], after[keyword]),
      ),
      ...(isInput ? tightened(before, after) : []),
    ];
    return [
      ...(strays?.length ? [`${at}: ${isInput ? 'no longer takes' : 'can now be'} ${strays.join(', ')}`] : []),
      ...changed.map((keyword) => `${at}: its ${keyword} changed`),
      ...(taken.type === 'object' ? this.#ofFields(before, after, at) : []),
      ...(taken.type === 'array' ? this.breaks(before.items as Schema, after.items as Schema, `${at}[]`) : []),
    ];
  }

  #ofFields(before: JsonSchema, after: JsonSchema, at: string): string[] {
    const isInput = this.direction === 'input';
    const [sent, taken] = isInput ? [before, after] : [after, before];
    const unmet = (taken.required ?? []).filter((name) => !sent.required?.includes(name));
    return [
      ...Object.entries(before.properties ?? {}).flatMap(([name, old]) =>
        after.properties?.[name]
          ? this.breaks(old, after.properties[name], `${at}.${name}`)
          : [`${at}.${name}: is gone`],
      ),
      ...unmet
        .filter((name) => after.properties?.[name])
        .map((name) => `${at}.${name}: is now ${isInput ? 'required' : 'optional'}`),
      ...this.breaks(before.additionalProperties, after.additionalProperties, `${at}.*`),
      ...this.breaks(before.propertyNames, after.propertyNames, `${at} (keys)`),
    ];
  }
}

/** A schema's alternatives, each of one type, with references followed. */
function formsOf(schema: Schema, named: Named): JsonSchema[] {
  if (typeof schema !== 'object') return schema === false ? [] : [{}];
  const { $ref, anyOf, oneOf, ...own } = schema;
  const inner = $ref ? [named[$ref.slice($ref.lastIndexOf('/') + 1)]] : (anyOf ?? oneOf);
  if (inner) return inner.flatMap((each) => formsOf(each, named)).map((form) => ({ ...form, ...own }));
  return [own.type].flat().map((type) => ({ ...own, type }));
}

function closest(attempts: (string[] | null)[], ifNone: string): string[] {
  return attempts.filter((breaks) => breaks !== null).sort((a, b) => a.length - b.length)[0] ?? [ifNone];
}

/** Only of input: a limit that is raised shows in replies too, and breaks nobody. */
function tightened(before: JsonSchema, after: JsonSchema): string[] {
  return [
    ...UPPER_BOUNDS.filter((bound) => Number(after[bound] ?? Infinity) < Number(before[bound] ?? Infinity)),
    ...LOWER_BOUNDS.filter((bound) => Number(after[bound] ?? -Infinity) > Number(before[bound] ?? -Infinity)),
    ...('default' in before && !isDeepStrictEqual(before.default, after.default) ? ['default'] : []),
  ];
}
