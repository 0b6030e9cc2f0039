import type { Method } from '../../cells/search/accelerator.js';
import { ClosestApproach } from '../../cells/search/closest-approach.js';
import { GeneralSearch } from '../../cells/search/general-search.js';
import type { GridReason } from '../../cells/search/query.js';
import { NONE, type Frontier } from '../../core/frontier.js';
import type { Expander } from '../../core/search.js';
import type { Area, WorldPoint } from '../map/point.js';
import type { LinkIndex } from '../tables/link-index.js';
import type { WorldNetwork } from '../tables/world-network.js';
import { distanceToGoal } from './closest.js';
import { WorldDestination } from './destination.js';
import { WorldEstimate } from './estimate.js';
import type { JumpRules } from './jump-rules.js';
import { WorldJumpSearch } from './jump-search.js';
import { PACE, WorldProbe } from './probe.js';
import type { WorldQuery } from './query.js';
import { ringsAround } from './rings.js';

/** A goal of more cells than this is too wide to list for jumps; and of more than this, to look back from. */
const WIDEST_FOR_JUMPS = 4096;
const WIDEST_PROBE = 65536;

/**
 * One attempt at a query, on the world as it is at one moment. It searches for the goal, and grows back from it beside
 * that. If the goal is out of reach and `closest` is asked for, it aims at ever farther rings round it, and in the end
 * looks at every cell that it can reach.
 */
export class WorldAttempt implements Expander {
  /** Undefined if the answer is plain without a search. */
  method: Method<WorldNetwork> | undefined = undefined;
  /** Why no goal can be reached, once that is known. */
  reason: GridReason | undefined = undefined;
  /** The expanded node that is closest to the goal, if the query asks for that. */
  approach: ClosestApproach | undefined = undefined;
  /** Whether it has stopped at the limit of its pages. */
  isSpent = false;
  private search!: Expander;
  private probe: WorldProbe | undefined = undefined;
  private expanded = 0;
  private rings: Iterator<WorldPoint[], undefined> | undefined = undefined;
  /** The cells that are known to be out of reach. */
  private enclosed: Set<number> | undefined = undefined;
  private looksEverywhere = false;
  /** Those of a world with an end, if the query may need them. */
  private readonly bounds: readonly Area[] | undefined;

  constructor(
    private readonly query: WorldQuery,
    private readonly links: LinkIndex,
    private readonly jumps: JumpRules | undefined,
  ) {
    const { world } = query.worldMover;
    this.bounds = query.wantsClosest && !world.isEndless ? world.bounds : undefined;
  }

  get tableWork(): number {
    return this.query.network.table.reader.work;
  }

  /** False if there is nothing to search. */
  open(frontier: Frontier): boolean {
    const { query } = this;
    const { goal } = query;
    query.destination = goal;
    if (goal.includes(query.start)) return false;
    this.reason = this.diagnose();
    if (this.reason === undefined && this.aim(goal, frontier)) return true;
    this.reason ??= 'no-route';
    return query.wantsClosest && this.reason !== 'no-goal' && this.aimCloser(frontier);
  }

  expand(node: number, frontier: Frontier): boolean {
    if (this.search.expand(node, frontier)) return true;
    const { query } = this;
    const isSpent = query.numbering.count > query.mostPages;
    if ((++this.expanded % PACE === 0 || isSpent) && this.isShutIn()) this.giveUp(frontier, false);
    else if (isSpent) {
      this.isSpent = true;
      frontier.abandon();
    } else if (
      query.wantsClosest &&
      !this.looksEverywhere &&
      frontier.goal === NONE &&
      frontier.peek() === NONE
    )
      this.giveUp(frontier, true);
    return false;
  }

  /** @param isStartShutIn The search has run out of cells, so no ring would help. */
  private giveUp(frontier: Frontier, isStartShutIn: boolean): void {
    this.reason ??= 'no-route';
    frontier.abandon();
    if (!this.query.wantsClosest) return;
    if (isStartShutIn) this.lookEverywhere(frontier);
    else this.aimCloser(frontier);
  }

  /** Begins a search, unless it is plain at once that it would fail. */
  private aim(destination: WorldDestination, frontier: Frontier): boolean {
    const { query, jumps } = this;
    query.destination = destination;
    const estimate = new WorldEstimate(query, this.links);
    if (estimate.isCutOff) return false;
    const { area } = destination;
    const isLookedBackFrom = area <= WIDEST_PROBE && !(this.reason && destination.includes(query.start));
    this.probe = isLookedBackFrom ? new WorldProbe(query.network, query.start, destination.ends) : undefined;
    if ((this.reason || query.network.isEndless) && this.isShutIn()) return false;
    const mayJump = jumps !== undefined && !query.zones && area <= WIDEST_FOR_JUMPS && estimate.rate > 0;
    this.begin(
      mayJump ? new WorldJumpSearch(query, estimate, jumps) : new GeneralSearch(query, estimate),
      frontier,
    );
    return true;
  }

  private aimCloser(frontier: Frontier): true {
    const { query } = this;
    const { network, numbering, start, goal } = query;
    const mayBeReached = (at: WorldPoint): boolean => {
      const node = network.nodeAt(at);
      return goal.mayStopAt(node) && (node === start || (network.isOpen(node) && !this.enclosed?.has(node)));
    };
    const rings = (this.rings ??= ringsAround(
      query,
      this.links.floorsFrom(numbering.zOf(start)),
      this.bounds,
    ));
    for (let ring = rings.next().value; ring !== undefined; ring = rings.next().value) {
      const targets = ring.filter(mayBeReached);
      if (
        targets.length > 0 &&
        this.aim(new WorldDestination(query.worldMover, numbering, targets), frontier)
      )
        return true;
    }
    this.lookEverywhere(frontier);
    return true;
  }

  private lookEverywhere(frontier: Frontier): void {
    const { query } = this;
    this.looksEverywhere = true;
    this.probe = undefined;
    query.destination = new WorldDestination(query.worldMover, query.numbering, []);
    this.begin(new GeneralSearch(query, new WorldEstimate(query, this.links)), frontier);
  }

  private begin(method: Method<WorldNetwork>, frontier: Frontier): void {
    const { query } = this;
    (this.search = this.method = method).open(frontier);
    if (!query.wantsClosest) return;
    const distanceFrom = (state: number): number => {
      const node = (state / query.mover.statesPerPlace) | 0;
      return query.goal.mayStopAt(node) ? distanceToGoal(query, query.network.placeOf(node)) : Infinity;
    };
    this.search = this.approach = new ClosestApproach(distanceFrom, method);
  }

  /** Looks back from the destination, and says whether nothing outside leads to it. */
  private isShutIn(): boolean {
    const cells = this.probe?.look();
    if (cells === undefined) return false;
    if (this.enclosed === undefined) this.enclosed = cells;
    else for (const cell of cells) this.enclosed.add(cell);
    return true;
  }

  /** Why the goal cannot be reached, if that shows without a search. */
  private diagnose(): GridReason | undefined {
    const { goal, network } = this.query;
    if (goal.targets.length === 0) return goal.test ? undefined : 'no-goal';
    if (goal.area > WIDEST_PROBE || goal.ends.some((node) => network.isOpen(node))) return undefined;
    const { table } = network;
    const isTight = ({ x, y, z }: WorldPoint): boolean =>
      table.costAt(x, y, z) === Infinity && table.reader.cellCost(x, y, z) < Infinity;
    return goal.ends.some((node) => isTight(network.placeOf(node))) ? 'mover-too-big' : 'goal-blocked';
  }
}
