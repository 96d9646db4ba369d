/** The first few seeds, unless `SEEDS` names a range, as the long forms do, or one seed to repeat. */
export function seeds(few: number): number[] {
  const [first, last = first] = (process.env.SEEDS ?? `1-${few}`).split('-').map(Number);
  if (!(first <= last)) throw new Error('SEEDS must be a number, or a range such as 1-1000');
  return Array.from({ length: last - first + 1 }, (_, place) => first + place);
}
