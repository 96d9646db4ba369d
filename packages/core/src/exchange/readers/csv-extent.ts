import { limits, refuseAbove } from '../../kernel/limits.ts';
import { refuseTooManyRecords } from './ids.ts';

const MOST_COLUMNS = 5_000;
/** Empty rows count too. */
const MOST_ROWS = 2 * limits.nodesPerProject;

function* rowsIn(text: string, delimiter: string): Iterable<{ row: string; cells: number }> {
  let start = 0;
  let cells = 1;
  /** A quote opens a cell only at its start. Straight after a closing quote, it is a doubled one. */
  let place: 'start' | 'bare' | 'quoted' = 'start';
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (place === 'quoted') {
      if (character === '"') place = 'start';
    } else if (character === delimiter) {
      cells++;
      place = 'start';
    } else if (character === '\n') {
      yield { row: text.slice(start, at), cells };
      start = at + 1;
      cells = 1;
      place = 'start';
    } else if (place === 'start' && character !== ' ' && character !== '\t') {
      place = character === '"' ? 'quoted' : 'bare';
    }
  }
  if (start < text.length) yield { row: text.slice(start), cells };
}

/** Counts rows and cells before the parser sees them, since it takes seconds over too many of either. */
export function refuseOversizedTable(text: string, delimiter: string): void {
  let rows = 0;
  let records = 0;
  let header: string | undefined;
  for (const { row, cells } of rowsIn(text, delimiter)) {
    header ??= row;
    refuseAbove(cells, MOST_COLUMNS, 'columns in a file', 'Export fewer fields.');
    refuseAbove(++rows, MOST_ROWS, 'rows in a file, empty ones included', 'Delete the empty rows, or split the file.');
    if (row !== header && /[^\s",;|]/.test(row)) refuseTooManyRecords(++records);
  }
}
