import { checkBudget, checkOptions } from '../../core/check.js';
import { Frontier, NONE } from '../../core/frontier.js';
import { complete, type Effort } from '../../core/job.js';
import { networkOf, type NetworkFinder } from '../../fields/arguments.js';
import { seededRandom } from '../../random/index.js';
import { GoalDistances } from './goal-distances.js';
import { GroupState } from './group-state.js';
import { LacamSearch } from './lacam.js';
import { checkDistinct, readTrips, refuseLargeBody, type Trip } from './trips.js';

/** What measuring the distance of a node costs, in expansions. */
const PER_NODE = 6;

/** Options of {@link planTogether}. */
export interface TogetherOptions<Place> {
  /** Places that nobody may enter, as if they were walls. */
  readonly blockers?: Iterable<Place>;
  /**
   * Stop as `'exhausted'` after this many tries at a turn for everyone. A plan needs at least as many tries as it
   * has turns. The default is 5 million divided by the number of agents, but from 5,000 to 200,000.
   */
  readonly maxExpansions?: number;
  /** Settles ties. Another seed gives another plan. The default is 0. */
  readonly seed?: number;
}

/** What {@link planTogether} gives. */
export type TogetherResult<Place> = {
  /** `paths[agent][turn]`, from the starts at turn 0. All are equally long. There are none without a plan. */
  readonly paths: Place[][];
  /** The turns until everyone has arrived (the makespan); Infinity without a plan. */
  readonly turns: number;
  /** The sum over the agents of the turns until each has arrived for good; Infinity without a plan. */
  readonly cost: number;
  /** How many tries at a turn it took. */
  readonly expanded: number;
} & (
  | { readonly status: 'found' }
  /** The agent with this index could not reach its goal even alone. */
  | { readonly status: 'unreachable'; readonly reason: 'goal-blocked' | 'no-route'; readonly agent: number }
  /** Each could alone, but it is certain that they cannot get past each other. */
  | { readonly status: 'unreachable'; readonly reason: 'deadlock' }
  | { readonly status: 'exhausted'; readonly reason: 'budget' }
);

/**
 * Finds paths for agents that move at the same time, a step or a wait each turn. No two share a place, swap places
 * or cross diagonally. Within its budget it finds a plan whenever there is one, though not always the shortest.
 *
 * - Terrain costs steer each agent, but every step takes one turn. `turnCost` is ignored, and alternating diagonals
 *   all count as first ones.
 * - It refuses a finder with a `size` larger than one cell, and two agents with the same start or the same goal.
 * - Each different goal takes up to 4 bytes for each place of the map, or 8 where costs range widely. It refuses
 *   more than 2²⁹ goals times places.
 *
 * The method is LaCAM over PIBT (Okumura, 2023). In PIBT, agents choose their steps in order of priority. One that
 * is in the way must choose next, which pushes it aside. LaCAM searches over everyone's positions, and forces other
 * moves wherever PIBT goes round in circles.
 */
export function planTogether<Place>(
  finder: NetworkFinder<Place>,
  agents: readonly Trip<NoInfer<Place>>[],
  options: TogetherOptions<NoInfer<Place>> = {},
): TogetherResult<Place> {
  return complete(planningTogether(finder, agents, options));
}

/**
 * {@link planTogether} in steps. The map must not change meanwhile.
 * @param leastRing See `PibtStep`.
 */
export function* planningTogether<Place>(
  finder: NetworkFinder<Place>,
  agents: readonly Trip<Place>[],
  options: TogetherOptions<Place>,
  leastRing?: number,
): Effort<TogetherResult<Place>> {
  const map = networkOf(finder);
  checkOptions('The plan', options, ['blockers', 'maxExpansions', 'seed']);
  refuseLargeBody(map, 'planTogether');
  const { starts, goals } = readTrips(map, agents);
  checkDistinct(map, goals, 'goal');
  const { blockers = [], seed = 0, maxExpansions = defaultBudget(agents.length) } = options;
  const budget = checkBudget('maxExpansions', maxExpansions);
  const random = seededRandom(seed);
  const network = map.without(blockers, 'blockers');

  const noPlan = { paths: [], turns: Infinity, cost: Infinity, expanded: 0 };
  const walledIn = goals.findIndex((goal, agent) => goal !== starts[agent] && !network.isOpen(goal));
  if (walledIn >= 0) return { status: 'unreachable', reason: 'goal-blocked', agent: walledIn, ...noPlan };
  const frontier = new Frontier();
  const distances = Array.from(goals, (goal) => new GoalDistances(network, [goal], frontier));
  for (const [agent, start] of starts.entries()) {
    if (distances[agent].from(start) === Infinity)
      return { status: 'unreachable', reason: 'no-route', agent, ...noPlan };
    yield PER_NODE * distances[agent].measured;
  }

  const group = new GroupState(network, goals, distances, new Int32Array(network.nodeCount).fill(NONE));
  const search = new LacamSearch(group, starts, random, leastRing);
  const plan = yield* search.run(budget);
  const { expanded } = search;
  if (plan === 'budget') return { status: 'exhausted', reason: plan, ...noPlan, expanded };
  if (plan === 'deadlock') return { status: 'unreachable', reason: plan, ...noPlan, expanded };
  return {
    status: 'found',
    paths: agents.map((_, agent) => plan.map((nodes) => network.placeOf(nodes[agent]))),
    turns: plan.length - 1,
    cost: goals.reduce(
      (sum, goal, agent) => sum + plan.findLastIndex((nodes) => nodes[agent] !== goal) + 1,
      0,
    ),
    expanded,
  };
}

/** A try takes time and memory in proportion to the number of agents. */
function defaultBudget(agentCount: number): number {
  return Math.min(200_000, Math.max(5000, Math.floor(5e6 / agentCount)));
}
