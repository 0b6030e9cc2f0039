import type { Disc, Point } from '../../geometry/point.js';
import {
  between,
  closestOnSegment,
  cross,
  distance,
  lengthOf,
  segmentsCross,
  type Segment,
} from '../../geometry/segment.js';
import type { MeshLink } from '../../navmesh/links.js';
import type { NavMeshResult } from '../../navmesh/search/problem.js';
import { onFloorOf, type Floors, type PlanPoint } from './floors.js';
import { ReachableWalls, type MeshView } from './mesh-views.js';
import {
  foundAtOnce,
  nearestTo,
  Route,
  RoutePoint,
  routePointAt,
  searchBy,
  type FoundPath,
  type RouteQuery,
  type RouteSearch,
} from './route.js';
import { ownLink } from './same-link.js';
import { SKIN, type Surface } from './surface.js';
import { WallIndex } from './walls.js';

/** A shortest path touches its corners. A body rounds them by this share of its radius. */
const CORNER_GAP = 0.3;
/** A buried body looks for its way out at this many of the nearest walls. */
const MOST_EXITS = 64;

/** A place of a path, with the link by which it is reached. */
interface MeshWaypoint extends PlanPoint {
  readonly by?: MeshLink;
}

/** A navigation mesh, flat or in 3D. */
export class MeshSurface implements Surface {
  revision: number;
  /** The walls of a flat mesh before the latest edits. */
  past: readonly Segment[] = [];
  readonly takesBlockers = false;
  readonly usualRadius: number;
  readonly walls: WallIndex | ReachableWalls;
  readonly floors: Floors | undefined;
  private readonly mesh: MeshView['mesh'];

  constructor(private readonly view: MeshView) {
    const mesh = (this.mesh = view.mesh);
    this.floors = view.floors;
    this.walls =
      view.floors || view.finder.shunsAreas ? new ReachableWalls(view) : new WallIndex(() => mesh.walls);
    this.revision = mesh.revision;
    this.usualRadius = mesh.radius || 0.5;
    this.forgetPast();
  }

  get links(): readonly MeshLink[] {
    return this.mesh.links;
  }

  refresh(): void {
    if (this.revision !== this.mesh.revision && this.walls instanceof WallIndex) this.walls.clear();
    this.revision = this.mesh.revision;
  }

  forgetPast(): void {
    if (!this.floors) this.past = this.mesh.walls;
  }

  clearanceOf(body: Disc): number {
    return SKIN * body.radius;
  }

  search({ from, goals, closest }: RouteQuery): RouteSearch {
    // This also finishes cutting the latest obstacles, which the search would otherwise spread over its slices.
    const start = this.contains(from) ? from : this.snap(from);
    if (start === undefined) return foundAtOnce([]);
    const { finder, lift } = this.view;
    const search = finder.begin(
      lift(start),
      goals.map((goal) => lift(goal, start)),
      { closest },
    );
    return searchBy(search.pin(), (_, result) => this.waypointsOf(result));
  }

  routeAlong(body: Disc, { goals }: RouteQuery, { places, isWhole }: FoundPath): Route {
    const path: readonly MeshWaypoint[] = places.length > 0 ? places : [body];
    const end = path[path.length - 1];
    const points: RoutePoint[] = [];
    path.forEach((place, i) => {
      const [link, next] = [place.by && ownLink(this.links, place.by), path.at(i + 1)];
      if (link) points.push(Object.assign(routePointAt(place), { traversal: 'jump', link }));
      // A link is taken from a point that is walked to, and a route ends with one.
      if (next === undefined || next.by) points.push(routePointAt(place));
      else if (i > 0 && !link)
        points.push(this.round(points.at(-1) ?? path[0], place, next, CORNER_GAP * body.radius));
    });
    if (isWhole) return new Route(points);
    const goal: PlanPoint = nearestTo(end, goals);
    const beyond = lengthOf(distance(end, goal), (end.groundY ?? 0) - (goal.groundY ?? end.groundY ?? 0));
    return new Route(points, beyond, this.contains(goal) ? 'no-route' : 'goal-blocked');
  }

  terrainCostAt(point: Point): number {
    const cost = this.view.finder.costOf(this.mesh.areaAt(this.view.lift(point)));
    return cost < Infinity ? cost : 1;
  }

  contains(point: Point): boolean {
    return this.mesh.contains(this.view.lift(point));
  }

  isClear(from: PlanPoint, to: PlanPoint): boolean {
    const { lift } = this.view;
    return this.mesh.raycast(lift(from, to), lift(to, from)) === undefined;
  }

  canSkip(body: Disc, via: Point, to: Point): boolean {
    // The corner lies on the far side of the short cut from `via`.
    const shift =
      (Math.sign(cross(body, via, to)) * CORNER_GAP * body.radius) / 2 / (distance(body, to) || 1);
    const beside = onFloorOf(body, {
      x: body.x - shift * (to.y - body.y),
      y: body.y + shift * (to.x - body.x),
    });
    return this.isClear(beside, to) && this.isClear(body, to);
  }

  snap(point: Point, from?: Point): Point | undefined {
    const { lift, flatten } = this.view;
    const place = this.mesh.snap(
      lift(point, from),
      from && this.contains(from) ? { reachableFrom: lift(from) } : {},
    );
    return place && flatten(place);
  }

  wayBackFrom(point: Point): Point[] {
    const nearest = this.snap(point);
    if (nearest === undefined) return [];
    // The line stops just short, as its end may lie on an old wall.
    const isJoined = (end: Point): boolean =>
      !this.past.some(({ from, to }) => segmentsCross(point, between(point, end, 1 - 1e-6), from, to));
    if (isJoined(nearest)) return [nearest];
    const ends = this.mesh.walls.map(({ from, to }) => closestOnSegment(point, from, to));
    const end = ends
      .sort((a, b) => distance(point, a) - distance(point, b))
      .slice(0, MOST_EXITS)
      .find(isJoined);
    return [(end && this.snap(end)) ?? nearest];
  }

  private waypointsOf({ path, links }: NavMeshResult): MeshWaypoint[] {
    const { flatten, isTurn } = this.view;
    const all: MeshWaypoint[] = path.map(flatten);
    for (const { index, link } of links) all[index + 1] = { ...all[index + 1], by: link };
    const kept = all.slice(0, 1);
    for (let i = 1; i < all.length; i++) {
      if (
        i + 1 === all.length ||
        all[i].by ||
        all[i + 1].by ||
        isTurn(kept[kept.length - 1], all[i], all[i + 1])
      )
        kept.push(all[i]);
    }
    return kept;
  }

  /** Moves a corner of the path outwards, by as much of `gap` as there is room for. */
  private round(before: Point, corner: Point, after: Point, gap: number): RoutePoint {
    const [first, second] = [distance(before, corner) || 1, distance(corner, after)];
    const side = cross(before, corner, after) < 0 ? -1 : 1;
    const x = side * ((corner.y - before.y) / first + (after.y - corner.y) / second);
    const y = side * ((before.x - corner.x) / first + (corner.x - after.x) / second);
    const length = lengthOf(x, y) || 1;
    for (let shift = gap / length, tries = 0; tries < 5; shift /= 2, tries++) {
      const point = onFloorOf(corner, new RoutePoint(corner.x + shift * x, corner.y + shift * y));
      if (this.isClear(before, point) && this.isClear(point, after)) return point;
    }
    return routePointAt(corner);
  }
}
