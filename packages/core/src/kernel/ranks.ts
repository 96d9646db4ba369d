import { generateKeyBetween } from 'fractional-indexing';

/** A rank that puts something at `position` among others, which are in order. Past their end, or with none, it is last. */
export function rankAt(others: readonly { rank: string }[], position: number = others.length): string {
  const at = Math.min(position, others.length);
  return generateKeyBetween(others[at - 1]?.rank ?? null, others[at]?.rank ?? null);
}
