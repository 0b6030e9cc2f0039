import { legalMoves, STRAIGHT } from '../cells/geometry/diagonals.js';
import { COMPASS } from '../cells/geometry/lattice.js';
import { LINE, type Lines, type Walker } from '../cells/search/lines.js';
import type { PathGround } from '../cells/search/path-builder.js';
import { DX, DY } from './directions.js';
import type { Grid } from './grid.js';

/** The directions that leave the grid by each of its sides. */
const [EASTWARD, SOUTHWARD, WESTWARD, NORTHWARD] = [0b10000011, 0b00001110, 0b00111000, 0b11100000];

/** The legal steps on a grid, read from it as they are needed. It has no tables, so turning to a grid is free. */
export class WallView implements PathGround, Walker {
  readonly headings = COMPASS;
  readonly hasCheapDiagonals = false;
  sidesNeeded = 0;
  diagonalLength = Math.SQRT2;
  cost = Infinity;
  end = 0;
  width = 0;
  private height = 0;
  private walls: readonly number[] = [];
  /** The grid, if a program has replaced the methods that say where it is walkable. */
  private judge: Grid | undefined = undefined;

  turnTo(grid: Grid, asksGrid: boolean, sidesNeeded: number): void {
    this.width = grid.width;
    this.height = grid.height;
    this.walls = grid.walls;
    this.judge = asksGrid ? grid : undefined;
    this.sidesNeeded = sidesNeeded;
  }

  isOpen(x: number, y: number): boolean {
    return this.judge ? this.judge.isWalkableAt(x, y) : (this.threeFrom(y * this.width + x) & 1) === 0;
  }

  /** The legal steps from a cell, a bit a direction, if all neighbours outside `wanted` were walls. */
  movesAt(x: number, y: number, wanted = 0xff): number {
    const { width, judge, sidesNeeded } = this;
    if (sidesNeeded > 2) wanted &= STRAIGHT;
    if (x === 0) wanted &= ~WESTWARD;
    if (y === 0) wanted &= ~NORTHWARD;
    if (x === width - 1) wanted &= ~EASTWARD;
    if (y === this.height - 1) wanted &= ~SOUTHWARD;
    if (judge !== undefined) return legalMoves(walkableAround(judge, x, y, wanted), sidesNeeded);
    const west = (Math.imul(y, width) + x - 1) | 0;
    const above = wanted & NORTHWARD ? this.threeFrom(west - width) : 0;
    const level = this.threeFrom(west);
    const below = wanted & SOUTHWARD ? this.threeFrom(west + width) : 0;
    const walls =
      (level >> 2) |
      ((below & 4) >> 1) |
      ((below & 2) << 1) |
      ((below & 1) << 3) |
      ((level & 1) << 4) |
      (above << 5);
    return legalMoves(wanted & ~walls, sidesNeeded);
  }

  lengthOf(direction: number): number {
    return direction & 1 ? this.diagonalLength : 1;
  }

  linksBetween(): [] {
    return [];
  }

  walk(start: number, first: number, count: number, second = first, seconds = 0): void {
    const isClear = this.fits(0, start, first, count, second, seconds);
    this.cost = isClear
      ? (count - seconds) * this.lengthOf(first) + seconds * this.lengthOf(second)
      : Infinity;
  }

  /** The same steps cost the same anywhere, so a line only has to be legal. */
  fits(_: number, start: number, first: number, count: number, second = first, seconds = 0): boolean {
    const { width } = this;
    let y = (start / width) | 0;
    let x = start - y * width;
    for (let left = count, error = count >> 1; left > 0; left--) {
      const direction = error < seconds ? second : first;
      error += (error < seconds ? count : 0) - seconds;
      // A diagonal also depends on the two neighbours beside it.
      const wanted = direction & 1 ? ((0x707 << (direction - 1)) >> 8) & 0xff : 1 << direction;
      if (((this.movesAt(x, y, wanted) >> direction) & 1) === 0) return false;
      x += DX[direction];
      y += DY[direction];
    }
    this.end = y * width + x;
    return true;
  }

  cellsAlong(path: Lines): number[] {
    return this.pointsAlong(path).map(([x, y]) => y * this.width + x);
  }

  pointsAlong({ start, lines, end, length }: Lines): number[][] {
    const points = new Array<number[]>(length + 1);
    let y = (start / this.width) | 0;
    let x = start - y * this.width;
    let index = 0;
    points[0] = [x, y];
    for (let line = 0; line < end; line += LINE) {
      const count = lines[line + 1];
      const seconds = lines[line + 3];
      for (let left = count, error = count >> 1; left > 0; left--) {
        const direction = lines[error < seconds ? line + 2 : line];
        error += (error < seconds ? count : 0) - seconds;
        points[++index] = [(x += DX[direction]), (y += DY[direction])];
      }
    }
    return points;
  }

  /** The wall bits of a cell and the next two. The first may be -1, and the last lie past the end. */
  private threeFrom(cell: number): number {
    const { walls } = this;
    if (cell < 0) return (walls[0] << 1) & 7;
    const word = cell >> 5;
    const rest = (cell & 31) > 29 && word + 1 < walls.length ? walls[word + 1] << -cell : 0;
    return ((walls[word] >>> cell) | rest) & 7;
  }
}

/** Of the neighbours in `wanted`, those that the grid's own method calls walkable. */
function walkableAround(grid: Grid, x: number, y: number, wanted: number): number {
  for (let direction = 0; direction < 8; direction++) {
    if ((wanted >> direction) & 1 && !grid.isWalkableAt(x + DX[direction], y + DY[direction]))
      wanted ^= 1 << direction;
  }
  return wanted;
}
