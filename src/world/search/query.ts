import type { Mover } from '../../cells/mover.js';
import type { LinkTaken } from '../../cells/search/path-builder.js';
import {
  checkMeasurable,
  QUERY_OPTIONS,
  type GridReason,
  type QueryOptions,
} from '../../cells/search/query.js';
import {
  checkBudget,
  checkFlag,
  checkInteger,
  checkOptions,
  isRecord,
  unexpected,
} from '../../core/check.js';
import type { Departure } from '../../core/headings.js';
import { NO_HEADING } from '../../core/network.js';
import type { PathResult } from '../../core/result.js';
import { readZones, type Zones } from '../../core/zones.js';
import type { WorldLink } from '../map/links.js';
import { checkWorldPoint, type WorldPoint } from '../map/point.js';
import { Numbering } from '../tables/numbering.js';
import { PAGE_CELLS } from '../tables/page.js';
import type { WorldMover } from '../tables/world-mover.js';
import { checkWorldPoints, WorldNetwork } from '../tables/world-network.js';
import { WorldDestination, type WorldGoal } from './destination.js';

export interface WorldQueryOptions extends QueryOptions<WorldPoint> {
  /**
   * Stop as `'exhausted'` after this many expansions. On endless ground the default is a million, and a search also
   * stops once it has spread over about 4 cells for each, or over 4 million if that is more. A turn cost divides that
   * room by 9, and alternating diagonals by 2. No search of any world spreads past 67 million cells, divided alike.
   * A `chunkSize` below 4 leaves less room, as each chunk takes memory. A long look round the goal, or back from it,
   * counts as expansions too.
   */
  readonly maxExpansions?: number;
  /** End this many steps from a goal or nearer, over open ground on the goal's floor. The goal may be blocked. */
  readonly within?: number;
  /**
   * If no goal can be reached, give the path to the closest approach, as `'partial'`. A cell on a nearer floor is always
   * the closer.
   */
  readonly closest?: boolean;
}

/** The result of a search on a world. */
export type WorldResult = PathResult<WorldPoint, GridReason> & {
  /** Where the path takes a link. */
  readonly links: readonly LinkTaken<WorldLink>[];
};

const ENDLESS_EXPANSIONS = 1e6;

/** A jump may cross many cells, so expansions alone would not bound the memory of a search. These count its nodes. */
const ENDLESS_NODES = 2 ** 22;
const NODES_PER_EXPANSION = 4;
const MOST_NODES = 2 ** 26;

/** A chunk takes as much memory as the tables for this many cells. */
const CELLS_PER_CHUNK = 16;

/** With more, the nodes of a search would not fit in its labels. */
const MOST_GIVEN_PAGES = 2 ** 15;

/** What one query asks, checked and in numbers of its own. */
export class WorldQuery implements Departure {
  readonly mover: Mover;
  readonly numbering = new Numbering();
  /** The steps that it sees, blockers included. */
  readonly network: WorldNetwork;
  readonly start: number;
  readonly heading: number;
  readonly diagonalsTaken: number;
  readonly zones: Zones | undefined;
  readonly goal: WorldDestination;
  /** Where the search is to end: the goal or, if that is out of reach, the cells closest to it. */
  destination: WorldDestination;
  readonly wantsClosest: boolean;
  readonly maxExpansions: number;
  /** Of the cells that a search may spread over, the share that it gets. It is 1 unless chunks are tiny. */
  readonly share: number;
  /** How many pages the query's own points lie in, and how many may be numbered in all. */
  readonly givenPages: number;
  readonly mostPages: number;

  constructor(
    readonly worldMover: WorldMover,
    from: WorldPoint,
    goal: WorldGoal,
    options: WorldQueryOptions,
  ) {
    const { numbering } = this;
    const mover = (this.mover = worldMover.onBlock);
    checkOptions('The query', options, QUERY_OPTIONS);
    const open = new WorldNetwork(worldMover, numbering);
    this.start = open.nodeAt(checkWorldPoint('start', from));
    const { heading, within = 0, diagonalsTaken = 0, blockers } = options;
    this.heading = heading === undefined ? NO_HEADING : mover.lattice.directionOf(heading, 'heading');
    this.diagonalsTaken = checkInteger('diagonalsTaken', diagonalsTaken, 0);
    if (isRecord(within))
      throw unexpected('within', within, 'a number of steps, as a world has no attackRange');
    this.zones = readZones(open, options.zones);
    const allies =
      options.allies === undefined ? undefined : new Set(open.covering(options.allies, 'allies'));
    allies?.delete(this.start);
    const test = typeof goal === 'function' ? goal : undefined;
    const targets = Array.isArray(goal)
      ? checkWorldPoints('goal', goal)
      : test
        ? []
        : [checkWorldPoint('goal', goal as WorldPoint)];
    checkInteger('within', within, 0);
    this.destination = this.goal = new WorldDestination(worldMover, numbering, targets, within, allies, test);
    this.wantsClosest = checkFlag('closest', options.closest);
    checkMeasurable(test, this.wantsClosest || within > 0);
    this.network = blockers === undefined ? open : open.without(blockers, 'blockers');
    const { maxExpansions = open.isEndless ? ENDLESS_EXPANSIONS : Infinity } = options;
    this.maxExpansions = checkBudget('maxExpansions', maxExpansions);
    const asked = NODES_PER_EXPANSION * maxExpansions;
    const nodes = open.isEndless ? Math.min(MOST_NODES, Math.max(ENDLESS_NODES, asked)) : MOST_NODES;
    const { chunkSize } = worldMover.world;
    this.share = open.isEndless ? Math.min(1, (chunkSize * chunkSize) / CELLS_PER_CHUNK) : 1;
    this.givenPages = numbering.count;
    this.mostPages = this.givenPages + Math.floor((nodes * this.share) / PAGE_CELLS / mover.statesPerPlace);
    if (this.givenPages > MOST_GIVEN_PAGES) {
      throw new RangeError(
        `The query's goals and units lie in more than ${MOST_GIVEN_PAGES} squares of 32 by 32 cells. Give it only the nearer ones`,
      );
    }
  }
}
