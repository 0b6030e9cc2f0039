import { JumpPoints } from '../cells/jump/jump-points.js';
import type { Mover } from '../cells/mover.js';
import type { Accelerator } from '../cells/search/accelerator.js';
import { TURNING } from '../cells/search/turning-search.js';
import { hasPlainDiagonals } from './movement.js';
import { StoredJumpPoints } from './stored/stored-jump-points.js';
import { TABLE_A_STAR } from './table-a-star.js';

/** The fast methods of a square grid, fastest first. */
export function squareAccelerators(mover: Mover): Accelerator[] {
  if (!hasPlainDiagonals(mover)) return [];
  const jumpPoints = new JumpPoints(mover);
  if (!mover.lattice.isPlain) return [jumpPoints, TURNING];
  return [new StoredJumpPoints(mover, jumpPoints), jumpPoints, TURNING, TABLE_A_STAR];
}
