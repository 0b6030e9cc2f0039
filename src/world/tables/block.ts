import { legalMoves } from '../../cells/geometry/diagonals.js';
import type { Lattice } from '../../cells/geometry/lattice.js';
import type { Sides } from '../../cells/tables/cell-reader.js';
import { movesFrom, type CellView } from '../../cells/tables/legal-moves.js';
import { EVEN, MIXED, RULED } from './page.js';

/** The middle of a block. */
export const MIDDLE = 4;

/** A cell and its neighbours, copied into a grid of 3 by 3, where the rules of grids apply and there are no seams. */
export class Block implements CellView {
  readonly costs = new Float64Array(9);
  readonly sides = new Array<Sides | undefined>(9).fill(undefined);

  constructor(
    readonly lattice: Lattice,
    readonly sidesNeeded: number,
  ) {}

  isOpen(cell: number): boolean {
    return this.costs[cell] < Infinity;
  }

  sidesAt(cell: number): Sides | undefined {
    return this.sides[cell];
  }

  /** The kind of the middle cell, with no regard to links. */
  classify(): number {
    const { costs, sides } = this;
    const { offsets } = this.lattice;
    let shape = 0;
    let isEven = costs[MIDDLE] < Infinity;
    let isRuled = sides[MIDDLE] !== undefined;
    for (let direction = 0; direction < 8; direction++) {
      const next = MIDDLE + offsets[direction];
      if (costs[next] === Infinity) continue;
      shape |= 1 << direction;
      isEven &&= costs[next] === costs[MIDDLE];
      isRuled ||= sides[next] !== undefined;
    }
    if (isRuled) return MIXED | RULED | movesFrom(this, MIDDLE);
    return isEven ? EVEN | shape : MIXED | legalMoves(shape, this.sidesNeeded);
  }
}
