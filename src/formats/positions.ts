import type { Heading } from '../cells/geometry/lattice.js';
import { checkNoOptions } from '../core/check.js';
import type { Point } from '../geometry/point.js';
import { distance } from '../geometry/segment.js';
import { checkLevel, type Level } from './level.js';

/** The largest share of a cell that is safely still inside it. */
const ALMOST_ONE = 1 - 1e-6;

/**
 * The pixel of a position in cell units. On a staggered or hex grid, the fractions of a position run across
 * the box around its cell.
 */
export function pixelAt(level: Pick<Level, 'grid' | 'layout'>, { x, y }: Point, ...extra: []): Point {
  checkLevel(level);
  checkNoOptions('pixelAt', extra);
  const { grid, layout } = level;
  if (!grid.stagger) return layout.toPixel({ x: x - 0.5, y: y - 0.5 });
  const cell = { x: Math.floor(x), y: Math.floor(y) };
  const centre = layout.toPixel(cell);
  const { tileWidth, tileHeight } = layout.options;
  return { x: centre.x + (x - cell.x - 0.5) * tileWidth, y: centre.y + (y - cell.y - 0.5) * tileHeight };
}

/** The position of a pixel, in cell units: the inverse of {@link pixelAt}. */
export function positionAt(level: Pick<Level, 'grid' | 'layout'>, pixel: Point, ...extra: []): Point {
  checkLevel(level);
  checkNoOptions('positionAt', extra);
  const { grid, layout } = level;
  const cell = layout.toCell(pixel);
  const centre = layout.toPixel(cell);
  const [x, y] = [pixel.x - centre.x, pixel.y - centre.y];
  if (grid.stagger) {
    const share = (offset: number, size: number): number =>
      Math.max(0, Math.min(ALMOST_ONE, 0.5 + offset / size));
    return {
      x: cell.x + share(x, layout.options.tileWidth),
      y: cell.y + share(y, layout.options.tileHeight),
    };
  }
  const [corner, right, , below] = layout.outline({ x: 0, y: 0 });
  const column = { x: right.x - corner.x, y: right.y - corner.y };
  const row = { x: below.x - corner.x, y: below.y - corner.y };
  const area = column.x * row.y - column.y * row.x;
  return {
    x: cell.x + 0.5 + (x * row.y - y * row.x) / area,
    y: cell.y + 0.5 + (y * column.x - x * column.y) / area,
  };
}

/** The two ends, in pixels, of the side that a cell shares with a neighbour; undefined across a wrap. */
export function sharedSide({ layout }: Pick<Level, 'layout'>, a: Point, b: Point): Point[] | undefined {
  const others = layout.outline(b);
  const ends = layout.outline(a).filter((corner) => others.some((other) => distance(corner, other) < 1e-6));
  return ends.length === 2 ? ends : undefined;
}

/** The next cell of a square grid in a direction, whether the grid has it or not. */
export function stepFrom<Cell extends Point>(cell: Cell, heading: Heading): Cell {
  const along = (more: string, less: string): number =>
    Number(heading.includes(more)) - Number(heading.includes(less));
  return { ...cell, x: cell.x + along('east', 'west'), y: cell.y + along('south', 'north') };
}
