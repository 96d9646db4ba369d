import { awkward } from './awkward.ts';
import { files } from './files.ts';
import { sizes } from './sizes.ts';
import { totals } from './totals.ts';

export const cases = [...sizes, ...files, ...totals, ...awkward];
