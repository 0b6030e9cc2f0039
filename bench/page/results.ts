/** The latest recorded run of each suite, in `bench/results`. The performance page takes its figures from there. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { MACHINE } from '../report.js';
import type { Report, Table } from '../suite.js';

const FOLDER = new URL('../results/', import.meta.url);
const THEN = ' > ';

interface Results {
  readonly machine: string;
  readonly figures: Readonly<Record<string, string | undefined>>;
}

/** A cell is named "row > column". A row is named by as many of its first cells as tell all rows apart. */
function cellsOf({ header, rows }: Table): [string, string][] {
  const namesBy = (width: number): string[] => rows.map((row) => row.slice(0, width).join(THEN));
  const width = 1 + header.findIndex((_, last) => new Set(namesBy(last + 1)).size === rows.length);
  return namesBy(width).flatMap((name, y) =>
    header.slice(width).map((column, x): [string, string] => [name + THEN + column, rows[y][width + x]]),
  );
}

export function record(suite: string, { figures, tables = [] }: Report, machine = MACHINE): void {
  const named = [
    ...figures.map(({ name, measured }): [string, string] => [name, measured]),
    ...tables.flatMap(cellsOf),
  ];
  const twice = named.find(([name], i) => named.findIndex(([other]) => other === name) < i);
  if (twice) throw new Error(`The suite ${suite} has two figures named "${twice[0]}"`);
  const results: Results = { machine, figures: Object.fromEntries(named) };
  writeFileSync(new URL(`${suite}.json`, FOLDER), `${JSON.stringify(results, null, 2)}\n`);
}

function read(file: string): Results {
  return JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8')) as Results;
}

/** A recorded figure as it was printed, by "suite > figure" or "suite > row > column". */
export function recorded(address: string): string {
  const [suite, ...name] = address.split(THEN);
  const figure = read(`${suite}.json`).figures[name.join(THEN)];
  if (figure === undefined) throw new Error(`bench/results/${suite}.json has no "${name.join(THEN)}"`);
  return figure;
}

/** Each machine on which some suite was recorded. */
export function machines(): string[] {
  return [
    ...new Set(
      readdirSync(FOLDER)
        .sort()
        .map((file) => read(file).machine),
    ),
  ];
}
