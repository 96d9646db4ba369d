import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Task {
  id: number;
  title: string;
  description: string;
  dependencies: number[];
  isDone: boolean;
}

const DESCRIPTION_LENGTH = 400;
const SYLLABLES = 'ba de fi go ku la me ni po ru sa te vi wo zu cha she thi plo gru'.split(' ');
/** 8,000 made-up words of three syllables. */
const WORDS = SYLLABLES.flatMap((a) => SYLLABLES.flatMap((b) => SYLLABLES.map((c) => a + b + c)));

/** The same tasks on every run: the first third done, and each with up to two earlier ones to wait for. */
export function backlogOf(size: number): Task[] {
  const random = xoroshiro128plus(size);
  const below = (bound: number) => uniformInt(random, 0, bound - 1);
  // As in prose, a few words are everywhere and most are rare.
  const words = (count: number) => Array.from({ length: count }, () => WORDS[below(below(WORDS.length) + 1)]).join(' ');
  return Array.from({ length: size }, (_, earlier) => ({
    id: earlier + 1,
    title: `Page ${words(3)}`,
    description: `${words(80).slice(0, DESCRIPTION_LENGTH - 1)}.`,
    dependencies: [...new Set(Array.from({ length: Math.min(earlier, below(3)) }, () => below(earlier) + 1))],
    isDone: earlier < size / 3,
  }));
}

/** The form in which Throughline is given them. As Task Master's JSON, 10,000 would pass a call's 5 MB. */
export function csvOf(tasks: Task[]): string {
  const rows = tasks.map(({ id, title, isDone, dependencies, description }) =>
    [id, title, isDone ? 'done' : 'todo', `"${dependencies}"`, description].join(),
  );
  return ['id,title,status,dependencies,description', ...rows].join('\n');
}
