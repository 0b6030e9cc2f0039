import type { Diagonals } from '../cells/geometry/diagonals.js';
import type { Size } from '../cells/geometry/lattice.js';
import type { MetricName } from '../cells/geometry/metric.js';
import { MOVER_OPTIONS } from '../cells/mover.js';
import { PathBuilder } from '../cells/search/path-builder.js';
import type { StepRules } from '../cells/tables/step-rules.js';
import { checkObject, checkOptions, unexpected } from '../core/check.js';
import type { Finder, Network } from '../core/network.js';
import { QueryDriver } from '../core/query-driver.js';
import { FrontierPool, Search } from '../core/search.js';
import type { GridFinderOptions } from '../grid/grid-finder.js';
import { checkWorldPoint, type WorldPoint } from './map/point.js';
import { World } from './map/world.js';
import type { WorldGoal } from './search/destination.js';
import { JumpRules } from './search/jump-rules.js';
import { WorldProblem } from './search/problem.js';
import { WorldQuery, type WorldQueryOptions, type WorldResult } from './search/query.js';
import { WorldWalker } from './search/walker.js';
import { Numbering } from './tables/numbering.js';
import type { PageTable } from './tables/page-table.js';
import { WorldMover } from './tables/world-mover.js';
import { WorldNetwork } from './tables/world-network.js';

/** Those of a `GridFinder`, but for `layers`. Functions are given points with a `z`. */
export interface WorldFinderOptions
  extends Omit<GridFinderOptions, 'layers' | 'estimate' | keyof StepRules>, StepRules<WorldPoint> {
  /** Replaces the exact default. A named one is scaled by the cost of the cheapest cell. */
  readonly estimate?: MetricName | ((from: WorldPoint, goal: WorldPoint) => number);
}

/** A frontier for this many pages takes a few megabytes, and is always kept. */
const FEW_PAGES = 256;

const NO_OPTIONS: WorldQueryOptions = {};

/**
 * One kind of mover on one {@link World}. It owns its tables and scratch memory, so keep it between queries. A result
 * depends on the world and the query alone, never on which chunks are loaded.
 */
export class WorldFinder implements Finder<WorldPoint, WorldResult> {
  readonly world: World;
  readonly diagonals: Diagonals;
  readonly size: Size;
  /** @internal */
  readonly mover: WorldMover;
  private readonly builder: PathBuilder<WorldNetwork>;
  private readonly jumps: JumpRules | undefined;
  private frontiers = new FrontierPool();

  constructor(world: World, options: WorldFinderOptions = {}) {
    if (!(world instanceof World)) throw unexpected('world', world, 'a World');
    checkObject('The finder', options);
    if ('layers' in options)
      throw new TypeError('A WorldFinder takes no layers, as a CostLayer belongs to one grid');
    const known = ['diagonals', 'diagonalCost', 'size', ...MOVER_OPTIONS.filter((name) => name !== 'layers')];
    checkOptions('The finder', options, known);
    const mover = (this.mover = new WorldMover(world, options as GridFinderOptions));
    const { lattice, builder } = mover.onBlock;
    this.world = world;
    this.diagonals = mover.diagonals;
    this.size = mover.size;
    this.builder = new PathBuilder((network) => new WorldWalker(network, lattice), builder.ties);
    this.jumps = JumpRules.of(mover.onBlock);
  }

  /** The world as this mover sees it, for flow fields and range. */
  get network(): Network<WorldPoint> {
    return new WorldNetwork(this.mover, new Numbering());
  }

  /**
   * Each cell's cost, legal steps and links, read by x, y and z with no garbage. Get it anew after an edit or an unload.
   * @internal
   */
  get cells(): Pick<PageTable, 'costAt' | 'movesAt' | 'sidesAt' | 'endsAt'> {
    return this.mover.table;
  }

  /** What this mover pays to enter a cell, with its own costs and body; Infinity if it cannot. */
  costAt(point: WorldPoint): number {
    const { x, y, z } = checkWorldPoint('point', point);
    return this.cells.costAt(x, y, z);
  }

  /** The path from a cell to a goal: by default, the cheapest. */
  find(from: WorldPoint, to: WorldGoal, options: WorldQueryOptions = NO_OPTIONS): WorldResult {
    return this.begin(from, to, options).finish();
  }

  /** The search that `find` makes, to be run in slices. The world may be edited, and chunks unloaded, between them. */
  begin(
    from: WorldPoint,
    to: WorldGoal,
    options: WorldQueryOptions = NO_OPTIONS,
  ): Search<WorldPoint, WorldResult> {
    const query = new WorldQuery(this.mover, from, to, options);
    const driver = new QueryDriver(new WorldProblem(query, this.builder, this.jumps));
    this.shrink(query);
    return new Search(driver, this.frontiers, { maxExpansions: query.maxExpansions, watch: options.watch });
  }

  /** A frontier stays as large as its largest search, so they are let go once most of the pages have been. */
  private shrink({ givenPages }: WorldQuery): void {
    const { mover } = this;
    const { table } = mover;
    table.tidy();
    if (4 * (table.count + givenPages) + FEW_PAGES >= mover.widestSearch) return;
    this.frontiers = new FrontierPool();
    mover.widestSearch = 0;
  }
}
