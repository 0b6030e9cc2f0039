import { ClosestApproach } from '../../cells/search/closest-approach.js';
import { NONE } from '../../core/frontier.js';
import { NO_HEADING, Steps } from '../../core/network.js';
import type { Expander } from '../../core/search.js';
import type { WorldPoint } from '../map/point.js';
import { lengthOf } from '../tables/link-index.js';
import type { WorldQuery } from './query.js';

/** The most steps that are added to the path of a search which is stopped early. */
const MOST_STEPS = 256;

/** How many floors lie between this one and the nearest with a goal. */
function floorsToGoal({ goal }: WorldQuery, z: number): number {
  let least = Infinity;
  for (const target of goal.targets) least = Math.min(least, Math.abs(z - target.z));
  return least;
}

/** How far a cell is, seen from above, from the nearest of the goals that are fewest floors away. */
function distanceToGoal(query: WorldQuery, { x, y, z }: WorldPoint): number {
  const floors = floorsToGoal(query, z);
  let least = Infinity;
  for (const target of query.goal.targets) {
    if (Math.abs(z - target.z) > floors) continue;
    least = Math.min(least, lengthOf(query.mover.metric, Math.abs(x - target.x), Math.abs(y - target.y)));
  }
  return least;
}

/** Runs a search, and keeps its node that is closest to the goal: by floors first, and then over open ground. */
export function approachOf(query: WorldQuery, search: Expander): ClosestApproach {
  let fewest = Infinity;
  const approach: ClosestApproach = new ClosestApproach((state) => {
    const node = (state / query.mover.statesPerPlace) | 0;
    const place = query.network.placeOf(node);
    const floors = floorsToGoal(query, place.z);
    if (floors > fewest || !query.goal.mayStopAt(node)) return Infinity;
    if (floors < fewest) approach.distance = Infinity;
    fewest = floors;
    return distanceToGoal(query, place);
  }, search);
  return approach;
}

/**
 * The steps on from a cell for as long as each leads nearer to the goal. A search that jumps has passed over most cells,
 * so when it is stopped early, its closest node may lie well short of the wall in its way.
 */
export function stepsCloser(query: WorldQuery, from: number): { path: WorldPoint[]; cost: number } {
  const { network, goal } = query;
  const steps = new Steps();
  const path: WorldPoint[] = [];
  let cost = 0;
  for (let least = distanceToGoal(query, network.placeOf(from)); path.length < MOST_STEPS;) {
    let best = NONE;
    network.stepsFrom(from, steps);
    for (let i = 0; i < steps.count; i++) {
      const next = steps.nodes[i];
      const distance = distanceToGoal(query, network.placeOf(next));
      if (
        distance >= least ||
        steps.headings[i] === NO_HEADING ||
        !goal.mayStopAt(next) ||
        goal.includes(next)
      )
        continue;
      least = distance;
      best = i;
    }
    if (best === NONE) break;
    cost += steps.costs[best];
    path.push(network.placeOf((from = steps.nodes[best])));
  }
  return { path, cost };
}
