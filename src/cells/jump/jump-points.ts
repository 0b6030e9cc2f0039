import type { Allowance } from '../../core/table-sync.js';
import type { Mover } from '../mover.js';
import type { Accelerator, Method } from '../search/accelerator.js';
import { distanceToGoal } from '../search/closest-approach.js';
import type { CellQuery } from '../search/query.js';
import { FEW_ODD_CELLS, JumpSearch } from './jump-search.js';
import { JumpTable } from './jump-table.js';

/** Where more than this share of the cells is mixed, or has an uncommon cost, there is little to jump over, and plain A* is the quicker. */
const MOST_MIXED = 0.5;
const MOST_ODD = 1 / 128;

/** A query's own stops are listed first, so they must be far fewer than the cells. */
const CELLS_PER_STOP = 8;
const FEW_STOPS = 256;

/** Whether a mover's options leave room for jump points. */
export function mayJump({ algorithm, usesOwnEstimate, network }: Mover): boolean {
  return algorithm === 'auto' && usesOwnEstimate && !network.hasFunctions && network.turnCost === 0;
}

/** Jump point search, on any tiling and terrain, for any query whose ends can be listed. */
export class JumpPoints implements Accelerator {
  /** Made at the first query, if this mover can use it. */
  jumps: JumpTable | undefined = undefined;
  private readonly applies: boolean;

  constructor(private readonly mover: Mover) {
    this.applies = mayJump(mover);
  }

  methodFor(query: CellQuery): Method | undefined {
    const { jumps } = this;
    const { openCount } = this.mover.table.ground;
    if (
      jumps === undefined ||
      this.isTooGraded ||
      query.needsEveryCell ||
      jumps.kinds.mixedCount > MOST_MIXED * openCount + FEW_STOPS
    )
      return undefined;
    const { area } = query.destination;
    if (area > FEW_STOPS && area > FEW_STOPS + cellsOnTheWay(query)) return undefined;
    const stops = area + query.blockers.length;
    return stops <= FEW_STOPS + openCount / CELLS_PER_STOP ? new JumpSearch(query, jumps) : undefined;
  }

  catchUp(allowance: Allowance): boolean {
    if (!this.applies || this.isTooGraded) return true;
    return (this.jumps ??= new JumpTable(this.mover.table)).sync.catchUp(allowance);
  }

  /** Whether so many cells have costs of their own that the table is not worth keeping up. */
  private get isTooGraded(): boolean {
    const { oddCount, openCount } = this.mover.table.ground;
    return oddCount > MOST_ODD * openCount + FEW_ODD_CELLS;
  }
}

/** About how many cells plain A* would look at. */
function cellsOnTheWay(query: CellQuery): number {
  const { destination, start } = query;
  const distance = destination.test ? 0 : Math.max(0, distanceToGoal(query, start) - destination.reach);
  return (distance * distance) / 2;
}
