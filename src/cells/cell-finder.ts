import { checkNoOptions } from '../core/check.js';
import { complete, Job } from '../core/job.js';
import type { Finder, Network } from '../core/network.js';
import { QueryDriver } from '../core/query-driver.js';
import { FrontierPool, Search } from '../core/search.js';
import { UNLIMITED } from '../core/table-sync.js';
import type { Point } from '../geometry/point.js';
import type { Goal } from './search/goal.js';
import { catchUp, type Accelerator } from './search/accelerator.js';
import type { Mover } from './mover.js';
import { checkPathArray, checkPathFits } from './search/path-array.js';
import { writePath } from './search/path-writer.js';
import { building, preparing } from './prepared/preparation.js';
import { CellProblem } from './search/problem.js';
import { CellQuery, type GridResult, type QueryOptions } from './search/query.js';

/** A result whose path lies in the caller's array: `length` points, as x and y in turn. */
export type WrittenResult = Pick<GridResult, 'status' | 'cost' | 'expanded' | 'links' | 'goalIndex'> & {
  readonly reason?: string;
  readonly length: number;
};

const NO_OPTIONS: QueryOptions = {};

/** What finders on square and hex grids share. A finder sees edits to its map without being told. */
export abstract class CellFinder implements Finder<Point, GridResult> {
  private readonly frontiers = new FrontierPool();

  /** @internal */
  protected constructor(
    /** @internal */
    readonly mover: Mover,
    /** @internal */
    readonly accelerators: readonly Accelerator[] = [],
  ) {}

  /** The map as this mover sees it, for flow fields, range and the like. */
  get network(): Network<Point> {
    this.mover.table.refresh();
    return this.mover.network;
  }

  /**
   * Whether `prepare()` has run, and what it measured is in use. {@link CellFinder.prepare} lists the edits that
   * set it aside.
   */
  get isPrepared(): boolean {
    const { landmarks } = this.mover;
    return landmarks !== undefined && catchUp(this.mover, [], UNLIMITED) && landmarks.view !== undefined;
  }

  /** What this mover pays to enter a cell, with its own costs, layers and body; Infinity if it cannot. */
  costAt(point: Point): number {
    return this.mover.table.ground.costAt(this.network.nodeOf(point, 'point'));
  }

  /**
   * Finds a path from a cell to a goal: by default, the cheapest. A start that is the goal is found at cost 0. The
   * mover may step out of a blocked start.
   *
   * The same map and query always give the same path, whatever was asked before. After `prepare()` it may be
   * another path of the same cost.
   *
   * A walled-in goal is answered without a search, except the first time after the edit that shut it in. If
   * `blockers` or one-way cells shut a goal in, the work depends on the size of the goal's room, and not of the
   * map. That holds with `closest` too.
   */
  find(from: Point, to: Goal, options: QueryOptions = NO_OPTIONS): GridResult {
    return this.begin(from, to, options).finish();
  }

  /**
   * Gives the search that `find` makes, for you to run in slices. Any number of searches may be under way, and
   * `find` still works meanwhile. Each holds 16 bytes for every cell, from its first step to its end.
   */
  begin(from: Point, to: Goal, options: QueryOptions = NO_OPTIONS): Search<Point, GridResult> {
    return this.search(from, to, options, true);
  }

  /**
   * As `find`, but writes the path into `out` as x, y, x, y… and makes no point objects. The result's `length` is
   * the number of points. Throws if they do not fit.
   */
  findInto(
    out: Int32Array | Float32Array | Float64Array,
    from: Point,
    to: Goal,
    options: QueryOptions = NO_OPTIONS,
  ): WrittenResult {
    checkPathArray(out);
    const result = this.search(from, to, options, false).finish();
    const { status, cost, expanded, links, goalIndex } = result;
    const length = cost < Infinity ? this.mover.builder.length + 1 : 0;
    checkPathFits(out, length);
    if (length > 0) writePath(this.mover.builder, this.mover.lattice, out);
    if (result.status === 'found') return { status, cost, expanded, links, length, goalIndex };
    return { status, cost, expanded, links, length, reason: result.reason };
  }

  /**
   * Builds the finder's tables ahead of time, in slices. This is for very large maps.
   *
   * A finder builds its tables before its first search, and catches up after a large edit. A sliced search shares
   * that work out too, so some of its slices may make no expansions.
   */
  beginBuild(...extra: []): Job {
    checkNoOptions('beginBuild', extra);
    return new Job(building(this.mover, this.accelerators));
  }

  /**
   * Spends time once to answer faster. It picks a few cells, called landmarks, and measures the distance from each
   * to every other cell. Answers stay exact after any edit, with no call from you.
   *
   * - New walls and higher costs keep nearly all of the gain.
   * - When cells are dug out or get cheaper, or links are added, the finder mends its landmarks at the next query.
   *   It loses about as much of the gain as the new ways save.
   * - Once that has happened to about 2,000 cells, or to 512 that were already open, the finder runs at its
   *   unprepared speed. A dug cell's neighbours count too. The gain returns when you undo the edits or prepare
   *   again.
   *
   * Preparing does not help a finder with its own `estimate`, `weight` or `stepCost`, or a query whose goal is a
   * test.
   */
  prepare(...extra: []): void {
    checkNoOptions('prepare', extra);
    complete(preparing(this.mover, this.accelerators));
  }

  /**
   * Gives `prepare` as a job to run in slices. You can use the finder and edit the map meanwhile. The job works on
   * the map as it was when it began, and treats those edits as if they came afterwards.
   */
  beginPrepare(...extra: []): Job {
    checkNoOptions('beginPrepare', extra);
    return new Job(preparing(this.mover, this.accelerators));
  }

  private search(
    from: Point,
    to: Goal,
    options: QueryOptions,
    buildsPoints: boolean,
  ): Search<Point, GridResult> {
    const problem = new CellProblem(
      new CellQuery(this.mover, from, to, options),
      this.accelerators,
      buildsPoints,
    );
    return new Search(new QueryDriver(problem), this.frontiers, options);
  }
}
