import { checkFlag, checkOptions } from '../core/check.js';
import { NONE } from '../core/frontier.js';
import { withHeadings } from '../core/headings.js';
import { Steps, type Network } from '../core/network.js';
import { readZones } from '../core/zones.js';
import {
  departureOf,
  MOVE_OPTIONS,
  anyNetworkOf,
  nodesOf,
  withBlockers,
  type Hindrances,
  type NetworkFinder,
  type Stance,
} from '../fields/arguments.js';
import type { Point } from '../geometry/point.js';
import { LineTester } from './line-tester.js';

export interface PathCostOptions<Place> extends Hindrances<Place>, Stance {}

export interface ValidityOptions<Place> {
  /** Places that block as walls would, such as other units. */
  readonly blockers?: Iterable<Place>;
  /** The path is waypoints from `smoothPath` or `cornersOf`, so a leg may also be a straight line. */
  readonly waypoints?: boolean;
  /** With `waypoints`: the radius that the path was smoothed for. */
  readonly radius?: number;
}

/** What a path costs on the map as it is now. It is Infinity if the path is empty, or a step is not legal. */
export function pathCost<Place>(
  finder: NetworkFinder<Place>,
  path: readonly NoInfer<Place>[],
  options: PathCostOptions<NoInfer<Place>> = {},
): number {
  checkOptions('The path', options, MOVE_OPTIONS);
  const network = withBlockers(anyNetworkOf(finder), options.blockers);
  const zones = readZones(network, options.zones);
  const nodes = hasLostNode(network, path) ? [] : nodesOf(network, path, 'path');
  const source = withHeadings(network, departureOf(network, nodes[0] ?? NONE, options, zones));
  if (nodes.length === 0 || (zones && nodes.slice(1, -1).some((node) => zones.stops.has(node))))
    return Infinity;
  const steps = new Steps();
  // Two cells may be joined by a step and by a link, which leave the mover with different headings.
  let costs = new Map([[source.first, 0]]);
  for (let index = 1; index < nodes.length && costs.size > 0; index++) {
    const onward = new Map<number, number>();
    for (const [state, cost] of costs) {
      source.stepsFrom(state, steps);
      for (let i = 0; i < steps.count; i++) {
        const next = steps.nodes[i];
        if (((next / source.statesPerPlace) | 0) !== nodes[index]) continue;
        onward.set(next, Math.min(cost + steps.costs[i], onward.get(next) ?? Infinity));
      }
    }
    costs = onward;
  }
  return Math.min(...costs.values());
}

/**
 * Whether the mover can still follow a path: each place must lead to the next by a step or a link. The first place
 * may be blocked, because a mover may step out.
 */
export function isPathValid<Place>(
  finder: NetworkFinder<Place>,
  path: readonly NoInfer<Place>[],
  options: ValidityOptions<NoInfer<Place>> = {},
): boolean {
  checkOptions('The path', options, ['blockers', 'waypoints', 'radius']);
  const { blockers, radius } = options;
  if (!checkFlag('waypoints', options.waypoints)) {
    if (radius !== undefined)
      throw new TypeError('radius is only for straight legs: pass waypoints: true too');
    return pathCost(finder, path, { blockers }) < Infinity;
  }
  const onGrid = finder as unknown as NetworkFinder<Point>;
  const lines = new LineTester(
    onGrid,
    { radius, blockers: blockers as Iterable<Point> | undefined },
    'A path of waypoints',
  );
  const cells = lines.network.lattice.cellsOf(path as readonly unknown[] as Point[], 'path');
  return cells.length > 0 && cells.slice(1).every((to, i) => isLegValid(lines, cells[i], to));
}

/** A graph's nodes can be removed, which spoils a path. On a grid, a point off the map is a mistake. */
function hasLostNode<Place>(network: Network<Place>, path: readonly Place[]): boolean {
  return !network.hasCoordinates && Array.isArray(path) && path.some((place: Place) => !network.has(place));
}

/** A step, a link and a run of steps in one direction are the grid's own moves, and need no more room. */
function isLegValid(lines: LineTester, from: number, to: number): boolean {
  const { network } = lines;
  const steps = new Steps();
  network.stepsFrom(from, steps);
  if (from === to || steps.cheapestWith(to) !== NONE) return true;
  const headings = steps.headings.subarray(0, steps.count);
  return lines.shortestSpans(from, to).some((span) => {
    const isRun = network.lattice.tiling.moves.some(
      ([x, y], direction) =>
        x * span.y === y * span.x && x * span.x + y * span.y > 0 && headings.includes(direction),
    );
    return isRun ? lines.costOf(from, span, 0) < Infinity : lines.isClear(from, span);
  });
}
