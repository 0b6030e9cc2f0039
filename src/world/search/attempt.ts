import type { Method } from '../../cells/search/accelerator.js';
import type { ClosestApproach } from '../../cells/search/closest-approach.js';
import { GeneralSearch } from '../../cells/search/general-search.js';
import type { GridReason } from '../../cells/search/query.js';
import { NONE, type Frontier } from '../../core/frontier.js';
import type { Area } from '../map/point.js';
import type { LinkIndex } from '../tables/link-index.js';
import type { RaisedRate } from '../tables/rates.js';
import type { WorldNetwork } from '../tables/world-network.js';
import { approachOf } from './closest.js';
import { WorldDestination } from './destination.js';
import { WorldEstimate } from './estimate.js';
import type { JumpRules } from './jump-rules.js';
import { WorldJumpSearch } from './jump-search.js';
import { CHORE, endsChore, type Chores, type Plan } from './pacer.js';
import { WorldProbe } from './probe.js';
import type { WorldQuery } from './query.js';
import { ringsAround } from './rings.js';

/** A goal of more cells than this is too wide to list for jumps; and of more than this, to look back from. */
const WIDEST_FOR_JUMPS = 4096;
const WIDEST_PROBE = 65536;

/** How a search ends: with the attempt's answer, with its destination out of reach, or with no cell left to go to. */
type Outcome = 'answered' | 'cut-off' | 'ran-out';

/**
 * One attempt at a query, on the world as it is at one moment. It searches for the goal, and grows back from it beside
 * that. If the goal is out of reach and `closest` is asked for, it aims at ever farther rings round it, and in the end
 * looks at every cell that it can reach.
 */
export class WorldAttempt {
  /** The latest search. Undefined if the answer is plain without one. */
  method: Method<WorldNetwork> | undefined = undefined;
  /** Why no goal can be reached, once that is known. */
  reason: GridReason | undefined = undefined;
  /** The expanded node that is closest to the goal, if the query asks for that. */
  approach: ClosestApproach | undefined = undefined;
  /** Whether it has stopped at the limit of its pages. */
  isSpent = false;
  /** The cells that are known to be out of reach. */
  private enclosed: Set<number> | undefined = undefined;
  private readonly links: LinkIndex;
  private readonly rates: readonly RaisedRate[];
  /** Those of a world with an end, if the query may need them. */
  private readonly bounds: readonly Area[] | undefined;

  constructor(
    private readonly query: WorldQuery,
    private readonly jumps: JumpRules | undefined,
    private readonly frontier: Frontier,
  ) {
    const { world, links, raisedRates } = query.worldMover;
    this.links = links;
    this.rates = raisedRates;
    this.bounds = query.wantsClosest && !world.isEndless ? world.bounds : undefined;
  }

  *plan(): Plan {
    const { query } = this;
    const { goal } = query;
    if (goal.includes(query.start)) return;
    this.reason = yield* this.diagnose();
    const outcome = this.reason === undefined ? yield* this.seek(goal) : 'cut-off';
    if (outcome === 'answered') return;
    this.reason ??= 'no-route';
    if (!query.wantsClosest || this.reason === 'no-goal') return;
    // If the search has run out of cells, no ring would help.
    if (outcome === 'cut-off' && (yield* this.seekRings()) === 'answered') return;
    query.destination = new WorldDestination(query.worldMover, query.numbering, []);
    yield* this.run(new GeneralSearch(query, new WorldEstimate(query, this.links)), undefined);
  }

  private *seek(destination: WorldDestination): Plan<Outcome> {
    const { query, jumps } = this;
    query.destination = destination;
    const plain = new WorldEstimate(query, this.links);
    if (plain.isCutOff) return 'cut-off';
    const { area } = destination;
    const isLookedBackFrom = area <= WIDEST_PROBE && !(this.reason && destination.includes(query.start));
    const probe = isLookedBackFrom ? new WorldProbe(query, destination.ends) : undefined;
    if (probe && (this.reason || query.network.isEndless) && (yield* this.isShutIn(probe))) return 'cut-off';
    const estimate = plain.raisedBy(this.rates);
    const mayJump = jumps !== undefined && !query.zones && area <= WIDEST_FOR_JUMPS && estimate.rate > 0;
    const method = mayJump ? new WorldJumpSearch(query, estimate, jumps) : new GeneralSearch(query, estimate);
    return yield* this.run(method, probe);
  }

  private *seekRings(): Plan<Outcome> {
    const { query } = this;
    const { network, numbering, start, goal } = query;
    const mayBeReached = (node: number): boolean =>
      goal.mayStopAt(node) && (node === start || (network.isOpen(node) && !this.enclosed?.has(node)));
    const floors = this.links.floorsFrom(numbering.zOf(start));
    for (const ring of ringsAround(query, floors, this.bounds, mayBeReached)) {
      yield CHORE;
      if (ring === CHORE) continue;
      const outcome = yield* this.seek(new WorldDestination(query.worldMover, numbering, ring));
      if (outcome !== 'cut-off') return outcome;
    }
    return 'cut-off';
  }

  private *run(method: Method<WorldNetwork>, probe: WorldProbe | undefined): Plan<Outcome> {
    const { query, frontier } = this;
    (this.method = method).open(frontier);
    if (query.wantsClosest) this.approach = approachOf(query, method);
    for (;;) {
      yield this.approach ?? method;
      if (frontier.peek() === NONE) return frontier.goal === NONE ? 'ran-out' : 'answered';
      const isShutIn = probe !== undefined && (yield* this.isShutIn(probe));
      if (!isShutIn && query.numbering.count <= query.mostPages) continue;
      frontier.abandon();
      this.isSpent = !isShutIn;
      return isShutIn ? 'cut-off' : 'answered';
    }
  }

  /** Looks back from the destination, and says whether nothing outside leads to it. */
  private *isShutIn(probe: WorldProbe): Chores<boolean> {
    for (const due = probe.nextLook(); probe.seen < due; yield CHORE) {
      const cells = probe.grow();
      if (cells === undefined) continue;
      const { enclosed } = this;
      let added = 0;
      if (enclosed === undefined) this.enclosed = cells;
      else {
        for (const cell of cells) {
          enclosed.add(cell);
          if (endsChore(++added)) yield CHORE;
        }
      }
      return true;
    }
    return false;
  }

  /** Why the goal cannot be reached, if that shows without a search. */
  private *diagnose(): Chores<GridReason | undefined> {
    const { goal, network } = this.query;
    if (goal.targets.length === 0) return goal.test ? undefined : 'no-goal';
    if (goal.area > WIDEST_PROBE) return undefined;
    const { ends } = goal;
    let isTight = false;
    for (let i = 0; i < ends.length; i++) {
      if (network.isOpen(ends[i])) return undefined;
      const { x, y, z } = network.placeOf(ends[i]);
      const { table } = network;
      isTight ||= table.costAt(x, y, z) === Infinity && table.reader.cellCost(x, y, z) < Infinity;
      if (endsChore(i + 1)) yield CHORE;
    }
    return isTight ? 'mover-too-big' : 'goal-blocked';
  }
}
