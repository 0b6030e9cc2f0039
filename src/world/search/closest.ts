import { NONE, TOLERANCE } from '../../core/frontier.js';
import { NO_HEADING, Steps } from '../../core/network.js';
import { WorldCell, type WorldPoint } from '../map/point.js';
import { lengthOf } from '../tables/link-index.js';
import type { WorldQuery } from './query.js';

/** One floor counts for more than any distance across one. */
const FLOOR = 2 ** 32;

/** The most cells that one look round the goals takes in. */
const WIDEST_LOOK = 2 ** 19;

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

/**
 * The open cells round a goal that is out of reach, in rings of equal distance, nearest first. It ends early where they
 * lie too far out to look for.
 * @param floors Those that may be reached. It looks on the nearest of them.
 */
export function* ringsAround(
  query: WorldQuery,
  floors: readonly number[],
): Generator<WorldPoint[], undefined> {
  const { goal, mover, network, start } = query;
  const gaps = goal.targets.flatMap((target) =>
    floors.map((z) => ({ target, z, gap: Math.abs(z - target.z) })),
  );
  const leastGap = gaps.reduce((least, { gap }) => Math.min(least, gap), Infinity);
  const centres = gaps.filter(({ gap }) => gap === leastGap);
  const home = network.placeOf(start);
  // No way is shorter than its longer side, so a square holds all the cells that are within its radius.
  for (
    let seen = -1, radius = 1;
    centres.length * 4 * radius * radius <= WIDEST_LOOK;
    seen = radius, radius *= 2
  ) {
    const ring: { at: WorldPoint; distance: number }[] = [];
    for (const { target, z } of centres) {
      for (let y = target.y - radius; y <= target.y + radius; y++) {
        for (let x = target.x - radius; x <= target.x + radius; x++) {
          const distance = lengthOf(mover.metric, Math.abs(x - target.x), Math.abs(y - target.y));
          if (distance * TOLERANCE <= seen || distance * TOLERANCE > radius) continue;
          const isHome = x === home.x && y === home.y && z === home.z;
          if (isHome || network.table.costAt(x, y, z) < Infinity)
            ring.push({ at: new WorldCell(x, y, z), distance });
        }
      }
    }
    ring.sort((a, b) => a.distance - b.distance);
    for (let first = 0, end = 0; first < ring.length; first = end) {
      while (end < ring.length && ring[end].distance * TOLERANCE <= ring[first].distance) end++;
      yield ring.slice(first, end).map(({ at }) => at);
    }
  }
}
