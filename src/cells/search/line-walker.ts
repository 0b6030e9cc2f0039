import { TOLERANCE } from '../../core/frontier.js';
import type { CellNetwork } from '../tables/cell-network.js';
import type { Lines, Walker } from './lines.js';
import { writePath } from './path-writer.js';

/** Follows lines over a grid. */
export class LineWalker implements Walker {
  /** The grid is plain and all steps of one length cost the same, so that the move table tells all. */
  readonly isFlat: boolean;
  cost = Infinity;
  end = 0;
  /** The tables hold what each step costs. */
  private readonly isPriced: boolean;

  constructor(readonly network: CellNetwork) {
    const { table, lattice, hasFunctions, marks } = network;
    this.isPriced = !hasFunctions && table.leastSideCost === Infinity;
    this.isFlat = this.isPriced && lattice.isPlain && table.ground.isUniform && marks === undefined;
  }

  walk(start: number, first: number, count: number, second = first, seconds = 0): void {
    const { network, isPriced } = this;
    const { lattice, table, marks } = network;
    const { moveX, moveY, lengths, spanX, spanY } = lattice;
    const { moves, ground } = table;
    const costs = ground.isUniform ? undefined : ground.costs;
    let cell = start;
    let x = lattice.xOf(start);
    let y = lattice.yOf(start);
    let cost = 0;
    for (let left = count, error = count >> 1; left > 0; left--) {
      const turns = (error - seconds) >> 31;
      const direction = first ^ ((first ^ second) & turns);
      error = (error - seconds + (count & turns)) | 0;
      if (
        (((marks === undefined || marks[cell] === 0 ? moves[cell] : network.movesAt(cell)) >> direction) &
          1) ===
        0
      ) {
        cost = Infinity;
        break;
      }
      x = (x + moveX[direction]) | 0;
      y = (y + moveY[direction]) | 0;
      if (x < 0 || x >= spanX) x = (x + spanX) % spanX;
      if (y < 0 || y >= spanY) y = (y + spanY) % spanY;
      const next = lattice.cellAtPlace(x, y);
      if (isPriced || (!network.hasFunctions && !table.sides.has(next)))
        cost += lengths[direction] * (costs === undefined ? ground.least : costs[next]);
      else cost += network.costOfStep(cell, direction);
      cell = next;
    }
    this.cost = cost;
    this.end = cell;
  }

  fits(cost: number, start: number, first: number, count: number, second = first, seconds = 0): boolean {
    if (this.isFlat) return this.isClear(start, first, count, second, seconds);
    this.walk(start, first, count, second, seconds);
    return this.cost * TOLERANCE <= cost && cost * TOLERANCE <= this.cost;
  }

  cellsAlong(path: Lines): number[] {
    const { lattice } = this.network;
    return lattice.cellsOf(writePath(path, lattice), 'path');
  }

  /** The line is walked backwards, as what blocks it mostly lies near its end. */
  private isClear(start: number, first: number, count: number, second: number, seconds: number): boolean {
    const { moves, lattice } = this.network.table;
    const step = lattice.offsets[first];
    const turn = lattice.offsets[second] - step;
    this.end = start + count * step + seconds * turn;
    for (let left = count, cell = this.end, error = count >> 1; left > 0; left--) {
      const turns = (count - 1 - error - seconds) >> 31;
      error = (error + seconds - (count & turns)) | 0;
      cell = (cell - step - (turn & turns)) | 0;
      if (((moves[cell] >> (first ^ ((first ^ second) & turns))) & 1) === 0) return false;
    }
    return true;
  }
}
