import type { CellMap } from '../../cells/map/cell-map.js';
import { catchUp } from '../../cells/search/accelerator.js';
import { UNLIMITED } from '../../core/table-sync.js';
import type { Point } from '../../geometry/point.js';
import type { GridFinder } from '../../grid/grid-finder.js';
import type { HexFinder } from '../../hex/hex-finder.js';
import { searchBy, weightOf, type RouteSearch } from './route.js';
import type { RegionState } from './surface.js';

export type CellFinder = GridFinder | HexFinder;

/** Labelling this many cells takes about as long as an expansion. */
const CELLS_PER_EXPANSION = 8;

/**
 * A crowd's searches on a grid. They have a finder of their own, which is never prepared, and whose tables catch up
 * only as a search begins. So each sees the map at one moment, and its expansions owe nothing to other queries.
 *
 * Regions tell at once what is out of reach, but labelling them after walls have moved is a pass over the map. Most
 * searches find their way without them. Only one that has failed has them labelled, and pays a fixed price for it.
 */
export class GridSearches {
  regions: RegionState = 'exact';
  private readonly finder: CellFinder;
  private readonly price: number;

  constructor({ grid, mover, constructor }: CellFinder) {
    this.finder = new (constructor as new (map: CellMap, options: object) => CellFinder)(grid, mover.options);
    this.finder.mover.followsEdits = false;
    this.price = Math.ceil(mover.lattice.cellCount / CELLS_PER_EXPANSION);
    // The first order must not have to wait for the tables.
    this.finder.beginBuild().step(Infinity);
  }

  begin(start: Point, goals: readonly Point[], closest: boolean, blockers: readonly Point[]): RouteSearch {
    const { finder, price } = this;
    const { mover } = finder;
    const isStale = this.regions !== 'exact';
    mover.usesRegions = false;
    catchUp(mover, finder.accelerators, UNLIMITED);
    mover.usesRegions = closest || !isStale;
    const weight = weightOf(mover);
    // One that has already cost as much as the labels may well be hopeless. The search for the closest approach follows.
    const givesUp = isStale && !closest && blockers.length === 0;
    const budget = givesUp && { maxExpansions: Math.ceil(price / weight) };
    const search = searchBy(
      finder.begin(start, goals, { closest, blockers, ...budget }),
      (path) => path,
      weight,
    );
    if (isStale && closest) return this.afterLabelling(search);
    // This has work to do only in a run that has been restored.
    if (!isStale) mover.regions.makeExact(UNLIMITED);
    return search;
  }

  private afterLabelling(search: RouteSearch): RouteSearch {
    const { price } = this;
    const { regions } = this.finder.mover;
    let paid = 0;
    this.regions = 'labelling';
    return {
      get expanded() {
        return paid + search.expanded;
      },
      step(expansions) {
        const share = Math.min(expansions, price - paid);
        paid += share;
        if (share > 0) regions.makeExact(paid === price ? UNLIMITED : { left: CELLS_PER_EXPANSION * share });
        return paid < price ? undefined : search.step(expansions - share);
      },
      cancel: () => search.cancel(),
    };
  }
}
