/** `SEEDS=1-200` gives the long form, and `SEEDS=17` repeats one seed. */
const [first = 1, last = first] = (process.env.SEEDS ?? '1-3').split('-').map(Number);

export const seeds = Array.from({ length: last - first + 1 }, (_, place) => first + place);
