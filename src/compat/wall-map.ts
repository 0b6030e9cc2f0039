/** A square grid and its finder, as `Grid` and `GridFinder` are, but with a choice of the diagonal's length. */
import { CellFinder } from '../cells/cell-finder.js';
import { CellMap } from '../cells/map/cell-map.js';
import { Mover } from '../cells/mover.js';
import { Grid } from '../grid/grid.js';
import { squareAccelerators } from '../grid/accelerators.js';

/** Terrain 0 is walkable, and 1 is a wall. */
export class WallMap extends CellMap {
  /** @param diagonalLength Above 1 and below 2, the length of the two straight steps that it replaces. */
  constructor(width: number, height: number, diagonalLength: number) {
    const square = new Grid(1, 1).lattice.tiling;
    const lengths = square.lengths.map((length) => (length === 1 ? 1 : diagonalLength));
    super({ ...square, lengths }, width, height, { fill: 0 });
  }
}

export class WallMapFinder extends CellFinder {
  constructor(map: WallMap, sidesNeeded: number) {
    const movement = { sidesNeeded, size: { width: 1, height: 1 }, estimate: undefined };
    const mover = new Mover(map, {}, movement);
    super(mover, squareAccelerators(mover));
  }
}
