import { CLAUSE_OPENERS, FOLDERS, MODIFIER_KEYS } from './words.ts';

// Each function takes a title in lower case with single spaces.

const ARROW = /[→⇒⟶➜➔]|->|=>/;
const ROOTED_OR_PARAMETERISED = /^[([]?[.~]{0,2}\/|\/[/:{<*]|\/v\d|\/$|^@/;
const FILE_EXTENSION = /\.[a-z]{1,5}[),.:]?$/;
const HOST = /\.(?:com|org|net|io|dev)$/;

export function isPipeline(text: string): boolean {
  return text.split(ARROW, 3).length > 2;
}

export function isPlusList(text: string): boolean {
  const words = text.split(/[ (]/);
  return words.slice(1, -1).some((word, before) => word === '+' && !MODIFIER_KEYS.has(words[before] ?? ''));
}

export function isSlashList(text: string): boolean {
  return text.split(' / ', 3).length > 2 || text.split(' ').some(listsAlternatives);
}

export function isCommaList(text: string): boolean {
  // A comma between digits belongs to a number.
  const [, ...items] = text.split(/,(?!\d)/).map((item) => item.trim());
  return items.filter((item) => item && !CLAUSE_OPENERS.has(item.split(' ', 1).join(''))).length >= 2;
}

function listsAlternatives(word: string): boolean {
  const parts = word.split('/');
  if (parts.length < 3) return false;
  const [first = ''] = parts;
  const isPath =
    ROOTED_OR_PARAMETERISED.test(word) ||
    FILE_EXTENSION.test(word) ||
    HOST.test(first) ||
    FOLDERS.has(first.replace('(', ''));
  // Dates, their formats and "A/B/C" are single terms.
  const isTerm = parts.every((part) => /^\(?(?:\d+|.|dd|mm|yy|yyyy)\)?$/.test(part));
  return !isPath && !isTerm;
}
