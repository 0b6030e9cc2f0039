/** The two kinds of table that `info` prints. */
import type { Span, Terminal } from './terminal.js';

const MOST_ROWS = 40;

/** A label and its text on each line. An empty text is left out. */
export function printFacts(terminal: Terminal, facts: Readonly<Record<string, string>>): void {
  const { bold } = terminal.colors;
  terminal.printTable(
    Object.entries(facts).flatMap(([label, text]) => (text ? [[[label, bold], text]] : [])),
  );
}

/** The first rows under their headings, after an empty line; nothing if there are none. */
export function printRows(terminal: Terminal, headings: readonly string[], rows: readonly Span[][]): void {
  if (rows.length === 0) return;
  const { bold, dim } = terminal.colors;
  terminal.print();
  terminal.printTable([headings.map((heading) => [heading, bold]), ...rows.slice(0, MOST_ROWS)]);
  if (rows.length > MOST_ROWS) terminal.print([`and ${rows.length - MOST_ROWS} more; --json lists all`, dim]);
}
