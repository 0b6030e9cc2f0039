import { checkInteger, checkNumber, checkOptions, unexpected } from '../core/check.js';
import { TOLERANCE } from '../core/frontier.js';
import { withHeadings } from '../core/headings.js';
import type { PathResult } from '../core/result.js';
import { copyZones, readZones } from '../core/zones.js';
import {
  departureOf,
  goalsOf,
  listOf,
  MOVE_OPTIONS,
  networkOf,
  nodesOf,
  type Hindrances,
  type NetworkFinder,
  type Stance,
} from '../fields/arguments.js';
import { withFrontier } from '../fields/scratch.js';
import { DetourSearch } from './detour-search.js';
import { TakenGround } from './taken-ground.js';

export interface RouteOptions<Place> extends Hindrances<Place>, Stance {
  /** No route costs more than this times the cheapest. The default is 2. */
  readonly maxStretch?: number;
  /**
   * How much of a route's cost may be spent along the routes found before it, from 0 to below 1. The default is
   * 0.5. Raise it if all routes must share a long stretch.
   */
  readonly maxOverlap?: number;
  /**
   * Ground this many steps from a route, or nearer, counts as along it. The default on a grid is a tenth of the
   * cheapest route's steps, and at least 1. On a graph it is 0, so that only the same edges count.
   */
  readonly spacing?: number;
}

/** One of several ways to a goal. */
export interface Route<Place> {
  /** Every place from the start to the goal, both included. */
  readonly path: Place[];
  readonly cost: number;
  /** Which goal it leads to: its index in the list of goals, or 0 for a lone one. */
  readonly goalIndex: number;
}

/** A finder on a grid or a graph. */
type RouteFinder<Place> = NetworkFinder<Place> & {
  find(from: NoInfer<Place>, to: readonly NoInfer<Place>[], options?: object): PathResult<unknown>;
};

const MOST_ROUTES = 100;
const STEPS_PER_SPACING = 10;

/** Taken ground first costs this many times `maxStretch` extra, then a third of that and so on, down to the least. */
const FIRST_PENALTY = 8;
const EASING = 3;
const LEAST_PENALTY = 0.2;

/**
 * Finds up to `count` good routes that really differ, cheapest first. The first is the one that `find` gives. The
 * list is empty if no goal can be reached.
 *
 * Each new route keeps as far from the others as its cost allows. That takes a few searches of the whole area, and
 * may miss a route that only just meets the limits. On a graph, two edges between the same nodes count as one way.
 */
export function findRoutes<Place>(
  finder: RouteFinder<Place>,
  from: NoInfer<Place>,
  to: NoInfer<Place> | Iterable<NoInfer<Place>>,
  count: number,
  options: RouteOptions<NoInfer<Place>> = {},
): Route<Place>[] {
  const network = networkOf(finder);
  checkOptions('The routes', options, ['maxStretch', 'maxOverlap', 'spacing', ...MOVE_OPTIONS]);
  const { maxStretch = 2, maxOverlap = 0.5, spacing, heading, diagonalsTaken } = options;
  checkInteger('count', count, 1, MOST_ROUTES);
  checkNumber('maxStretch', maxStretch, 1);
  if (checkNumber('maxOverlap', maxOverlap, 0) >= 1)
    throw unexpected('maxOverlap', maxOverlap, 'less than 1');
  if (spacing !== undefined) checkInteger('spacing', spacing, 0);
  const blockers = listOf(options.blockers ?? [], 'blockers');
  const zones = options.zones === undefined ? undefined : copyZones(options.zones);
  const departure = departureOf(network, network.nodeOf(from, 'start'), options, readZones(network, zones));
  const goals = goalsOf(network, to, 'goal');
  const placesOf = (nodes: readonly number[]): Place[] => nodes.map((node) => network.placeOf(node));

  const stance = network.hasCoordinates && { heading, diagonalsTaken };
  const best = finder.find(from, placesOf(goals), { blockers, zones, ...stance });
  if (best.status !== 'found') return [];
  const routes = [{ nodes: nodesOf(network, best.path as Place[], 'path'), cost: best.cost }];
  if (count > 1 && best.path.length > 1) {
    const view = network.without(blockers, 'blockers');
    const usual = network.hasCoordinates
      ? Math.max(1, Math.floor(routes[0].nodes.length / STEPS_PER_SPACING))
      : 0;
    const taken = new TakenGround(view, spacing ?? usual);
    const limit = (best.cost * maxStretch) / TOLERANCE;
    withFrontier(finder, (frontier) => {
      const search = new DetourSearch(withHeadings(view, departure), goals, limit, taken, frontier);
      while (routes.length < count) {
        taken.add(routes[routes.length - 1].nodes);
        let penalty = FIRST_PENALTY * maxStretch;
        let detour = search.run(penalty);
        while (detour.cost > limit && (penalty /= EASING) >= LEAST_PENALTY) detour = search.run(penalty);
        if (detour.cost > limit || !detour.isNew || detour.shared * TOLERANCE > maxOverlap * detour.cost)
          break;
        routes.push(detour);
      }
    });
    view.release?.();
  }
  const [first, ...others] = routes;
  return [first, ...others.sort((a, b) => a.cost - b.cost)].map(({ nodes, cost }) => ({
    path: placesOf(nodes),
    cost,
    goalIndex: goals.indexOf(nodes[nodes.length - 1]),
  }));
}
