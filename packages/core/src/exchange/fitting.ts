import { limits } from '../kernel/limits.ts';
import type { ImportWarning, WorkItem } from './backlog.ts';

/** At four bytes a character, this always fits a document. */
const DOCUMENT_CHARACTERS = limits.documentBytes / 4;

/** An item within a node's limits. What its description had past the limit is in `overflow`, a document to a piece. */
export interface FittedItem extends WorkItem {
  overflow: string[];
}

function splitAt(text: string, characters: number): [string, string] {
  if (text.length <= characters) return [text, ''];
  const head = [...text.slice(0, 2 * characters)].slice(0, characters).join('');
  return [head, text.slice(head.length)];
}

export function fit(item: WorkItem, warnings: ImportWarning[]): FittedItem {
  const { externalId } = item;
  const warn = (code: string, message: string): number => warnings.push({ code, externalId, message });
  let { description } = item;

  const firstLine = description.split('\n').find((line) => line.trim() && !line.startsWith('## '));
  const whole = item.title || firstLine || externalId;
  if (!item.title) warn('TITLE_MISSING', 'It has no title, so the first line of its text is used.');
  const [start, rest] = splitAt(whole.replace(/\s*[\n\r\u2028\u2029]\s*/g, ' ').trim(), limits.title);
  const title = rest ? `${splitAt(start, limits.title - 1)[0]}…` : start;
  if (rest && item.title) {
    warn(
      'TITLE_SHORTENED',
      `Its title is longer than ${limits.title} characters: the whole of it opens the description.`,
    );
    description = [whole, description].filter(Boolean).join('\n\n');
  }

  const overflow: string[] = [];
  const [kept, excess] = splitAt(description, limits.description);
  let left = excess;
  if (left) warn('TEXT_ATTACHED', 'Its text is longer than a description can be: the rest is in an attached document.');
  while (left) {
    const [piece, after] = splitAt(left, DOCUMENT_CHARACTERS);
    overflow.push(piece);
    left = after;
  }
  return { ...item, title, description: kept, overflow };
}
