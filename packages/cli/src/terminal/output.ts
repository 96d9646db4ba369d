import type { Command } from 'commander';
import colours from 'picocolors';
import { type Host, hostOf, type Screen } from '../host.ts';
import { fitted, layOut } from './table.ts';
import { type Colour, oneLine, printable, type Span } from './text.ts';

export interface Output {
  isJson: boolean;
  paint(colour: Colour, text: string): Span;
  /** A line on standard output. */
  line(...spans: Span[]): void;
  /** A line on standard error. */
  note(...spans: Span[]): void;
  /** Aligned, and in a terminal cut to its width. */
  table(header: string[], rows: Span[][]): void;
  json(value: unknown): void;
  /** Prints `value` under --json, and otherwise calls `show`. */
  result(value: unknown, show: () => void): void;
  /** A line on a terminal's standard error, which whatever is written next replaces. */
  progress(text: string): void;
}

const ERASE_LINE = '\r\u001b[K';
const palette = colours.createColors(true);
const showingProgress = new WeakSet<Screen>();

function createOutput({ stdout, stderr, env }: Host, isJson: boolean): Output {
  const isTerminal = (screen: Screen): boolean => screen.isTTY === true && env.TERM !== 'dumb';

  function eraseProgress(): void {
    if (showingProgress.delete(stderr)) stderr.write(ERASE_LINE);
  }

  function write(screen: Screen, spans: Span[]): void {
    const hasColour = isTerminal(screen) && !env.NO_COLOR;
    const parts = spans.map((span) => {
      if (typeof span === 'string') return printable(span);
      return hasColour ? palette[span.colour](printable(span.text)) : printable(span.text);
    });
    eraseProgress();
    screen.write(`${parts.join('')}\n`);
  }

  const json = (value: unknown): void => write(stdout, [JSON.stringify(value, null, 2)]);

  return {
    isJson,
    json,
    paint: (colour, text) => ({ colour, text }),
    line: (...spans) => write(stdout, spans),
    note: (...spans) => write(stderr, spans),
    result: (value, show) => (isJson ? json(value) : show()),
    table(header, rows) {
      const titles = header.map((text): Span => ({ colour: 'bold', text }));
      for (const row of layOut([titles, ...rows], stdout.columns || Infinity)) write(stdout, row);
    },
    progress(text) {
      if (!isTerminal(stderr)) return;
      stderr.write(ERASE_LINE + fitted(oneLine(text), (stderr.columns || 80) - 1));
      showingProgress.add(stderr);
    },
  };
}

export function outputOf(command: Command): Output {
  return createOutput(hostOf(command), command.optsWithGlobals().json === true);
}
