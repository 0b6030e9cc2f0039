import { directionsOf, type Direction } from '../../cells/jump/direction.js';
import { mayJump } from '../../cells/jump/jump-points.js';
import { pruningFor, type Pruning } from '../../cells/jump/pruning.js';
import { QueryStops } from '../../cells/jump/query-stops.js';
import type { Mover } from '../../cells/mover.js';
import type { Frontier } from '../../core/frontier.js';
import { hasPlainDiagonals } from '../../grid/movement.js';
import { BorderPruning } from '../tables/border-pruning.js';

/** What all of one finder's jump point searches share. */
export class JumpRules {
  readonly pruning: Pruning;
  readonly borders: BorderPruning;
  readonly directions: readonly Direction[];
  /** Each frontier has its own, which is pooled along with it. */
  private readonly spareStops = new WeakMap<Frontier, QueryStops>();

  private constructor(private readonly mover: Mover) {
    this.pruning = pruningFor(mover.lattice.tiling, mover.table.sidesNeeded);
    this.borders = new BorderPruning(this.pruning);
    this.directions = directionsOf(mover.lattice, this.pruning);
  }

  /** Undefined if jump points are not exact for this mover. */
  static of(mover: Mover): JumpRules | undefined {
    return mayJump(mover) && hasPlainDiagonals(mover) ? new JumpRules(mover) : undefined;
  }

  /** An empty list of stops. */
  stopsFor(frontier: Frontier): QueryStops {
    let stops = this.spareStops.get(frontier);
    if (stops === undefined) {
      const runs = this.directions.filter(({ index }) => (this.pruning.runs >> index) & 1);
      this.spareStops.set(frontier, (stops = new QueryStops(this.mover.lattice, runs)));
    }
    stops.clear();
    return stops;
  }
}
