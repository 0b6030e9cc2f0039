import { NONE, TOLERANCE, type Frontier } from '../../core/frontier.js';
import type { Expander } from '../../core/search.js';
import type { Mover } from '../mover.js';
import type { CellQuery } from './query.js';

/** The length of the way over open ground from a cell to the nearest of the query's goals. */
export function distanceToGoal({ mover, goal }: CellQuery, cell: number): number {
  let least = Infinity;
  for (const target of goal.targets) least = Math.min(least, mover.metric.between(cell, target));
  return least;
}

/**
 * The cells at which a query that cannot reach its goal is to end: all that are as near to it as the nearest which
 * `mayBeReached`. What is known to be out of reach depends on earlier queries, and that must not steer a search.
 * @param atLeast No cell that is nearer than this can be reached.
 */
export function closestCells(
  query: CellQuery,
  mayBeReached: (cell: number) => boolean,
  atLeast: number,
): number[] {
  const { mover, goal, start, network } = query;
  const fromStart = distanceToGoal(query, start);
  const distances = new Map<number, number>();
  let least = fromStart;
  for (const target of goal.targets) {
    scanAround(mover, target, least, (cell, distance) => {
      if (!network.isOpen(cell) || !goal.mayStopAt(cell) || distance < atLeast * TOLERANCE) return least;
      distances.set(cell, Math.min(distance, distances.get(cell) ?? Infinity));
      return (least = distance < least && mayBeReached(cell) ? distance : least);
    });
  }
  if (fromStart * TOLERANCE <= least) return [start];
  const isTied = (distance: number): boolean =>
    distance * TOLERANCE <= least && least * TOLERANCE <= distance;
  return [...distances.keys()].filter((cell) => isTied(distances.get(cell) as number)).sort((a, b) => a - b);
}

/** Visits the open cells within a radius, line by line from the centre outwards. Each visit gives the radius anew. */
function scanAround(
  { lattice, metric, table }: Mover,
  centre: number,
  radius: number,
  visit: (cell: number, distance: number) => number,
): void {
  const { spanX, spanY, wrapsX, wrapsY, staggersX, staggersY } = lattice;
  const { open } = table.ground;
  const [centreX, centreY] = [lattice.xOf(centre), lattice.yOf(centre)];
  const isStaggered = staggersX | staggersY;
  for (let gapY = 0; gapY <= (wrapsY ? spanY / 2 : spanY); gapY++) {
    metric.measureGap(0, gapY);
    if (metric.distance * TOLERANCE > radius) return;
    for (let quarter = 0; quarter < (gapY > 0 ? 4 : 2); quarter++) {
      const way = quarter & 1 ? -1 : 1;
      let y = quarter & 2 ? centreY - gapY : centreY + gapY;
      if (wrapsY) y = (y + spanY) % spanY;
      if (y < 0 || y >= spanY) continue;
      const room = wrapsX ? spanX / 2 : way > 0 ? spanX - 1 - centreX : centreX;
      const farthest = Math.min(room, radius / metric.across + 1) | 0;
      for (let gapX = gapY & isStaggered; gapX <= farthest; gapX += 1 + isStaggered) {
        const x = centreX + Math.imul(way, gapX);
        const cell = lattice.cellAtPlace(wrapsX ? (x + spanX) % spanX : x, y);
        if (open[cell] === 0) continue;
        metric.measureGap(gapX, gapY);
        if (metric.distance * TOLERANCE > radius) break;
        radius = visit(cell, metric.distance);
      }
    }
  }
}

/** Runs a search, and keeps the node nearest to the goal so far: of equally near ones, the cheapest. */
export class ClosestApproach implements Expander {
  node = NONE;
  distance = Infinity;

  /** @param distanceFrom Infinity where the mover may not stop. */
  constructor(
    private readonly distanceFrom: (node: number) => number,
    private readonly search: Expander,
  ) {}

  expand(node: number, frontier: Frontier): boolean {
    const distance = this.distanceFrom(node);
    const isNearer = distance < this.distance * TOLERANCE;
    if (
      isNearer ||
      (distance * TOLERANCE <= this.distance && frontier.costOf(node) < frontier.costOf(this.node))
    ) {
      this.node = node;
      this.distance = distance;
    }
    return this.search.expand(node, frontier);
  }
}
