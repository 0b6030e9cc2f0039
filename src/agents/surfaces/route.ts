import type { Link } from '../../cells/map/passages.js';
import type { Mover } from '../../cells/mover.js';
import type { PathResult } from '../../core/result.js';
import type { Search } from '../../core/search.js';
import type { Disc, Point } from '../../geometry/point.js';
import { distanceToSegment, lengthOf } from '../../geometry/segment.js';
import { onFloorOf, type PlanPoint } from './floors.js';
import { Lane } from './lane.js';
import { distanceOver, type Seam } from './seam.js';
import { leastBy, Vector } from './vector.js';

/**
 * Why an agent does not get there: a wall or an agent that it may not push is on the goal, no way leads to it,
 * others have held the agent up for three seconds, or the target is gone (or your function gave none).
 */
export type BlockReason = 'goal-blocked' | 'no-route' | 'crowded' | 'no-target';

export class RoutePoint {
  /** The length of the route after this point. */
  rest = 0;
  declare groundY?: number | undefined;

  /** @param traversal How it is reached: by walking, by slipping between two corners, or by a link. */
  constructor(
    public x = 0,
    public y = 0,
    public traversal: 'walk' | 'squeeze' | 'jump' = 'walk',
    public link: Link | undefined = undefined,
  ) {}

  copy(): RoutePoint {
    return onFloorOf(this, new RoutePoint(this.x, this.y, this.traversal, this.link));
  }
}

/** The way from where a body stood, and how far along it the body is. */
export class Route {
  /** Whether it takes no account of walls. */
  isBlind = false;
  /** Whether it goes round standing agents, so that its corners may not be cut on sight. */
  isDetour = false;
  /** The way left at which it must be planned anew: its end is another agent's. */
  goodUntil = -Infinity;

  /** Of the next point, and of the last that is reached by a link. */
  index = 0;
  lastJump = -1;
  /** To the next point, and along the route to its last. */
  gap = 0;
  left = 0;
  /** How far short of the last point to stop. Below 0, it passes that point at speed. */
  short = 0;
  /** The way to the next point, if that is a squeeze. */
  lane: Lane | undefined = undefined;

  /**
   * @param points At least one. The start is left out.
   * @param beyond The distance from the last point to the goal.
   * @param reason Why it ends short of the goal. With none, a route that ends short is the first part of a longer one.
   */
  constructor(
    readonly points: RoutePoint[] = [new RoutePoint()],
    public beyond = 0,
    public reason: BlockReason | undefined = undefined,
  ) {
    this.rewind();
  }

  get next(): RoutePoint {
    return this.points[this.index];
  }

  get end(): RoutePoint {
    return this.points[this.points.length - 1];
  }

  get isOnLastLeg(): boolean {
    return this.index === this.points.length - 1;
  }

  /** Goes back to the first point, and measures the points anew. */
  rewind(): void {
    const { points } = this;
    this.index = this.end.rest = 0;
    this.lastJump = -1;
    this.lane = undefined;
    for (let i = points.length - 1; i > 0; i--) {
      const dx = points[i].x - points[i - 1].x;
      const dy = points[i].y - points[i - 1].y;
      const isJump = points[i].traversal === 'jump';
      if (isJump && this.lastJump < 0) this.lastJump = i;
      points[i - 1].rest = points[i].rest + (isJump ? 0 : Math.sqrt(dx * dx + dy * dy));
    }
  }

  /** Moves it whole, as its body crosses a seam. */
  shift({ x, y }: Point): void {
    const { lane } = this;
    for (const point of this.points) {
      point.x += x;
      point.y += y;
    }
    if (lane) this.lane = new Lane(new Vector(lane.from.x + x, lane.from.y + y), this.next, lane.halfWidth);
  }
}

/** What is searched for, as plain data. */
export interface RouteQuery {
  readonly from: Point;
  /** The path leads to the one that is cheapest to reach. */
  readonly goals: readonly Point[];
  /** Whether to give the closest approach if there is no way. */
  readonly closest: boolean;
  /** Discs that the body's centre must keep out of. */
  readonly avoid: readonly Disc[];
  /** How far from a goal the body may stop. */
  readonly within?: number;
}

/** What a search gives, as plain data. */
export interface FoundPath {
  /** In the surface's own terms, such as cells. Empty if there is no path. */
  readonly places: readonly Point[];
  /** Whether it reaches a goal. */
  readonly isWhole: boolean;
}

/** A search that runs in slices. How it is sliced changes neither its result nor its expansions. */
export interface RouteSearch {
  readonly expanded: number;
  step(expansions: number): FoundPath | undefined;
  cancel(): void;
}

/** An expansion of a search that jumps takes about as long as this many of one that goes cell by cell. */
const JUMP = 8;
/** The expansions of a search that stays nearby, where even jumps are short. */
const SHORT = 64;

export function weightOf({ algorithm, network }: Mover): number {
  return algorithm === 'auto' && !network.hasFunctions ? JUMP : 1;
}

/**
 * A finder's own search, which no edit may reach.
 * @param weight What each of its expansions counts as, after the first few.
 */
export function searchBy<Place, Result extends PathResult<Place>>(
  search: Search<Place, Result>,
  pointsOf: (path: Place[], result: Result) => Point[],
  weight = 1,
): RouteSearch {
  let credit = 0;
  return {
    get expanded() {
      return search.expanded + (weight - 1) * Math.max(0, search.expanded - SHORT);
    },
    step(expansions) {
      credit += expansions;
      const allowed = Math.min(credit, SHORT + Math.floor(Math.max(0, credit - SHORT) / weight));
      const result = search.step(allowed - search.expanded);
      return result && { places: pointsOf(result.path, result), isWhole: result.status === 'found' };
    },
    cancel: () => search.cancel(),
  };
}

/** A search that has nothing to do. */
export function foundAtOnce(places: readonly Point[]): RouteSearch {
  return { expanded: 0, step: () => ({ places, isWhole: places.length > 0 }), cancel: () => undefined };
}

/** A point that is reached by walking. */
export function routePointAt(point: Point): RoutePoint {
  return onFloorOf(point, new RoutePoint(point.x, point.y));
}

export function straightTo(goal: Point): Route {
  const route = new Route([routePointAt(goal)]);
  route.isBlind = true;
  return route;
}

export function nearestTo(point: PlanPoint, goals: readonly PlanPoint[], seam?: Seam): PlanPoint {
  const away = (goal: PlanPoint): number =>
    lengthOf(distanceOver(seam, point, goal), (point.groundY ?? 0) - (goal.groundY ?? point.groundY ?? 0));
  return leastBy(goals, away) ?? goals[0];
}

export function missesAll(from: Point, to: Point, discs: readonly Disc[]): boolean {
  return discs.every((disc) => distanceToSegment(disc, from, to) >= disc.radius);
}
