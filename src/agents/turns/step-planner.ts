import { checkOptions } from '../../core/check.js';
import { Frontier, NONE } from '../../core/frontier.js';
import type { Network } from '../../core/network.js';
import { listOf, networkOf, type NetworkFinder } from '../../fields/arguments.js';
import { seededRandom, type Random } from '../../random/index.js';
import { approachesTo, GoalDistances } from './goal-distances.js';
import { GroupState } from './group-state.js';
import { PibtStep } from './pibt.js';
import type { TogetherOptions } from './plan-together.js';
import { readTrips, refuseLargeBody, type Trip } from './trips.js';

/** How one agent's trip has gone. */
interface TripProgress {
  readonly goal: number;
  /** The turns under way, and a fraction: priorities must differ and keep their order. */
  readonly priority: number;
  /** The least distance to the goal so far, and the turns since. */
  readonly nearest: number;
  readonly stalled: number;
}

/** After this many turns without progress, an agent may lose its priority: by one chance in as many, each turn. */
const PATIENCE = 12;

/**
 * Gives everyone's next step, for goals that keep changing or are shared. It runs one turn of PIBT, with the rules
 * and limits of {@link planTogether}, except that agents may share a goal. It reshuffles agents that stall.
 *
 * Keep it between turns: it remembers distances, and who has been under way longest. It sees edits to the map and
 * its layers. If a rule of yours, such as `canStep`, changes its answers, make a new planner.
 */
export class StepPlanner<Place> {
  private readonly random: Random;
  private readonly frontier = new Frontier();
  /** The map with the latest blockers, and the revision and the blockers that it stands for. */
  private view: Network<Place> | undefined = undefined;
  private viewKey = '';
  /** By the nodes that they lead to, and those they lead round. */
  private distances = new Map<string, GoalDistances<Place>>();
  /** By the node that an agent was sent to. So agents may come, go and change order. */
  private progress = new Map<number, TripProgress | undefined>();
  private occupants = new Int32Array(0);
  private claims = new Int32Array(0);

  constructor(
    readonly finder: NetworkFinder<Place>,
    options: Pick<TogetherOptions<Place>, 'seed'> = {},
  ) {
    refuseLargeBody(networkOf(finder), 'a StepPlanner');
    checkOptions('The planner', options, ['seed']);
    this.random = seededRandom(options.seed ?? 0);
  }

  /** Where each agent stands after this turn. They surround a goal that is blocked, and queue for one that is taken. */
  next(agents: readonly Trip<Place>[], options: Pick<TogetherOptions<Place>, 'blockers'> = {}): Place[] {
    checkOptions('The step', options, ['blockers']);
    const map = this.finder.network;
    const { starts, goals } = readTrips(map, agents);
    const view = this.viewOf(map, listOf(options.blockers ?? [], 'blockers'));
    if (this.occupants.length < view.nodeCount) {
      this.occupants = new Int32Array(view.nodeCount).fill(NONE);
      this.claims = this.occupants.slice();
    }
    const group = new GroupState(view, goals, this.distancesFor(view, starts, goals), this.occupants);
    group.enter(starts);
    try {
      const held = new Set(goals.filter((_, agent) => group.hasArrived(agent)));
      const remaining = group.distances.map((distances, agent) => distances.from(starts[agent]));
      const progress = remaining.map((distance, agent) =>
        held.has(goals[agent]) || distance === Infinity
          ? undefined
          : this.progressOf(starts[agent], goals[agent], distance),
      );
      const order = orderOf(
        progress.map((trip) => trip?.priority ?? 0),
        remaining,
        goals,
      );
      const next = new PibtStep(group, this.claims, this.random).choose(order) ?? starts;
      this.progress = new Map(progress.map((trip, agent) => [next[agent], trip]));
      return Array.from(next, (node) => map.placeOf(node));
    } finally {
      group.leave();
    }
  }

  /** A few agents can go round in circles under one order of priority, so those who stall begin anew. */
  private progressOf(node: number, goal: number, distance: number): TripProgress {
    const before = this.progress.get(node);
    if (before === undefined || (before.stalled >= PATIENCE && this.random() * PATIENCE < 1)) {
      const priority = 2 - 1 / (1 + distance * (1 + this.random() / 100));
      return { goal, priority, nearest: distance, stalled: 0 };
    }
    const priority = before.priority + 1;
    if (goal !== before.goal || distance < before.nearest)
      return { goal, priority, nearest: distance, stalled: 0 };
    return { ...before, priority, stalled: before.stalled + 1 };
  }

  private viewOf(map: Network<Place>, blockers: readonly Place[]): Network<Place> {
    const key = `${map.refresh()} ${map.covering(blockers, 'blockers').join()}`;
    if (this.view !== undefined && key === this.viewKey) return this.view;
    this.viewKey = key;
    this.distances.clear();
    return (this.view = map.without(blockers, 'blockers'));
  }

  /** What each agent steers by. Only these are kept for the next turn. */
  private distancesFor(view: Network<Place>, starts: Int32Array, goals: Int32Array): GoalDistances<Place>[] {
    const before = this.distances;
    const kept = (this.distances = new Map<string, GoalDistances<Place>>());
    const distancesTo = (ends: number[], round: number[] = []): GoalDistances<Place> => {
      const key = `${ends.join()} ${round.join()}`;
      const places = round.map((node) => view.placeOf(node));
      const distances =
        kept.get(key) ??
        before.get(key) ??
        new GoalDistances(round.length > 0 ? view.without(places, 'agents') : view, ends, this.frontier);
      kept.set(key, distances);
      return distances;
    };
    const goalAt = new Map(Array.from(starts, (start, agent) => [start, goals[agent]]));
    return Array.from(goals, (goal, agent) => {
      const ends = approachesTo(view, [goal]);
      const taken = ends.filter((end) => goalAt.get(end) === goal);
      const free = ends.filter((end) => !taken.includes(end));
      if (taken.length === 0 || free.length === 0 || taken.includes(starts[agent])) return distancesTo(ends);
      // A blocked goal has several sides. Latecomers go round to a free one, if they can.
      const round = distancesTo(free, taken);
      return round.from(starts[agent]) < Infinity ? round : distancesTo(ends);
    });
  }
}

/**
 * The agents, from the highest priority. Those with one goal share out their ranks nearest first, so that
 * they queue and come to rest, where they would otherwise push each other off it for good.
 */
function orderOf(priorities: readonly number[], remaining: readonly number[], goals: Int32Array): Int32Array {
  const farthestFirst = Int32Array.from(priorities.keys()).sort((a, b) => remaining[b] - remaining[a] || 0);
  const queues = new Map<number, number[]>();
  for (const agent of farthestFirst) {
    const queue = queues.get(goals[agent]) ?? [];
    queue.push(agent);
    queues.set(goals[agent], queue);
  }
  return farthestFirst
    .sort((a, b) => priorities[b] - priorities[a])
    .map((agent) => queues.get(goals[agent])?.pop() ?? agent);
}
