import { checkChoice, checkInteger, checkIterable, checkObject, unexpected } from '../../core/check.js';
import { NONE } from '../../core/frontier.js';
import type { Point } from '../../geometry/point.js';
import { CellPoint } from './cell-point.js';

/** A direction as seen on screen, with north at the top. */
export type Heading =
  'east' | 'south-east' | 'south' | 'south-west' | 'west' | 'north-west' | 'north' | 'north-east';

/** Which rows (axis `'y'`) or columns (axis `'x'`) lie half a cell to the right or down, as in Tiled. */
export interface Stagger {
  readonly axis: 'x' | 'y';
  readonly index: 'odd' | 'even';
}

/** The axes along which leaving one side of the map enters the other. */
export type Wrap = 'none' | 'x' | 'y' | 'both';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** How cells touch, whatever their number. */
export interface Tiling {
  readonly kind: 'square' | 'staggered' | 'hex';
  /** Clockwise, so the opposite lies half the list away. Of eight, the odd ones cross a corner. */
  readonly headings: readonly Heading[];
  readonly lengths: readonly number[];
  /** Each heading's move as x and y, counted in half cells along staggered rows or columns. */
  readonly moves: readonly (readonly [number, number])[];
  readonly stagger: Stagger | undefined;
}

export const COMPASS: readonly Heading[] = [
  'east',
  'south-east',
  'south',
  'south-west',
  'west',
  'north-west',
  'north',
  'north-east',
];

export const MAX_CELLS = 2 ** 24;

/** Refuses a map's size before anything is allocated for it. */
export function checkSize(width: number, height: number): void {
  if (checkInteger('width', width, 1) * checkInteger('height', height, 1) > MAX_CELLS) {
    throw new RangeError(`The grid is ${width} by ${height}, but the limit is ${MAX_CELLS} (2^24) cells`);
  }
}

/**
 * The geometry of a map: numbers its cells row by row from 0, and knows their neighbours. A direction is an
 * index into `headings`. Columns and rows count from 0; only points include the origin.
 */
export class Lattice {
  readonly cellCount: number;
  readonly origin: Point;
  readonly wrapsX: boolean;
  readonly wrapsY: boolean;
  /** Square and not wrapped: a direction is the same offset everywhere. */
  readonly isPlain: boolean;
  readonly directions: number;
  readonly lengths: Float64Array;
  readonly shortestStep: number;
  /** These three hold eight entries for unshifted cells, then eight for shifted ones. */
  readonly dx = new Int32Array(16);
  readonly dy = new Int32Array(16);
  /** What a step adds to the cell's number, unless it wraps. */
  readonly offsets = new Int32Array(16);
  /** 1 if columns, or rows, are staggered. */
  readonly staggersX: number;
  readonly staggersY: number;
  /**
   * A cell's place is its column and row, counted in half cells along staggered ones, so that a direction is the
   * same move everywhere. Places run from 0 to below the spans.
   */
  readonly spanX: number;
  readonly spanY: number;
  readonly moveX: Int32Array;
  readonly moveY: Int32Array;
  /** The spans where the map wraps, and otherwise too far to be worth going round. */
  readonly periodX: number;
  readonly periodY: number;
  private readonly parity: number;

  constructor(
    readonly tiling: Tiling,
    readonly width: number,
    readonly height: number,
    origin: Point = { x: 0, y: 0 },
    readonly wrap: Wrap = 'none',
  ) {
    checkSize(width, height);
    checkObject('origin', origin, 'a point');
    const x = checkInteger('origin.x', origin.x, -1e9, 1e9) | 0;
    const y = checkInteger('origin.y', origin.y, -1e9, 1e9) | 0;
    this.origin = Object.freeze(new CellPoint(x, y));
    checkChoice('wrap', wrap, ['none', 'x', 'y', 'both']);
    this.wrapsX = wrap === 'x' || wrap === 'both';
    this.wrapsY = wrap === 'y' || wrap === 'both';
    const { stagger, moves } = tiling;
    const staggersX = (this.staggersX = stagger?.axis === 'x' ? 1 : 0);
    const staggersY = (this.staggersY = stagger?.axis === 'y' ? 1 : 0);
    if (this.wrapsX && width & staggersX)
      throw unexpected('width', width, 'an even one, to wrap staggered columns');
    if (this.wrapsY && height & staggersY)
      throw unexpected('height', height, 'an even one, to wrap staggered rows');
    this.parity = (x & staggersX) ^ (y & staggersY) ^ (stagger?.index === 'even' ? 1 : 0);
    this.cellCount = width * height;
    this.spanX = width << staggersY;
    this.spanY = height << staggersX;
    this.periodX = this.wrapsX ? this.spanX : 1 << 29;
    this.periodY = this.wrapsY ? this.spanY : 1 << 29;
    this.moveX = Int32Array.from(moves, ([across]) => across);
    this.moveY = Int32Array.from(moves, ([, down]) => down);
    this.isPlain = !stagger && wrap === 'none';
    this.directions = moves.length;
    this.lengths = Float64Array.from(tiling.lengths);
    this.shortestStep = Math.min(...tiling.lengths);
    for (let shift = 0; shift < 2; shift++) {
      moves.forEach(([across, down], direction) => {
        const slot = 8 * shift + direction;
        this.dx[slot] = (across + (shift & staggersY)) >> staggersY;
        this.dy[slot] = (down + (shift & staggersX)) >> staggersX;
        this.offsets[slot] = this.dy[slot] * width + this.dx[slot];
      });
    }
  }

  /** 1 if the cell lies in a shifted row or column, else 0. */
  shiftOf(column: number, row: number): number {
    return (column & this.staggersX) ^ (row & this.staggersY) ^ this.parity;
  }

  /** Where a cell's eight entries begin in `offsets`. */
  slotOf(cell: number): number {
    if (this.tiling.stagger === undefined) return 0;
    const row = (cell / this.width) | 0;
    return 8 * this.shiftOf(cell - row * this.width, row);
  }

  xOf(cell: number): number {
    const row = (cell / this.width) | 0;
    return ((cell - Math.imul(row, this.width)) << this.staggersY) | ((row ^ this.parity) & this.staggersY);
  }

  yOf(cell: number): number {
    const row = (cell / this.width) | 0;
    return (row << this.staggersX) | (((cell - Math.imul(row, this.width)) ^ this.parity) & this.staggersX);
  }

  cellAtPlace(x: number, y: number): number {
    return (Math.imul(y >> this.staggersX, this.width) + (x >> this.staggersY)) | 0;
  }

  /** Whether the cell is on a square grid and off its edge, so that `offsets` lead to all its neighbours. */
  isInner(cell: number): boolean {
    const row = (cell / this.width) | 0;
    const column = cell - Math.imul(row, this.width);
    return (
      row > 0 &&
      row < this.height - 1 &&
      column > 0 &&
      column < this.width - 1 &&
      this.staggersX + this.staggersY === 0
    );
  }

  /** Whether a step leaves one side of the map, which it may only do to enter the other. */
  crossesSeam(cell: number, direction: number): boolean {
    const x = this.xOf(cell) + this.moveX[direction];
    const y = this.yOf(cell) + this.moveY[direction];
    return x < 0 || x >= this.spanX || y < 0 || y >= this.spanY;
  }

  /** How many steps in one direction lead from one cell to another, if only the last may cross a seam. */
  stepsBetween(from: number, to: number, direction: number): number {
    const isAcross = this.moveX[direction] !== 0;
    const move = isAcross ? this.moveX[direction] : this.moveY[direction];
    const gap = isAcross ? this.xOf(to) - this.xOf(from) : this.yOf(to) - this.yOf(from);
    const ahead = (move > 0 ? gap : 0 - gap) | 0;
    return (ahead > 0 ? ahead : ahead + (isAcross ? this.spanX : this.spanY)) >> (1 - (move & 1));
  }

  opposite(direction: number): number {
    const half = this.directions >> 1;
    return direction < half ? direction + half : direction - half;
  }

  /** Whether a direction crosses an edge, and not a corner. */
  crossesEdge(direction: number): boolean {
    return this.directions === 6 || (direction & 1) === 0;
  }

  /** Whether no step from a cell can meet the edge. None reaches farther than two cells. */
  isInside(column: number, row: number): boolean {
    return row >= 2 && column >= 2 && row < this.height - 2 && column < this.width - 2;
  }

  /** The cell at a column and row, wrapped where the map wraps; NONE outside it. */
  cellAt(column: number, row: number): number {
    const { width, height } = this;
    if (column < 0 || column >= width) {
      if (!this.wrapsX) return NONE;
      column -= Math.floor(column / width) * width;
    }
    if (row < 0 || row >= height) {
      if (!this.wrapsY) return NONE;
      row -= Math.floor(row / height) * height;
    }
    return (row * width + column) | 0;
  }

  /** The next cell in a direction; NONE outside the map. */
  neighbour(cell: number, direction: number): number {
    const row = (cell / this.width) | 0;
    const column = cell - row * this.width;
    const slot = 8 * this.shiftOf(column, row) + direction;
    return this.cellAt(column + this.dx[slot], row + this.dy[slot]);
  }

  /** Visits at least the cells within `steps` of `cell`, each once, until `visit` returns true. */
  someAround(cell: number, steps: number, visit: (cell: number) => unknown): boolean {
    const { width, height } = this;
    const [left, right] = span(cell % width, steps << this.staggersX, width, this.wrapsX);
    const [top, bottom] = span((cell / width) | 0, steps << this.staggersY, height, this.wrapsY);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) if (visit(this.cellAt(column, row))) return true;
    }
    return false;
  }

  contains({ x, y }: Point): boolean {
    const column = x - this.origin.x;
    const row = y - this.origin.y;
    return (
      Number.isInteger(x) &&
      Number.isInteger(y) &&
      column >= 0 &&
      column < this.width &&
      row >= 0 &&
      row < this.height
    );
  }

  /** The cell at a point. Throws an error that starts with `name` if there is none. */
  cellOf(point: Point, name: string): number {
    checkObject(name, point, 'a point { x, y }');
    if (!this.contains(point)) throw this.outside(point, name);
    return ((point.y - this.origin.y) * this.width + point.x - this.origin.x) | 0;
  }

  cellsOf(points: Iterable<Point>, name: string): number[] {
    const cells: number[] = [];
    for (const point of checkIterable(name, points, 'a list of points')) {
      cells.push(this.cellOf(point, point && this.contains(point) ? name : `${name}[${cells.length}]`));
    }
    return cells;
  }

  pointOf(cell: number): Point {
    const row = (cell / this.width) | 0;
    return new CellPoint((cell - row * this.width + this.origin.x) | 0, (row + this.origin.y) | 0);
  }

  directionOf(heading: Heading, name: string): number {
    const { headings } = this.tiling;
    return headings.indexOf(checkChoice(name, heading, headings));
  }

  private outside({ x, y }: Point, name: string): Error {
    const { width, height, origin } = this;
    checkInteger(`${name}.x`, x);
    checkInteger(`${name}.y`, y);
    const value = this.contains({ x, y: origin.y }) ? `y is ${y}` : `x is ${x}`;
    const corner = origin.x || origin.y ? `, from (${origin.x}, ${origin.y})` : '';
    const hint = this.contains({ x: y, y: x }) ? ' (are x and y swapped?)' : '';
    return new RangeError(
      `${name}.${value}, but the grid is ${width} wide and ${height} high${corner}${hint}`,
    );
  }
}

/** The first and last position within `radius` of `centre`, along an axis of this size. */
function span(centre: number, radius: number, size: number, wraps: boolean): [number, number] {
  if (!wraps) return [Math.max(0, centre - radius), Math.min(size - 1, centre + radius)];
  return 2 * radius < size ? [centre - radius, centre + radius] : [0, size - 1];
}

export function checkStagger(stagger: Stagger): Stagger {
  checkObject('stagger', stagger, '{ axis, index }');
  return Object.freeze({
    axis: checkChoice('stagger.axis', stagger.axis, ['x', 'y'] as const),
    index: checkChoice('stagger.index', stagger.index, ['odd', 'even'] as const),
  });
}
