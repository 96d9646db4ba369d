import { z } from 'zod';
import { imperativeHint } from './imperative.ts';
import { CRITERIA_WORDS } from './words.ts';

export const TitleRule = z.enum([
  'imperative',
  'pipeline',
  'plus_list',
  'slash_list',
  'comma_list',
  'acceptance',
  'too_long',
]);
export type TitleRule = z.infer<typeof TitleRule>;

const MAX_WORDS = 10;
const CHILD_NODES = 'Name the whole that these parts make up, and make each part a child node.';

/** Every rule that the title breaks, each with the way out. */
export function lintTitle(title: string): { rule: TitleRule; hint: string }[] {
  const words = title.normalize('NFC').trim().split(/\s+/);
  const text = words.join(' ');
  const bracket = /\(([^()]*)\)$/.exec(text)?.[1] ?? '';
  const hints: Record<TitleRule, string | false | undefined> = {
    imperative: imperativeHint(words),
    pipeline: text.split(/→|->/).length > 2 && 'Name the result, and put the steps in the description.',
    plus_list: text.includes(' + ') && CHILD_NODES,
    slash_list: words.some((word) => !word.startsWith('/') && word.split('/').length > 2) && CHILD_NODES,
    comma_list: text.split(', ').length > 2 && CHILD_NODES,
    acceptance:
      bracket
        .toLowerCase()
        .split(/[ ,]/)
        .some((word) => CRITERIA_WORDS.has(word)) &&
      'Drop the bracket, and make each criterion a requirement of the node.',
    too_long: words.length > MAX_WORDS && `Keep to ${MAX_WORDS} words, and put the rest in the description.`,
  };
  return TitleRule.options.flatMap((rule) => {
    const hint = hints[rule];
    return hint ? [{ rule, hint }] : [];
  });
}
