import { CellFinder } from '../cells/cell-finder.js';
import type { DiagonalCost, Diagonals } from '../cells/geometry/diagonals.js';
import type { Size } from '../cells/geometry/lattice.js';
import type { MetricName } from '../cells/geometry/metric.js';
import { Mover, MOVER_OPTIONS, type EstimateFunction, type MoverOptions } from '../cells/mover.js';
import { checkOptions, unexpected } from '../core/check.js';
import { squareAccelerators } from './accelerators.js';
import { Grid } from './grid.js';
import { readMovement } from './movement.js';

export interface GridFinderOptions extends MoverOptions {
  /**
   * When the mover may step diagonally. The default is `'never'`, or `'no-corner-cutting'` if you give a
   * `diagonalCost`.
   */
  readonly diagonals?: Diagonals;
  /**
   * Replaces √2 as the length of a diagonal step, as in table-top games. It is a number, 1 or more, or
   * `'alternating'`.
   *
   * A number below 2 searches as quickly as the default. With 2 or more, or `'alternating'`, the search goes cell
   * by cell. Where cells are not square, a diagonal is the longer side plus `diagonalCost - 1` times the shorter
   * side.
   *
   * Smoothing and real-time crowds still measure true lengths.
   */
  readonly diagonalCost?: DiagonalCost;
  /**
   * The mover's body, in cells: at most 256 a side, and by default 1 by 1. Its position is its top-left cell, or
   * its top cell on a staggered map.
   *
   * Each step costs as much as the dearest cell under the body. The body cannot stand across a wall between cells,
   * and every cell of it obeys one-way rules.
   */
  readonly size?: Size;
  /**
   * Replaces the guess at the cost that is left to the goal. The default never guesses too high, which is why paths
   * are the cheapest.
   *
   * A named estimate is multiplied by the cost of the cheapest cell. Two of them can guess too high, and the path
   * may then not be the cheapest: `'manhattan'` when there are diagonals, and `'euclidean'` with a `diagonalCost`
   * below √2.
   *
   * You can also give your own {@link EstimateFunction}.
   */
  readonly estimate?: MetricName | EstimateFunction;
}

/** One kind of mover on one {@link Grid}. It owns its tables and scratch memory, so keep it between queries. */
export class GridFinder extends CellFinder {
  readonly grid: Grid;
  readonly diagonals: Diagonals;
  readonly size: Size;

  constructor(grid: Grid, options: GridFinderOptions = {}) {
    if (!(grid instanceof Grid)) throw unexpected('grid', grid, 'a Grid');
    checkOptions('The finder', options, ['diagonals', 'diagonalCost', 'size', ...MOVER_OPTIONS]);
    const movement = readMovement(options);
    const mover = new Mover(grid, options, movement);
    super(mover, squareAccelerators(mover));
    this.grid = grid;
    this.diagonals = movement.diagonals;
    this.size = movement.size;
  }
}
