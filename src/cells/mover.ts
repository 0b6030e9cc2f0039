import { checkChoice, checkFunction, checkNumber, checkPositive, unexpected } from '../core/check.js';
import { withHeadings } from '../core/headings.js';
import type { Point } from '../geometry/point.js';
import type { CellMap } from './map/cell-map.js';
import { CellNetwork } from './tables/cell-network.js';
import type { StepRules } from './tables/step-rules.js';
import type { CostLayer } from './map/cost-layer.js';
import { CellReader } from './tables/cell-reader.js';
import type { CellLandmarks } from './prepared/cell-landmarks.js';
import { withDiagonalCost, type DiagonalCost } from './geometry/diagonals.js';
import { Lattice, type Size } from './geometry/lattice.js';
import { Metric, type MetricName } from './geometry/metric.js';
import { MoveTable } from './tables/move-table.js';
import { RegionLabels } from './tables/region-labels.js';
import { checkSummable, type TerrainCosts } from './map/terrain.js';
import { LineWalker } from './search/line-walker.js';
import { PathBuilder, type Ties } from './search/path-builder.js';

/**
 * How a finder searches.
 * - `'auto'` finds the cheapest path by the fastest exact method: jump points, which skip over even ground, or else
 *   A*.
 * - `'astar'` finds the cheapest path, cell by cell.
 * - `'dijkstra'` finds the cheapest path, with no estimate of the cost that is left.
 * - `'bfs'` finds the fewest steps, whatever they cost.
 * - `'greedy'` heads straight for the goal, and finds some path.
 */
export type Algorithm = 'auto' | 'astar' | 'dijkstra' | 'bfs' | 'greedy';

/**
 * Guesses the cost from a cell to a goal. Paths are the cheapest as long as it never guesses too high.
 *
 * A search that may end short of the goal does not use it. That is a search with `within`, or one with `closest`
 * whose goal is out of reach.
 */
export type EstimateFunction = (from: Point, goal: Point) => number;

/** What finders on square and hex grids both take. */
export interface MoverOptions extends StepRules {
  /** This mover's terrain costs, by symbol or name, where they differ from the map's. */
  readonly costs?: TerrainCosts;
  /** Extra costs on top of the terrain. */
  readonly layers?: readonly CostLayer[];
  /** How to search. The default is `'auto'`. See {@link Algorithm}. */
  readonly algorithm?: Algorithm;
  /**
   * Multiplies the estimate. Above 1 the search is quicker, but a path may cost up to that many times as much as
   * the cheapest.
   */
  readonly weight?: number;
  /**
   * Which path to give when several cost the same. The default, `'straight'`, keeps near the straight line.
   *
   * `'few-turns'` reorders the steps of the path that was found into long runs. Among obstacles, another path may
   * turn less still. A `turnCost` finds the very fewest turns, and `ties` then has no effect. Flow fields and
   * `reachable` choose their own steps, whatever `ties` is.
   */
  readonly ties?: Ties;
}

export const MOVER_OPTIONS = [
  'algorithm',
  'costs',
  'layers',
  'estimate',
  'weight',
  'ties',
  'turnCost',
  'canStep',
  'stepCost',
  'leastStepCost',
] as const;

/** What each kind of grid settles for its movers. */
export interface Movement {
  /** See `CellView`. */
  readonly sidesNeeded: number;
  readonly size: Size;
  readonly diagonalCost?: DiagonalCost;
  readonly estimate: MetricName | EstimateFunction | undefined;
}

/** The checked options and the tables of one finder, shared by all its queries. */
export class Mover {
  /** As the finder was given them. */
  readonly options: MoverOptions;
  readonly lattice: Lattice;
  readonly table: MoveTable;
  readonly network: CellNetwork;
  readonly regions: RegionLabels;
  readonly builder: PathBuilder<CellNetwork>;
  readonly algorithm: Algorithm;
  readonly weight: number;
  /** The caller's own choice, if any. */
  readonly estimate: Metric | EstimateFunction | undefined;
  /** The length of the shortest way over open ground, and its number of steps. */
  readonly metric: Metric;
  readonly steps: Metric;
  /** By how much a way may be shorter than `metric` says. */
  readonly shortfall: number;
  readonly statesPerPlace: number;
  /** What `prepare()` has learnt. */
  landmarks: CellLandmarks | undefined = undefined;
  /** An owner may turn these off. Queries then see the map as the tables last showed it, or do without regions. */
  followsEdits = true;
  usesRegions = true;

  constructor(map: CellMap, options: MoverOptions, movement: Movement) {
    const { sidesNeeded, size, estimate, diagonalCost } = movement;
    const {
      algorithm = 'auto',
      weight = 1,
      layers = [],
      turnCost = 0,
      ties = 'straight',
      leastStepCost,
    } = options;
    this.options = { ...options };
    const alternatesDiagonals = diagonalCost === 'alternating';
    const tiling =
      diagonalCost && withDiagonalCost(map.lattice.tiling, alternatesDiagonals ? 1 : diagonalCost);
    const lattice = (this.lattice = tiling
      ? new Lattice(tiling, map.width, map.height, map.origin, map.wrap)
      : map.lattice);
    this.algorithm = checkChoice('algorithm', algorithm, [
      'auto',
      'astar',
      'dijkstra',
      'bfs',
      'greedy',
    ] as const);
    this.weight = checkNumber('weight', weight, 0);
    if (!Array.isArray(layers) || layers.some((layer: CostLayer) => layer?.map !== map)) {
      throw unexpected('layers', layers, 'an array of cost layers made for this map');
    }
    const rules = {
      alternatesDiagonals,
      turnCost: checkSummable('turnCost', checkNumber('turnCost', turnCost, 0)),
      canStep: checkFunction('canStep', options.canStep),
      stepCost: checkFunction('stepCost', options.stepCost),
      leastStepCost: leastStepCost === undefined ? undefined : checkPositive('leastStepCost', leastStepCost),
    };
    this.table = new MoveTable(
      new CellReader(map, map.terrain.resolve(options.costs), [...layers], size, lattice),
      sidesNeeded,
    );
    this.network = new CellNetwork(this.table, rules);
    this.regions = new RegionLabels(this.table);
    this.builder = new PathBuilder(
      (network) => new LineWalker(network),
      checkChoice('ties', ties, ['straight', 'few-turns'] as const),
    );
    this.statesPerPlace = withHeadings(this.network).statesPerPlace;
    const natural = sidesNeeded > 2 ? 'manhattan' : 'octile';
    const [across, diagonal, down] = lattice.lengths;
    // Alternating diagonals cost half as much again on average, and an odd number of them half a diagonal less.
    this.metric = new Metric(lattice, natural, [
      across,
      alternatesDiagonals ? 1.5 * diagonal : diagonal,
      down,
    ]);
    this.shortfall = alternatesDiagonals ? diagonal / 2 : 0;
    this.steps = new Metric(lattice, natural, [1, 1, 1]);
    this.estimate = typeof estimate === 'string' ? new Metric(lattice, estimate) : estimate;
  }

  /** Whether it is A* with the exact estimate that we choose, and so may use every trick that stays exact. */
  get usesOwnEstimate(): boolean {
    return (this.algorithm === 'auto' || this.algorithm === 'astar') && !this.estimate && this.weight === 1;
  }

  /** No way costs less than its length over open ground times this, links aside. */
  get leastCost(): number {
    const { stepCost, leastStepCost = 0 } = this.network.rules;
    if (stepCost !== undefined) return leastStepCost / this.longestStep;
    return this.table.leastCost < Infinity ? this.table.leastCost : 0;
  }

  get longestStep(): number {
    const { lengths } = this.lattice;
    return this.table.sidesNeeded > 2 ? Math.max(lengths[0], lengths[2]) : lengths[1] + 2 * this.shortfall;
  }
}
