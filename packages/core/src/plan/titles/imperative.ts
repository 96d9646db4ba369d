import {
  ARTICLES,
  NOUN_VERBS,
  OBJECT_OPENERS,
  PHRASAL_VERBS,
  SLAVIC_INFINITIVE,
  SLAVIC_VERBS,
  WORK_VERBS,
} from './words.ts';

const NAME_THE_RESULT = 'Name the thing that will exist, not the work';

/** The hint for a title that opens with a work verb, and nothing for any other title. */
export function imperativeHint(words: string[]): string | undefined {
  const [first = '', second = ''] = words.slice(0, 2).map((word) => word.toLowerCase());
  const verb = first.replace(/:$/, '');
  const isVerb =
    WORK_VERBS.has(verb) ||
    SLAVIC_VERBS.has(verb) ||
    SLAVIC_INFINITIVE.test(verb) ||
    PHRASAL_VERBS.has(`${verb} ${second}`) ||
    (NOUN_VERBS.has(verb) && OBJECT_OPENERS.has(second) && (second !== 'a' || ARTICLES.has(words[1] ?? '')));
  return isVerb ? `${NAME_THE_RESULT}: "Login system", not "Implement login".` : undefined;
}
