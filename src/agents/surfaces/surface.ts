import type { Link } from '../../cells/map/passages.js';
import type { Disc, Point } from '../../geometry/point.js';
import type { AgentPoint, Floors } from './floors.js';
import type { FoundPath, Route, RouteQuery, RouteSearch } from './route.js';
import type { Seam } from './seam.js';
import type { Vector } from './vector.js';
import type { WallSource } from './walls.js';

/** What agents read from a flow field on a grid. */
export interface Flow {
  next(cell: Point): Point | undefined;
  distanceAt(cell: Point): number;
}

/** Numbered places to stand, a short step apart, that reach into every passage. Knots and detours are planned on them. */
export interface Footholds {
  /** About the length of a step. */
  readonly grain: number;
  /** In radii: how far apart two must be for a body to stand on each. */
  readonly spacing: number;
  /** Whether they are mere samples of the ground, so that a point near one would do as well. */
  readonly areSamples?: boolean;
  /** What looking at one costs, in expansions. */
  readonly cost: number;
  /** The one that a body at this point can walk straight to; NONE if there is none. */
  at(point: Point): number;
  pointOf(foothold: number): Vector;
  stepsFrom(foothold: number): readonly number[];
  /** A measure that is greater at junctions and along the middle of passages. */
  roomAt(foothold: number): number;
  /** Whether a step slips between two corners. */
  isSqueeze?(from: number, to: number): boolean;
}

/** Whether a surface knows what is out of reach, has a search finding that out, or has had walls moved since. */
export type RegionState = 'exact' | 'labelling' | 'stale';

/**
 * A kind of map as one kind of mover walks on it, in continuous space. It is all that a crowd knows of a map.
 * Every answer must depend on the map, `past` and `regions` alone, or a restored run would go another way.
 */
export interface Surface {
  /** Rises with every edit, as of the latest `refresh`. */
  readonly revision: number;
  readonly walls: WallSource | undefined;
  /** The radius of an agent that is given none. */
  readonly usualRadius: number;
  /** Where its cells lie, if it has any. */
  readonly tiles?: { centreOf(cell: AgentPoint): AgentPoint; cellAt(point: AgentPoint): AgentPoint };
  /** Set if it wraps. Points may then lie beyond its edges, on a copy of the map. */
  readonly seam?: Seam;
  /** Set if it has floors above each other. Its points then have a `groundY`. */
  readonly floors?: Floors | undefined;
  readonly links?: readonly Link[];
  /** Whether `search` heeds the query's `avoid`. If not, the crowd looks for a detour itself. */
  readonly takesBlockers: boolean;
  /** Plain data: the map before the edits since `forgetPast`, as far as `wayBackFrom` needs it. */
  past?: unknown;
  /** Set if it keeps regions. When a search that labels them has ended, the crowd makes them `'exact'`. */
  regions?: RegionState | undefined;

  /** Catches up with edits, on a surface that has any. */
  refresh?(): void;
  /** Called as a tick begins after edits. */
  noteEdits?(): void;
  /** Called once every body has been shown the latest edits. */
  forgetPast?(): void;
  /** Its own, if it has better ones than a lattice of samples. Their numbers depend on the point alone. */
  footholdsAround?(point: Point): Footholds;
  /** How far the body's centre keeps from `walls`. Above 0, so that it is never in doubt which side it is on. */
  clearanceOf(body: Disc): number;
  /**
   * Begins a search of the map as it is now. Neither later edits nor the finder's history may change it. It may give
   * up early unless it is for the closest approach or has discs to avoid.
   */
  search(query: RouteQuery): RouteSearch;
  /** The route along a path that was found for a query, from where the body is now. The map may have changed. */
  routeAlong(body: Disc, query: RouteQuery, path: FoundPath): Route;
  /** Rewrites a route as the next stretch of the way down a flow field, on a surface that has them. */
  followField?(body: Disc, field: Flow, route: Route): void;
  /** Where a flow field leads from a point; undefined if nowhere. */
  endOfField?(point: Point, field: Flow): Point | undefined;
  /** The cost of the ground at a point, without cost layers. It is 1 off the surface, and by default. */
  terrainCostAt?(point: Point): number;
  contains(point: Point): boolean;
  /** Whether a straight line stays on the surface. */
  isClear(from: Point, to: Point): boolean;
  /** Whether the body can go straight to `to`, with room to spare and at no more cost than by `via`. */
  canSkip(body: Disc, via: Point, to: Point): boolean;
  /** The nearest point on the surface, or the nearest that may have a way from `from`. */
  snap(point: Point, from?: Point): Point | undefined;
  /** The way back for a point that is off the surface, if possible over ground that was open in the past. */
  wayBackFrom(point: Point): Point[];
}

/** The clearance, as a share of the radius, where the map has already made room for the body. */
export const SKIN = 1e-3;
