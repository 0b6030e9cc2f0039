import { checkFlag, checkInteger, checkOptions, isRecord, unexpected } from '../../core/check.js';
import type { Departure } from '../../core/headings.js';
import { NO_HEADING } from '../../core/network.js';
import type { PathResult } from '../../core/result.js';
import { SEARCH_OPTIONS, type SearchOptions } from '../../core/search.js';
import { readZones, type Zone, type Zones } from '../../core/zones.js';
import type { Point } from '../../geometry/point.js';
import type { Heading } from '../geometry/lattice.js';
import type { Mover } from '../mover.js';
import type { CellNetwork } from '../tables/cell-network.js';
import { Destination, type Goal, type Within } from './goal.js';
import type { LinkTaken } from './path-builder.js';

export interface QueryOptions<Place = Point> extends SearchOptions {
  /**
   * Ends the path this many steps from a goal, or nearer. The goal may then be blocked. The steps are the mover's
   * own over open ground, so they ignore walls. They count from the nearest cell of its body.
   *
   * For a least range or a clear shot, give an `attackRange` in place of a number.
   */
  readonly within?: number | Within;
  /**
   * If no goal can be reached, gives a `'partial'` path to the cell that is nearest to one over open ground. Of
   * equally near cells, it takes the cheapest to reach. An `'exhausted'` search gives its best path so far.
   */
  readonly closest?: boolean;
  /** Cells that are walls for this query, such as other units. The rule for `diagonals` treats them as walls too. */
  readonly blockers?: Iterable<Place>;
  /** Cells that may be passed but not stopped on. */
  readonly allies?: Iterable<Place>;
  /** Zones of control: cells that end a move, or cost extra to leave. */
  readonly zones?: Iterable<Zone<Place>>;
  /** The way the mover faces at the start. Without it, the first heading costs no turn. */
  readonly heading?: Heading;
  /**
   * How many diagonal steps the mover has already taken in this move, for `'alternating'` diagonals. The default is
   * 0.
   */
  readonly diagonalsTaken?: number;
}

export const QUERY_OPTIONS = [
  'within',
  'closest',
  'blockers',
  'allies',
  'zones',
  'heading',
  'diagonalsTaken',
  ...SEARCH_OPTIONS,
];
const NO_CELLS: readonly number[] = [];

/**
 * Why there is no path.
 * - `'no-route'`: nothing leads to the goal.
 * - `'goal-blocked'`: the mover cannot stand on the goal.
 * - `'mover-too-big'`: the goal is open, but the body does not fit there.
 * - `'no-goal'`: the list of goals is empty.
 */
export type GridReason = 'goal-blocked' | 'mover-too-big' | 'no-route' | 'no-goal';

/** The result of a search on a square or hex grid. */
export type GridResult = PathResult<Point, GridReason> & {
  /** Where the path takes a link. */
  readonly links: readonly LinkTaken[];
};

/** What one query asks, checked and in cells' numbers. */
export class CellQuery implements Departure {
  readonly start: number;
  readonly heading: number;
  readonly diagonalsTaken: number;
  readonly zones: Zones | undefined;
  /** If there is one, the cells that end the query depend on the map, so each attempt lists them anew. */
  readonly rule: Within | undefined;
  goal: Destination;
  /** The anchors at which the mover would overlap a blocker. */
  readonly blockers: readonly number[];
  readonly wantsClosest: boolean;
  readonly hasBudget: boolean;
  readonly isWatched: boolean;
  /** The steps that the current attempt sees, blockers included. A method reads the tables through it. */
  network: CellNetwork;
  /** Where the current attempt is to end: the goal or, if that is out of reach, the cells closest to it. */
  destination: Destination;
  /** Whether the current attempt must expand every cell that it can reach, and pass over none. */
  needsEveryCell = false;
  /** Whether the current attempt must go on through edits, so that its method may be asked to `detach`. */
  isSnapshot = false;

  constructor(
    readonly mover: Mover,
    from: Point,
    goal: Goal,
    options: QueryOptions,
  ) {
    const { lattice, network } = mover;
    checkOptions('The query', options, QUERY_OPTIONS);
    this.network = network;
    this.start = lattice.cellOf(from, 'start');
    this.heading =
      options.heading === undefined ? NO_HEADING : lattice.directionOf(options.heading, 'heading');
    const test = typeof goal === 'function' ? goal : undefined;
    const targets = Array.isArray(goal)
      ? lattice.cellsOf(goal, 'goal')
      : test
        ? []
        : [lattice.cellOf(goal as Point, 'goal')];
    const { within: given = 0, diagonalsTaken = 0 } = options;
    const rule = (this.rule = isRecord(given) ? (given as Within) : undefined);
    if (rule && !rule.anchorsAround)
      throw unexpected('within', rule, 'a number of steps, or what attackRange() gives');
    const within = rule ? 1 : checkInteger('within', given, 0);
    this.diagonalsTaken = checkInteger('diagonalsTaken', diagonalsTaken, 0);
    this.zones = readZones(network, options.zones);
    const allies =
      options.allies === undefined ? undefined : new Set(network.covering(options.allies, 'allies'));
    allies?.delete(this.start);
    this.destination = this.goal = new Destination(
      mover,
      targets,
      Math.min(within, lattice.cellCount),
      allies,
      test,
    );
    this.wantsClosest = checkFlag('closest', options.closest);
    this.hasBudget = options.maxExpansions !== undefined;
    this.isWatched = options.watch === true;
    this.blockers =
      options.blockers === undefined ? NO_CELLS : network.covering(options.blockers, 'blockers');
    checkMeasurable(test, this.wantsClosest || within > 0);
  }
}

export function checkMeasurable(test: unknown, isMeasured: boolean): void {
  if (test && isMeasured)
    throw new TypeError('The goal is a test, but within and closest need points to measure from');
}
