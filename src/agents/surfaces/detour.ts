import { NONE } from '../../core/frontier.js';
import { Heap } from '../../core/heap.js';
import type { Disc, Point } from '../../geometry/point.js';
import { distance } from '../../geometry/segment.js';
import { missesAll, type FoundPath, type RouteQuery, type RouteSearch } from './route.js';
import { footholdsOf } from './sampled-footholds.js';
import type { Footholds, Surface } from './surface.js';

/** A foothold takes about as long as this many expansions of a finder. */
const WEIGHT = 50;
/** It gives up after this many footholds, which are this many radii apart. */
const MOST_FOOTHOLDS = 10_000;
const GRAIN = 2;
/** The estimate is weighed by this, as the corners are cut afterwards anyway. */
const GREED = 1.5;

/** Leaves out the points of a path that a line can skip. */
export function pulled<Step extends Point>(
  path: readonly Step[],
  isFree: (from: Point, to: Point) => boolean,
): Step[] {
  const kept = path.slice(0, 1);
  for (let i = 1; i < path.length; i++)
    if (i === path.length - 1 || !isFree(kept[kept.length - 1], path[i + 1])) kept.push(path[i]);
  return kept;
}

/**
 * A* over footholds to a point from which the query's one goal is in sight, for a surface whose finder takes no
 * blockers. It reads the map as it goes, so it is void after an edit.
 */
export class Detour implements RouteSearch {
  expanded = 0;
  private readonly footholds: Footholds;
  private readonly heap = new Heap();
  private readonly reached = new Map<number, { cost: number; parent: number }>();
  /** The expansions that have been given, which may fall short of a whole foothold. */
  private credit = 0;
  private result: FoundPath | undefined = undefined;

  constructor(
    private readonly surface: Surface,
    body: Disc,
    private readonly query: RouteQuery,
  ) {
    this.footholds = footholdsOf(surface, body, GRAIN * body.radius);
    const start = this.footholds.at(query.from);
    if (start !== NONE) this.reach(start, NONE, 0);
  }

  step(expansions: number): FoundPath | undefined {
    const { heap, footholds, reached, query } = this;
    this.credit += expansions;
    while (this.result === undefined) {
      if (heap.size === 0 || this.expanded >= WEIGHT * MOST_FOOTHOLDS) return { places: [], isWhole: false };
      if (this.expanded + WEIGHT > this.credit) return undefined;
      this.expanded += WEIGHT;
      const foothold = heap.top;
      const point = footholds.pointOf(foothold);
      heap.pop();
      if (this.isFree(point, query.goals[0]))
        this.result = { places: this.pathFrom(foothold), isWhole: true };
      const cost = reached.get(foothold)?.cost ?? 0;
      for (const next of footholds.stepsFrom(foothold)) {
        const there = footholds.pointOf(next);
        // The first step may have to lead out of a disc.
        if (!reached.has(next) && missesAll(cost === 0 ? there : point, there, query.avoid))
          this.reach(next, foothold, cost + distance(point, there));
      }
    }
    return this.result;
  }

  cancel(): void {
    this.reached.clear();
  }

  private reach(foothold: number, parent: number, cost: number): void {
    const left = distance(this.footholds.pointOf(foothold), this.query.goals[0]);
    this.reached.set(foothold, { cost, parent });
    this.heap.push(foothold, cost + GREED * left, left);
  }

  private isFree(from: Point, to: Point): boolean {
    return missesAll(from, to, this.query.avoid) && this.surface.isClear(from, to);
  }

  private pathFrom(end: number): Point[] {
    const path = [this.query.goals[0]];
    for (let at = end; at !== NONE; at = this.reached.get(at)?.parent ?? NONE)
      path.push(this.footholds.pointOf(at));
    return pulled([this.query.from, ...path.reverse()], (from, to) => this.isFree(from, to));
  }
}
