import { CENTRE, type Pruning } from '../../cells/jump/pruning.js';
import { movesFrom } from '../../cells/tables/legal-moves.js';
import { grown } from '../../core/grow.js';
import { MIDDLE, type Block } from './block.js';

/** Past this many blocks, all are forgotten. */
const MOST_BLOCKS = 0xffff;

/**
 * Which steps are worth taking where two terrains meet, remembered by the look of the block. Blocks with more costs are
 * seldom alike, and trying every step there is quicker than learning which to leave.
 */
export class BorderPruning {
  /** By the middle's cost, the other cost and the pattern of the two: where the block's row begins. */
  private readonly known = new Map<number, Map<number, Map<number, number>>>();
  private rows = new Uint8Array(64);
  private count = 0;

  constructor(private readonly pruning: Pruning) {}

  /** A bit for each step that may be worth taking from the middle of a block with no rules. */
  onward(block: Block, arrival: number): number {
    const { costs } = block;
    const own = costs[MIDDLE];
    let other = own;
    let pattern = 0;
    for (let i = 0; i < 9; i++) {
      const cost = costs[i];
      pattern = (pattern << 2) | (cost === Infinity ? 0 : cost === own ? 1 : 2);
      if (cost === Infinity || cost === own || cost === other) continue;
      if (other !== own) return 0xff;
      other = cost;
    }
    const row = this.known.get(own)?.get(other)?.get(pattern) ?? this.learn(block, other, pattern);
    return this.rows[row + arrival];
  }

  private learn(block: Block, other: number, pattern: number): number {
    const { known } = this;
    const { costs, lattice } = block;
    if (this.count === MOST_BLOCKS) {
      known.clear();
      this.count = 0;
    }
    const row = 8 * this.count++;
    if (row === this.rows.length) this.rows = grown(this.rows);
    const moves = Array.from(costs, (_, cell) => movesFrom(block, cell));
    const costOf = (place: number, direction: number): number => {
      const cell = MIDDLE + (place === CENTRE ? 0 : lattice.offsets[place]);
      const isLegal = ((moves[cell] >> direction) & 1) === 1;
      return isLegal ? lattice.lengths[direction] * costs[cell + lattice.offsets[direction]] : Infinity;
    };
    this.pruning.prune(costOf, this.rows, row);
    const byOther = known.get(costs[MIDDLE]) ?? new Map<number, Map<number, number>>();
    const byPattern = byOther.get(other) ?? new Map<number, number>();
    known.set(costs[MIDDLE], byOther.set(other, byPattern.set(pattern, row)));
    return row;
  }
}
