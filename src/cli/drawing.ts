/** A map and a path, as characters. */
import type { Size } from '../cells/geometry/lattice.js';
import type { CellMap } from '../cells/map/cell-map.js';
import { symbolFor } from '../cells/map/text.js';
import type { Point } from '../geometry/point.js';
import type { Sketch } from './search/answer.js';
import type { Colors, Paint, Span, Terminal } from './terminal.js';

type Glyph = readonly [text: string, paint: Paint];

/** A map with more rows than this is summarised, like one that is too wide. */
const MOST_ROWS = 200;
const OVERVIEW_ROWS = 40;
/** From no walls to all walls. */
const SHADES = ' ░▒▓█';
/** Signs that take one column. Letters make a map hard to read, and some of them mark the path. */
const OWN_SYMBOL = /^(?![\p{L}*])[ -~¡-¬®-÷←-⋿─-◷]$/u;

const BLANK: Glyph = [' ', String];

export function fitsTerminal({ columns }: Terminal, { width, height }: Size): boolean {
  return width <= columns && height <= MOST_ROWS;
}

/** Draws a character a cell, or an overview if the map does not fit the terminal. */
export function drawMap(terminal: Terminal, grid: CellMap, sketch: Sketch): void {
  const { colors, columns } = terminal;
  const marks = marksOf(sketch, colors)
    .filter(([cell]) => grid.contains(cell))
    .map(([{ x, y }, glyph]): Mark => [{ x: x - grid.origin.x, y: y - grid.origin.y }, glyph]);
  const fits = fitsTerminal(terminal, { width: (grid.stagger ? 2 : 1) * grid.width, height: grid.height });
  // A character is about twice as high as it is wide.
  const across = Math.ceil(Math.max(grid.width / columns, grid.height / (2 * OVERVIEW_ROWS)));
  const block = fits ? { x: 1, y: 1 } : { x: across, y: Math.min(2 * across, grid.height) };
  const rows = fits ? cellRows(grid, colors) : overviewRows(grid, block, colors);
  for (const [{ x, y }, glyph] of marks) rows[Math.floor(y / block.y)][Math.floor(x / block.x)] = glyph;
  for (const row of fits ? staggered(grid, rows) : rows) terminal.print(...runsOf(row));
  if (!fits) terminal.print([`An overview: a character is ${block.x}x${block.y} cells.`, colors.dim]);
}

type Mark = readonly [Point, Glyph];

/** Later marks cover earlier ones. */
function marksOf(sketch: Sketch, colors: Colors): Mark[] {
  const { start, goals, trail, waypoints = [], blockers = [], labels = [] } = sketch;
  const { bold, inverse, cyan, green, magenta, red } = colors;
  const bright: Paint = (text) => bold(cyan(text));
  const all = (cells: readonly Point[], ...glyph: Glyph): Mark[] => cells.map((cell) => [cell, glyph]);
  return [
    ...all(trail, '*', bright),
    ...all(waypoints, 'o', bright),
    ...labels.flatMap((cell) => all([cell], cell.label, (text) => inverse(bright(text)))),
    ...all(blockers, 'x', red),
    ...all(goals, 'G', (text) => inverse(bold(magenta(text)))),
    ...all(start ? [start] : [], 'S', (text) => inverse(bold(green(text)))),
  ];
}

function cellRows(grid: CellMap, { dim, yellow, blue }: Colors): Glyph[][] {
  const { cells, names, costs } = grid.terrain;
  const symbols = names.flatMap((name, index) =>
    OWN_SYMBOL.test(name) && !/\d/.test(name)
      ? []
      : [[name, costs[index] < 1 ? '=' : symbolFor(costs[index])]],
  );
  const paints = costs.map((cost) =>
    cost === Infinity ? String : cost === 1 ? dim : cost > 1 ? yellow : blue,
  );
  return grid
    .toText({ symbols: Object.fromEntries(symbols) })
    .split('\n')
    .map((row, y) => [...row].map((symbol, x) => [symbol, paints[cells[y * grid.width + x]]]));
}

function overviewRows({ width, height, terrain }: CellMap, block: Point, { dim }: Colors): Glyph[][] {
  const shadeAt = (left: number, top: number): Glyph => {
    const [right, bottom] = [Math.min(width, left + block.x), Math.min(height, top + block.y)];
    let walls = 0;
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++)
        if (terrain.costs[terrain.cells[y * width + x]] === Infinity) walls++;
    return [SHADES[Math.round(((SHADES.length - 1) * walls) / ((right - left) * (bottom - top)))], dim];
  };
  return Array.from({ length: Math.ceil(height / block.y) }, (_, y) =>
    Array.from({ length: Math.ceil(width / block.x) }, (_, x) => shadeAt(x * block.x, y * block.y)),
  );
}

/** Spaces hexes and diamonds out, so that shifted rows or columns lie between their neighbours. */
function staggered({ stagger, lattice }: CellMap, rows: Glyph[][]): Glyph[][] {
  if (stagger === undefined) return rows;
  const spaced = (row: Glyph[]): Glyph[] => row.flatMap((glyph) => [BLANK, glyph]);
  if (stagger.axis === 'y') return rows.map((row, y) => spaced(row).slice(1 - lattice.shiftOf(0, y)));
  return rows.flatMap((row) =>
    [0, 1].map((shift) =>
      spaced(row.map((glyph, x) => (lattice.shiftOf(x, 0) === shift ? glyph : BLANK))).slice(1),
    ),
  );
}

/** Joins neighbours of one colour, to send one escape sequence a run. */
function runsOf(row: readonly Glyph[]): Span[] {
  const runs: [string, Paint][] = [];
  for (const [text, paint] of row) {
    const last = runs.at(-1);
    if (last?.[1] === paint) last[0] += text;
    else runs.push([text, paint]);
  }
  return runs;
}
