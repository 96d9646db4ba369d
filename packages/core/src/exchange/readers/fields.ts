import { capitalised } from '../../kernel/values.ts';

/** One record of a JSON or YAML file. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function textOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (Array.isArray(value)) return value.map((each) => `- ${textOf(each)}`).join('\n');
  if (!isFields(value)) return String(value).trim();
  return Object.entries(value)
    .map(([field, each]) => `${field}: ${textOf(each)}`)
    .join('; ');
}

/** A list, or its entries in one text with commas between them. */
export function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (typeof value !== 'string' && typeof value !== 'number') return [];
  return String(value).split(',');
}

export function wordsOf(value: unknown): string[] {
  return listOf(value).map(textOf).filter(Boolean);
}

/** `testStrategy` becomes "Test strategy". */
function headingOf(field: string): string {
  return capitalised(field.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' ').toLowerCase());
}

/** A section for every field but those in `notText`, so that a field that no reader knows of is not lost. */
export function sectionsOf(record: Fields, notText: ReadonlySet<string>): string[] {
  return Object.entries(record).flatMap(([field, value]) => {
    const text = notText.has(field) ? '' : textOf(value);
    return text ? `## ${headingOf(field)}\n\n${text}` : [];
  });
}
