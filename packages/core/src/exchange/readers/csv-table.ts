import { CsvError, parse } from 'csv-parse/sync';
import { refuseFile } from '../backlog.ts';
import { withPlainNewlines } from '../text.ts';
import { refuseOversizedTable } from './csv-extent.ts';

/** The headers of each column that is read, the preferred one first. */
const HEADERS = {
  title: ['title', 'summary', 'taskname', 'tasktitle', 'name', 'task'],
  id: ['issuekey', 'workitemkey', 'key', 'id', 'taskid', 'issueid', 'workitemid'],
  /** What Jira's Parent column names an issue by. */
  number: ['issueid', 'workitemid'],
  status: ['status', 'state'],
  statusCategory: ['statuscategory'],
  resolution: ['resolution'],
  description: ['description'],
  priority: ['priority'],
  parent: ['parentkey', 'parent', 'parentid', 'parentissue', 'parenttask', 'epiclink', 'customfield(epiclink)'],
  labels: ['labels', 'label', 'tags'],
  dependsOn: ['dependson', 'dependencies', 'blockedby', 'inwardissuelink(blocks)'],
  blocks: ['blocks', 'blocking', 'outwardissuelink(blocks)'],
};
export type Column = keyof typeof HEADERS;

const KNOWN = new Set(Object.values(HEADERS).flat());
const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN = { rows: 30, characters: 100_000 };

export interface Row {
  line: number;
  cells: string[];
}

interface Header extends Row {
  delimiter: string;
  /** How many of the columns that are read it names. */
  known: number;
}

function keyOf(header: string): string {
  return header
    .trim()
    .toLowerCase()
    .replace(/(?<=\p{L})[\s_:*-]+/gu, '');
}

/** Reads up to the first fault. `next` is the line after the last row read, where the faulty one starts. */
function rowsOf(
  text: string,
  delimiter: string,
  most?: number,
  isLenient = false,
): { rows: Row[]; next: number; fault?: CsvError } {
  const rows: Row[] = [];
  let next = 1;
  try {
    parse(text, {
      delimiter,
      to: most,
      trim: delimiter !== '\t',
      relax_quotes: isLenient,
      relax_column_count: true,
      on_record(cells: string[], { lines }) {
        rows.push({ line: next, cells: cells.map((cell) => cell.trim()) });
        next = lines + 1;
        return cells;
      },
    });
    return { rows, next };
  } catch (fault) {
    if (!(fault instanceof CsvError)) throw fault;
    // A quote inside a bare cell, as in 5" disk, is plain text. Any other stray quote could swallow rows.
    if (fault.code === 'INVALID_OPENING_QUOTE' && !isLenient) return rowsOf(text, delimiter, most, true);
    return { rows, next, fault };
  }
}

/** Each line is tried alone, so that nothing in the rows above the header can upset the reading. */
export function findHeader(text: string): Header | undefined {
  const lines = withPlainNewlines(text.slice(0, HEADER_WITHIN.characters)).split('\n', HEADER_WITHIN.rows);
  let best: Header | undefined;
  for (const [index, line] of lines.entries()) {
    if (!/title|summary|name|task/i.test(line)) continue;
    for (const delimiter of DELIMITERS) {
      const cells = rowsOf(line, delimiter, 1).rows[0]?.cells ?? [];
      const keys = new Set(cells.map(keyOf).filter((key) => KNOWN.has(key)));
      const isBetter = !best || keys.size > best.known || (best.cells.length === 1 && cells.length > 1);
      if (isBetter && HEADERS.title.some((key) => keys.has(key))) {
        best = { line: index + 1, cells, delimiter, known: keys.size };
      }
    }
  }
  return best;
}

export class Table {
  readonly headers: string[];
  readonly rows: Row[];
  readonly #places = new Map<string, number[]>();

  constructor(text: string) {
    const header = findHeader(text);
    if (!header) {
      refuseFile(
        `None of the first ${HEADER_WITHIN.rows} rows is a header with a column named Title or Summary.`,
        'Name the column of titles so. Cells are parted by commas, semicolons or tabs.',
      );
    }
    const body = withPlainNewlines(text).replace(new RegExp(`^(?:[^\\n]*\\n){${header.line - 1}}`), '');
    const above = header.line - 1;
    refuseOversizedTable(body, header.delimiter);
    const { rows, next, fault } = rowsOf(body, header.delimiter);
    if (fault) {
      refuseFile(
        'a quoted cell in the row that starts here is not closed, or has text after its closing quote.',
        'Close the quote, and double each quote inside the cell.',
        next + above,
      );
    }
    this.headers = rows[0]?.cells ?? [];
    const headerText = this.headers.join();
    // Exports that were joined end to end repeat their header.
    this.rows = rows
      .filter(({ cells }) => cells.some(Boolean) && cells.join() !== headerText)
      .map(({ line, cells }) => ({ line: line + above, cells }));
    const keys = this.headers.map(keyOf);
    for (const [column, names] of Object.entries(HEADERS)) {
      this.#places.set(
        column,
        names.flatMap((name) => keys.flatMap((key, place) => (key === name ? place : []))),
      );
    }
  }

  /** Where a column is. There can be several places: Jira repeats Labels for each label. */
  placesOf(column: Column): number[] {
    return this.#places.get(column) ?? [];
  }

  cell({ cells }: Row, column: Column): string {
    return cells[this.placesOf(column)[0] ?? -1] ?? '';
  }

  cells({ cells }: Row, column: Column): string[] {
    return this.placesOf(column).flatMap((place) => cells[place] || []);
  }
}
