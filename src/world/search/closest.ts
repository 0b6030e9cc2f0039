import { NONE } from '../../core/frontier.js';
import { NO_HEADING, Steps } from '../../core/network.js';
import type { WorldPoint } from '../map/point.js';
import { lengthOf } from '../tables/link-index.js';
import type { WorldQuery } from './query.js';

/** One floor counts for more than any distance across one. */
const FLOOR = 2 ** 32;

/** The most steps that are added to the path of a search which is stopped early. */
const MOST_STEPS = 256;

/** How far a cell is from the nearest of the query's goals: by floors first, and then over open ground. */
export function distanceToGoal({ goal, mover }: WorldQuery, { x, y, z }: WorldPoint): number {
  let least = Infinity;
  for (const target of goal.targets) {
    const across = lengthOf(mover.metric, Math.abs(x - target.x), Math.abs(y - target.y));
    least = Math.min(least, across + FLOOR * Math.abs(z - target.z));
  }
  return least;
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
