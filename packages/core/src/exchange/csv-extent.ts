import { limits, refuseAbove } from '../kernel/limits.ts';

const MOST_COLUMNS = 5_000;
/** Empty rows count too. */
const MOST_ROWS = 2 * limits.nodesPerProject;

/** Counts rows and cells before the parser sees them, since it takes seconds over a million of either. */
export function refuseOversizedTable(text: string, delimiter: string): void {
  let [rows, cells] = [0, 1];
  /** A quote opens a cell only at its start. Straight after a closing quote, it is a doubled one. */
  let place: 'start' | 'bare' | 'quoted' = 'start';
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (place === 'quoted') place = character === '"' ? 'start' : place;
    else if (character === delimiter) {
      refuseAbove(++cells, MOST_COLUMNS, 'columns in a file', 'Export fewer fields.');
      place = 'start';
    } else if (character === '\n') {
      refuseAbove(
        ++rows,
        MOST_ROWS,
        'rows in a file, empty ones included',
        'Delete the empty rows, or split the file.',
      );
      [cells, place] = [1, 'start'];
    } else if (place === 'start' && character !== ' ' && character !== '\t')
      place = character === '"' ? 'quoted' : 'bare';
  }
}
