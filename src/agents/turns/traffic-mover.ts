import { checkFunction, checkNotNegative, checkOptions, unexpected } from '../../core/check.js';
import { Frontier } from '../../core/frontier.js';
import type { Network } from '../../core/network.js';
import { networkOf, type NetworkFinder } from '../../fields/arguments.js';
import { FootTraffic } from './foot-traffic.js';
import { GoalDistances } from './goal-distances.js';
import { waiting, type Intent, type Turn, type TurnTaker } from './intent.js';
import { freeStepCost, leastOnward } from './steps.js';
import { showPlace } from './trips.js';
import { ONE_STEP, TurnContext } from './turn-context.js';

/** Options of a {@link TrafficMover}. */
export interface TrafficMoverOptions<Place> {
  /**
   * Guesses the cost from a place to the goal, as from a table that a level designer drew. It may be wrong either
   * way. Infinity keeps units out of the place.
   *
   * An estimate that ignores walls leads into dead ends, and fading traffic cannot outweigh a deep one. So the
   * mover raises the estimate wherever it proves too low, as learning real-time A* does, and always gets out. It
   * keeps what it has learnt for the last 64 goals. For a goal that moves, leave this option out.
   */
  readonly estimate?: (place: Place, goal: Place) => number;
}

/** What is known about the way to one goal. */
interface GoalMemory<Place> {
  /** The true distances, while the network stays as it was. */
  distances?: GoalDistances<Place>;
  /** By how much the caller's estimate has proved too low, by node. */
  readonly corrections: Map<number, number>;
}

/** Goals past this many are forgotten, the one unused longest first. */
const GOALS_KEPT = 64;

/**
 * Takes one step a turn, to the free neighbour with the least sum of traffic, cost of the step and distance to the
 * goal. Ties go to the first neighbour in the map's order, so nothing is random.
 *
 * By default the distance is the true cost round the walls, measured once for each goal and state of the map. The
 * mover sees edits to the map and its layers. If a rule of yours, such as `canStep`, changes its answers, make a
 * new mover.
 */
export class TrafficMover<Place> implements TurnTaker<Place> {
  private readonly estimate: TrafficMoverOptions<Place>['estimate'];
  private readonly frontier = new Frontier();
  private readonly memories = new Map<string, GoalMemory<Place>>();
  private revision = -1;

  constructor(
    readonly finder: NetworkFinder<Place>,
    readonly traffic: FootTraffic<NoInfer<Place>>,
    options: TrafficMoverOptions<NoInfer<Place>> = {},
  ) {
    networkOf(finder);
    if (!(traffic instanceof FootTraffic)) throw unexpected('traffic', traffic, 'a FootTraffic');
    checkOptions('The mover', options, ['estimate']);
    this.estimate = checkFunction('estimate', options.estimate);
  }

  /** What a unit at `from` should do to reach `goal`. Once the game has applied it, `record` it in the traffic. */
  decide<Target extends Place = Place>(
    from: Place,
    goal: Place,
    turn: Turn<Place, Target> = {},
  ): Intent<Place, Target> {
    const { network } = this.finder;
    network.nodeOf(goal, 'goal');
    const context = new TurnContext(network, from, goal, turn);
    if (context.arrival) return context.arrival;
    const distanceFrom = this.distancesFor(context, goal);
    const free = freeStepCost(network);
    let best: number | undefined;
    let least = Infinity;
    for (const { node, cost } of context.freeExits()) {
      // Everyone ends on the goal, so its traffic says nothing about the way there.
      const traffic = context.ends.includes(node) ? 0 : this.traffic.costAt(network.placeOf(node));
      const score = traffic + (cost || free) + distanceFrom(node);
      if (score < least) [best, least] = [node, score];
    }
    if (best !== undefined) return context.follow([best], ONE_STEP);
    return waiting(leastOnward(network, context.start, distanceFrom) < Infinity ? 'blocked' : 'unreachable');
  }

  private distancesFor(
    { network, start, ends }: TurnContext<Place, Place>,
    goal: Place,
  ): (node: number) => number {
    const { estimate } = this;
    if (ends.length === 0) return () => Infinity;
    const memory = this.memoryOf(network, ends);
    if (estimate === undefined) {
      const distances = (memory.distances ??= new GoalDistances(network, ends, this.frontier));
      return (node) => distances.from(node);
    }
    const guess = (node: number): number => {
      const place = network.placeOf(node);
      return checkNotNegative(() => `The estimate at ${showPlace(place)}`, estimate(place, goal));
    };
    const { corrections } = memory;
    const corrected = (node: number): number =>
      ends.includes(node) ? 0 : guess(node) + (corrections.get(node) ?? 0);
    // Traffic that fades can never outweigh a deep dead end, so the estimate itself is raised there, as in
    // learning real-time A* (Korf, 1990). It is worked out afresh at each visit, and so follows edits to the map.
    const correction = leastOnward(network, start, corrected) - guess(start);
    if (correction > 0 && correction < Infinity) corrections.set(start, correction);
    else corrections.delete(start);
    return corrected;
  }

  private memoryOf(network: Network<Place>, ends: readonly number[]): GoalMemory<Place> {
    const { memories } = this;
    const revision = network.refresh();
    if (revision !== this.revision) for (const stale of memories.values()) stale.distances = undefined;
    this.revision = revision;
    const key = ends.join();
    const known = memories.get(key) ?? { corrections: new Map<number, number>() };
    memories.delete(key);
    memories.set(key, known);
    const [oldest] = memories.keys();
    if (memories.size > GOALS_KEPT) memories.delete(oldest);
    return known;
  }
}
