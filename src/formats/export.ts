import { ARROWS, joinRows, symbolFor } from '../cells/map/text.js';
import { checkChoice, checkNoOptions, show } from '../core/check.js';
import type { Point } from '../geometry/point.js';
import { stringifyLevel } from './json/stringify.js';
import { checkLevel, styleForCost, type Level } from './level.js';
import { roleOf } from './markers.js';
import { counted, listed } from './printable.js';
import { tiledJson } from './tiled/write.js';
import type { Written } from './written.js';

/** The formats that a level can be written in. `'tiled'` is Tiled's JSON. */
export const EXPORT_FORMATS = ['pathwright', 'tiled', 'csv', 'text'] as const;

/** One of {@link EXPORT_FORMATS}. */
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** A level as the content of a file. */
export interface Exported {
  readonly text: string;
  /** What this level has that the format cannot hold, a phrase each, such as `2 links`. */
  readonly dropped: readonly string[];
}

/**
 * Writes a level in a format that `readLevel` reads back with no options, and says what that loses.
 *
 * - Tiled: the tile size is rounded to what Tiled can hold. A level with an origin becomes an infinite map with the
 *   property `emptyIsOutside`, which keeps its edges when Tiled saves it.
 * - Text: a one-way cell is kept if it is floor and has one of four headings.
 * - CSV: a level of only floor, or only walls, is written with `.` and `#`, as a table of one number would not say what
 *   it means.
 */
export function exportLevel(level: Level, format: ExportFormat, ...extra: []): Exported {
  checkLevel(level);
  checkNoOptions('exportLevel', extra);
  checkChoice('format', format, EXPORT_FORMATS);
  if (format === 'pathwright') return { text: stringifyLevel(level), dropped: [] };
  const { text, dropped } = { tiled: tiledJson, csv: csvOf, text: textOf }[format](level);
  const { grid, diagonals, waypoints } = level;
  const { width, height } = grid.kind === 'hex' ? { width: 1, height: 1 } : grid.cellSize;
  const everywhere = [
    grid.wrap !== 'none' && `the wrap (${grid.wrap})`,
    (width !== 1 || height !== 1) && `the cell size (${width} by ${height})`,
    diagonals !== undefined && `the movement rule (${diagonals})`,
    some(grid.links, 'link'),
    some(waypoints.nodes, 'waypoint'),
  ];
  return { text, dropped: [...dropped, ...everywhere].filter((phrase) => phrase !== false) };
}

function some(items: readonly unknown[], noun: string): string | false {
  return items.length > 0 && counted(items.length, noun);
}

/** What neither text nor CSV can hold. */
function droppedByRows(
  { grid, layout, terrains, routes, obstacles, source }: Level,
  keepsCost: (cost: number) => boolean,
): (string | false)[] {
  const used = [...new Set<number>(grid.terrain.cells)].map((index) => ({
    cost: grid.terrain.costs[index],
    style: terrains.get(grid.terrain.names[index]),
  }));
  const costs = [...new Set(used.map(({ cost }) => cost))].filter((cost) => !keepsCost(cost));
  const styled = used.flatMap(({ cost, style }) => {
    const usual = styleForCost(cost);
    return style && (style.name !== usual.name || style.color !== usual.color) ? [show(style.name)] : [];
  });
  const { tileWidth, tileHeight, projection } = layout.options;
  const hasLayout =
    tileWidth !== 32 || tileHeight !== 32 || projection !== 'orthogonal' || source?.format === 'tiled';
  return [
    grid.kind !== 'square' && `the ${grid.kind} neighbours (it reads back as a square grid)`,
    (grid.origin.x !== 0 || grid.origin.y !== 0) && `the origin (${grid.origin.x}, ${grid.origin.y})`,
    costs.length > 0 && `terrain costs of ${listed(costs.map(String))} (written as floor)`,
    styled.length > 0 && `the names and colours of terrains ${listed(styled)}`,
    hasLayout && 'the pixel layout',
    grid.wallsBetween.length > 0 && `${counted(grid.wallsBetween.length, 'wall')} between cells`,
    some(grid.sideCosts, 'side cost'),
    some(routes, 'route'),
    some(obstacles, 'obstacle polygon'),
  ];
}

function csvOf(level: Level): Written {
  const { grid } = level;
  const { cells, costs } = grid.terrain;
  const isMixed = cells.some(
    (index: number) => (costs[index] === Infinity) !== (costs[cells[0]] === Infinity),
  );
  // A table of nothing but 0s, or 1s, would not say what the number means. One column has no commas to tell it from text.
  const [floor, wall] = isMixed && grid.width > 1 ? '01' : '.#';
  const symbols = Array.from(cells, (index) => (costs[index] === Infinity ? wall : floor));
  return {
    text: `${joinRows(symbols, grid.width, ',').join('\n')}\n`,
    dropped: [
      ...droppedByRows(level, (cost) => cost === 1 || cost === Infinity),
      some(grid.oneWayCells, 'one-way cell'),
      some(level.markers, 'marker'),
    ],
  };
}

function textOf(level: Level): Written {
  const { grid } = level;
  const keepsCost = (cost: number): boolean => symbolFor(cost) !== '+';
  const symbols = grid.terrain.costs.map((cost) => (keepsCost(cost) ? symbolFor(cost) : '.'));
  const cells = Array.from(grid.terrain.cells, (index) => symbols[index]);
  const draw = (at: Point, symbol: string | undefined): boolean => {
    if (symbol === undefined || !grid.contains(at)) return false;
    const cell = grid.lattice.cellOf(at, 'at');
    if (cells[cell] !== '.') return false;
    cells[cell] = symbol;
    return true;
  };
  const oneWay = grid.oneWayCells.filter(
    ({ at, headings }) => !draw(at, headings.length === 1 ? ARROWS.get(headings[0]) : undefined),
  );
  const renamed: string[] = [];
  const markers = level.markers.filter((marker) => {
    const role = roleOf(marker);
    const symbol = role && { spawn: 'S', goal: 'G' }[role];
    const isDrawn = draw(marker, symbol);
    if (isDrawn && marker.name !== symbol) renamed.push(show(marker.name));
    return !isDrawn;
  });
  return {
    text: `${joinRows(cells, grid.width).join('\n')}\n`,
    dropped: [
      ...droppedByRows(level, keepsCost),
      some(oneWay, 'one-way cell'),
      some(markers, 'marker'),
      renamed.length > 0 && `the names of markers ${listed(renamed)} (written as S and G)`,
    ],
  };
}
