import { checkSize, type Size } from '../cells/geometry/lattice.js';
import { PixelLayout } from '../cells/geometry/pixel-layout.js';
import {
  checkNumber,
  checkObject,
  checkOptions,
  checkPoint,
  checkPositive,
  unexpected,
} from '../core/check.js';
import type { Point } from '../geometry/point.js';
import { edgesOf, type Polygon } from '../geometry/polygon.js';
import { cross, distanceBetweenSegments, type Segment } from '../geometry/segment.js';
import { Grid } from './grid.js';

/** Lengths are in the polygons' own units. */
export interface PolygonGridOptions {
  /**
   * The part of the world to cover. `x` and `y` are its top left corner, by default (0, 0). If it is not a whole
   * number of cells, a last row or column whose centres lie outside it is blocked.
   */
  readonly bounds: Size & Partial<Point>;
  /** The side of a cell. Smaller cells find narrower gaps, and take longer to search. */
  readonly cellSize: number;
  /** Also blocks every cell that comes nearer than this to an obstacle. The default is 0. */
  readonly radius?: number;
}

export interface PolygonGrid {
  /** `'.'` is floor and `'#'` blocks. A step is `cellSize` long, so costs are distances in the world. */
  readonly grid: Grid;
  /** Converts between the grid's cells and the world. */
  readonly layout: PixelLayout;
}

/** In cells: an overlap this slight is rounding, and the shapes only touch. */
const TOUCH = 1e-9;

/**
 * A grid on which every cell that an obstacle overlaps is blocked, so no wall is too thin to count. Obstacles
 * may be concave, overlap each other and reach past the bounds.
 */
export function gridFromPolygons(obstacles: readonly Polygon[], options: PolygonGridOptions): PolygonGrid {
  checkOptions('The grid', options, ['bounds', 'cellSize', 'radius']);
  const { bounds } = options;
  checkObject('bounds', bounds, '{ x, y, width, height }');
  const side = checkPositive('cellSize', options.cellSize);
  const margin = checkNumber('radius', options.radius ?? 0, 0) / side;
  const offset = { x: checkNumber('bounds.x', bounds.x ?? 0), y: checkNumber('bounds.y', bounds.y ?? 0) };
  const across = checkPositive('bounds.width', bounds.width) / side;
  const down = checkPositive('bounds.height', bounds.height) / side;
  const [width, height] = [across, down].map((cells) => Math.max(1, Math.ceil(cells - TOUCH)));
  checkSize(width, height);
  if (!Array.isArray(obstacles)) throw unexpected('obstacles', obstacles, 'an array of polygons');

  const raster = new Raster(width, height);
  for (const [index, obstacle] of (obstacles as readonly Polygon[]).entries()) {
    const polygon = inCells(obstacle, `obstacles[${index}]`, offset, side);
    const edges = edgesOf(polygon);
    // A flat obstacle along the line between two cells overlaps neither, and must block all the same.
    const isFlat = edges.every(({ from, to }) => Math.abs(cross(polygon[0], from, to)) <= TOUCH);
    for (const edge of edges) raster.stroke(edge, Math.max(margin - TOUCH, isFlat ? TOUCH : -TOUCH));
    raster.fill(edges);
  }
  // Paths run through the centres of cells, which must lie within the bounds.
  for (let row = 0; row < height; row++)
    raster.block(row, row + 0.5 > down ? 0 : Math.round(across), width - 1);

  const grid = new Grid(width, height, { cellSize: { width: side, height: side } });
  raster.cells.forEach(
    (isBlocked, cell) => isBlocked && grid.setTerrain({ x: cell % width, y: (cell / width) | 0 }, '#'),
  );
  return { grid, layout: new PixelLayout(grid, { tileWidth: side, tileHeight: side, offset }) };
}

function inCells(polygon: Polygon, name: string, offset: Point, side: number): Polygon {
  if (!Array.isArray(polygon) || polygon.length < 3)
    throw unexpected(name, polygon, 'an array of 3 points or more');
  return Array.from(polygon as Polygon, (point, i) => {
    const { x, y } = checkPoint(`${name}[${i}]`, point);
    return { x: (x - offset.x) / side, y: (y - offset.y) / side };
  });
}

/** Cells being painted. Cell (x, y) reaches from (x, y) to (x + 1, y + 1). */
class Raster {
  readonly cells: Uint8Array;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.cells = new Uint8Array(width * height);
  }

  block(row: number, first: number, last: number): void {
    const { width } = this;
    if (last < 0) return;
    this.cells.fill(1, row * width + Math.max(0, first), row * width + Math.min(width, last + 1));
  }

  /** Blocks the cells within `reach` of an edge; below 0, those that it goes that deep into. */
  stroke(edge: Segment, reach: number): void {
    const [top, bottom] = [Math.min(edge.from.y, edge.to.y), Math.max(edge.from.y, edge.to.y)];
    const lastRow = Math.min(this.height - 1, Math.floor(bottom + reach));
    for (let row = Math.max(0, Math.floor(top - reach)); row <= lastRow; row++) {
      const ends =
        top === bottom
          ? [edge.from.x, edge.to.x]
          : [Math.max(top, row - reach), Math.min(bottom, row + 1 + reach)].map((y) => xAt(edge, y));
      let first = Math.max(0, Math.floor(Math.min(...ends) - reach));
      let last = Math.min(this.width - 1, Math.floor(Math.max(...ends) + reach));
      // That range is for a square brush. A round one may miss cells at either end of it.
      while (reach > TOUCH && first <= last && !isNear(edge, first, row, reach)) first++;
      while (reach > TOUCH && first < last && !isNear(edge, last, row, reach)) last--;
      this.block(row, first, last);
    }
  }

  /** Blocks the cells whose centres the edges wind round. */
  fill(edges: readonly Segment[]): void {
    const crossings: { row: number; x: number; turn: number }[] = [];
    for (const edge of edges) {
      const [from, to] = [edge.from.y, edge.to.y].map((y) =>
        Math.min(this.height, Math.max(0, Math.round(y))),
      );
      for (let row = Math.min(from, to); row < Math.max(from, to); row++) {
        crossings.push({ row, x: xAt(edge, row + 0.5), turn: Math.sign(to - from) });
      }
    }
    crossings.sort((a, b) => a.row - b.row || a.x - b.x);
    let winding = 0;
    crossings.forEach(({ row, x, turn }, i) => {
      winding += turn;
      if (winding !== 0) this.block(row, Math.round(x), Math.round(crossings[i + 1].x) - 1);
    });
  }
}

function xAt({ from, to }: Segment, y: number): number {
  return from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
}

function isNear({ from, to }: Segment, x: number, y: number, reach: number): boolean {
  if (Math.floor(from.x) === x && Math.floor(from.y) === y) return true;
  const corners = [0, 1, 3, 2].map((corner) => ({ x: x + (corner & 1), y: y + (corner >> 1) }));
  return edgesOf(corners).some((side) => distanceBetweenSegments(from, to, side.from, side.to) <= reach);
}
