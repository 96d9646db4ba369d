const MOST_CHARACTERS = 48;

export function slugWords(title: string): string {
  const words = title
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['untitled'];
  return [...words.join('-')].slice(0, MOST_CHARACTERS).join('').replace(/-$/, '');
}

/** A slug ends with its node's number, so it needs no index and can never come to mean another node. */
export function slugOf(title: string, number: number): string {
  return `${slugWords(title)}-${number}`;
}

/** The id that an id or a slug stands for. */
export function idIn(reference: string): string | undefined {
  const number = /-(\d+)$/.exec(reference)?.[1];
  return number === undefined ? undefined : `N-${number}`;
}
