/** The first few seeds, unless `SEEDS` names a range, as `npm run hostile:long` does, or one seed to repeat. */
export function seeds(few: number): number[] {
  const [first = 1, last = first] = (process.env.SEEDS ?? `1-${few}`).split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, place) => first + place);
}
