import Flatbush from 'flatbush';
import type { Disc, Point } from '../../geometry/point.js';
import { boxAround, type Polygon } from '../../geometry/polygon.js';
import { closestOnSegment, distance, distanceToSegment, type Segment } from '../../geometry/segment.js';
import type { Edge } from '../../graph/edge.js';
import type { GraphFinder } from '../../graph/finder.js';
import { OpenSurface } from './open-surface.js';
import {
  foundAtOnce,
  missesAll,
  nearestTo,
  Route,
  RoutePoint,
  searchBy,
  type FoundPath,
  type RouteQuery,
  type RouteSearch,
} from './route.js';
import type { Surface } from './surface.js';
import { leastBy } from './vector.js';
import type { WallSource } from './walls.js';

/** A body may cut a corner by this many radii: nothing is known of the ground beside an edge. */
const CORNER = 3;
/** The way onto the graph is sought among this many edges. */
const CANDIDATES = 16;

/** An edge, or a node alone, on the ground. */
interface Road extends Segment {
  readonly start: unknown;
  readonly end: unknown;
  readonly edge?: Edge<unknown>;
}

/** The graph at one revision. */
interface Roads {
  readonly positions: Map<unknown, Point>;
  readonly list: Road[];
  readonly index: Flatbush | undefined;
}

/** A graph of waypoints on the endless plane. Routes join it at the nearest edge, and leave it at that of the goal. */
export class GraphSurface implements Surface {
  revision = -1;
  readonly usualRadius = 0.5;
  readonly takesBlockers = true;
  readonly walls: WallSource | undefined;
  private readonly plane: OpenSurface;
  private roads: Roads = { positions: new Map(), list: [], index: undefined };

  constructor(
    private readonly finder: GraphFinder<unknown>,
    walls: readonly (Segment | Polygon)[] | undefined,
  ) {
    this.plane = new OpenSurface(walls);
    this.walls = this.plane.walls;
    this.refresh();
  }

  refresh(): void {
    const { graph } = this.finder;
    if (this.revision === graph.revision) return;
    const positions = new Map<unknown, Point>();
    for (const key of graph.nodes()) {
      const position = graph.positionOf(key);
      if (position === undefined)
        throw new TypeError(
          `The graph's node ${String(key)} has no position, but agents need one for every node`,
        );
      positions.set(key, { x: position.x, y: position.y });
    }
    const road = (start: unknown, end: unknown, edge?: Edge<unknown>): Road => {
      return { start, end, edge, from: positions.get(start) as Point, to: positions.get(end) as Point };
    };
    const list = graph.edges().map((edge) => road(edge.from, edge.to, edge));
    for (const key of positions.keys()) list.push(road(key, key));
    const index = list.length > 0 ? new Flatbush(list.length) : undefined;
    for (const { from, to } of list) {
      const { minX, minY, maxX, maxY } = boxAround([from, to]);
      index?.add(minX, minY, maxX, maxY);
    }
    index?.finish();
    this.roads = { positions, list, index };
    this.revision = graph.revision;
  }

  clearanceOf(body: Disc): number {
    return body.radius;
  }

  search({ from, goals, closest, avoid }: RouteQuery): RouteSearch {
    const { positions } = this.roads;
    const first = this.roadAt(from);
    if (first === undefined) return foundAtOnce([]);
    const lasts = goals.map((goal) => this.roadAt(goal) as Road);
    const direct = goals.findIndex((goal, i) => lasts[i] === first && this.leads(first, from, goal, avoid));
    if (direct >= 0) return foundAtOnce([from, closestOnSegment(goals[direct], first.from, first.to)]);
    const start = this.endFor(first, from, true, avoid);
    const ends = lasts.map((road, i) => this.endFor(road, goals[i], false, avoid));
    const at = (key: unknown): Point => positions.get(key) as Point;
    const filter = (_: unknown, a: unknown, b: unknown): boolean => missesAll(at(a), at(b), avoid);
    const search = this.finder.begin(start, ends, { closest, ...(avoid.length > 0 && { filter }) });
    return searchBy(search.pin(), (keys) => {
      if (keys.length === 0) return [];
      // A path that runs along the first or the last edge passes the place where it is joined or left.
      const isAlong = (road: Road, a: unknown, b: unknown): boolean =>
        (a === road.start && b === road.end) || (a === road.end && b === road.start);
      const goal = ends.indexOf(keys.at(-1));
      const last = lasts[goal] as Road | undefined;
      const skipsLast = last !== undefined && isAlong(last, keys.at(-2), keys.at(-1));
      const inner = keys.slice(isAlong(first, keys[0], keys[1]) ? 1 : 0, skipsLast ? -1 : undefined).map(at);
      const exit = last ? [closestOnSegment(goals[goal], last.from, last.to)] : [];
      return [closestOnSegment(from, first.from, first.to), ...inner, ...exit];
    });
  }

  routeAlong(body: Disc, { goals }: RouteQuery, { places, isWhole }: FoundPath): Route {
    const path = places.length > 0 ? [...places] : [body];
    const goal = nearestTo(path[path.length - 1], goals);
    const arrives = isWhole && this.isClear(path[path.length - 1], goal);
    if (arrives) path.push(goal);
    while (path.length > 1 && this.canSkip(body, path[0], path[1])) path.shift();
    const points = path.filter((point, i) => i === 0 || distance(point, path[i - 1]) > 0);
    const route = new Route(points.map(({ x, y }) => new RoutePoint(x, y)));
    route.beyond = distance(route.end, goal);
    route.reason = arrives ? undefined : 'no-route';
    return route;
  }

  contains(): boolean {
    return true;
  }

  isClear(from: Point, to: Point): boolean {
    return this.plane.isClear(from, to);
  }

  canSkip(body: Disc, via: Point, to: Point): boolean {
    const isSlight =
      distanceToSegment(via, body, to) <= body.radius || distance(body, via) <= CORNER * body.radius;
    return isSlight && this.isClear(body, to);
  }

  snap(point: Point): Point {
    return point;
  }

  wayBackFrom(): Point[] {
    return [];
  }

  /** The nearest open edge or node that no wall hides. */
  private roadAt(point: Point): Road | undefined {
    const { list, index } = this.roads;
    if (index === undefined) return undefined;
    const away = ({ from, to }: Road): number => distanceToSegment(point, from, to);
    // The nearest boxes bound how far off the nearest edge can be.
    const reach = Math.max(...index.neighbors(point.x, point.y, CANDIDATES).map((i) => away(list[i])));
    const near = index.neighbors(point.x, point.y, Infinity, reach * (1 + 1e-9)).sort((a, b) => a - b);
    const open = near.map((i) => list[i]).filter(({ edge }) => edge === undefined || edge.cost < Infinity);
    const inSight = (road: Road): boolean => this.isClear(point, closestOnSegment(point, road.from, road.to));
    return leastBy(open.filter(inSight), away) ?? leastBy(open, away) ?? list[list.length - 1];
  }

  /** Whether a body may go along a road from beside one point to beside another. */
  private leads({ from, to, edge }: Road, a: Point, b: Point, avoid: readonly Disc[]): boolean {
    const [first, second] = [closestOnSegment(a, from, to), closestOnSegment(b, from, to)];
    const isForward = distance(from, first) <= distance(from, second);
    return (isForward || edge?.oneWay !== true) && missesAll(first, second, avoid);
  }

  /** The nearer of a road's nodes that a point on it can be left for, or reached from. */
  private endFor(road: Road, point: Point, isLeaving: boolean, avoid: readonly Disc[]): unknown {
    const away = (end: Point): number =>
      (isLeaving ? this.leads(road, point, end, avoid) : this.leads(road, end, point, avoid))
        ? distance(point, end)
        : Infinity;
    return away(road.from) < away(road.to) ? road.start : road.end;
  }
}
