import type { Effort } from '../../core/job.js';
import { NO_HEADING, type Network, type Steps } from '../../core/network.js';
import type { Point } from '../../geometry/point.js';
import { distanceToSegment } from '../../geometry/segment.js';
import type { SurveyedFoothold } from '../model/knot-job.js';
import { routePointAt, type RoutePoint } from '../surfaces/route.js';
import { distanceOver, seenFrom, type Seam } from '../surfaces/seam.js';
import { SpacedPoints } from '../travel/places.js';

/** What each pass over the ground costs for a foothold, in expansions. */
const PER_FOOTHOLD = 12;
/** A move is dropped if it passes a spot by less than this share of the spacing, and can go by that spot instead. */
const GRAZING = 0.8;
/** A spot in the open has at least this many ways on. */
const OPEN = 4;

/** Where a move passes from the footholds of one spot to those of the next, and how long it is. */
interface Move {
  readonly from: number;
  readonly to: number;
  readonly length: number;
}

/**
 * Spots that are far enough apart for a body to stand on each, and the moves between them. Every foothold belongs to
 * its nearest spot, and two spots are joined where theirs touch, so the roadmap connects just as the ground does.
 */
export class Roadmap implements Network<number> {
  readonly spots: Point[] = [];
  readonly bucketWidth = 0;
  readonly headings = [];
  readonly turnCost = 0;
  isTwoWay = true;
  private readonly ground = new Map<number, SurveyedFoothold>();
  /** By foothold: its spot, and the next foothold towards that. */
  private readonly owners = new Map<number, { spot: number; parent: number | undefined }>();
  /** By spot, the moves out of it and the spots that have one into it. */
  private readonly moves: Map<number, Move>[] = [];
  private readonly entries: number[][] = [];
  /** By spot, its number of ways on. Those that leave the ground count too. */
  private widths: number[] = [];

  constructor(
    readonly seam: Seam | undefined,
    readonly spacing: number,
  ) {}

  /**
   * Call it once, before anything else.
   * @param places By foothold, a point that takes its place and is a spot, however near the next.
   */
  *build(footholds: readonly SurveyedFoothold[], places: ReadonlyMap<number, Point>): Effort {
    const { ground, owners, moves } = this;
    for (const foothold of footholds) ground.set(foothold.id, foothold);
    yield* this.pickSpots(places);
    for (const [from, { spot }] of owners) {
      for (const to of this.stepsOf(from)) if (!owners.has(to)) owners.set(to, { spot, parent: from });
      yield PER_FOOTHOLD;
    }
    for (const from of ground.keys()) {
      for (const to of this.stepsOf(from)) this.join(from, to);
      yield PER_FOOTHOLD;
    }
    const grazing: number[][] = [];
    for (const a of moves.keys()) {
      grazing.push(this.after(a).filter((b) => this.grazes(a, b)));
      yield 2 * PER_FOOTHOLD;
    }
    grazing.forEach((ends, a) => ends.forEach((b) => moves[a].delete(b)));
    this.widths = moves.map(({ size }) => size);
    for (const a of moves.keys()) {
      for (const b of moves[a].keys()) {
        this.entries[b].push(a);
        this.isTwoWay &&= moves[b].has(a);
      }
      yield PER_FOOTHOLD;
    }
    for (const [foothold, { spot }] of owners) {
      this.widths[spot] += this.footholdAt(foothold).steps.length - this.stepsOf(foothold).length;
      yield PER_FOOTHOLD;
    }
  }

  get nodeCount(): number {
    return this.spots.length;
  }

  spotOf(foothold: number): number | undefined {
    return this.owners.get(foothold)?.spot;
  }

  /** The spots that have a move to this one. */
  before(spot: number): readonly number[] {
    return this.entries[spot];
  }

  after(spot: number): number[] {
    return [...this.moves[spot].keys()];
  }

  areNextTo(a: number, b: number): boolean {
    return a === b || (this.moves[a].has(b) && this.moves[b].has(a));
  }

  /** Whether a spot lies in a passage, or beside a wall. */
  isNarrow(spot: number): boolean {
    return this.widths[spot] < OPEN;
  }

  /** Whether one who stands there could not simply step aside. */
  isCramped(spot: number | undefined): boolean {
    return spot !== undefined && [spot, ...this.after(spot)].some((at) => this.widths[at] < OPEN - 1);
  }

  /** The footholds of a move, the last being its spot; undefined if it is a single step that is walked. */
  bendsOf(a: number, b: number): RoutePoint[] | undefined {
    const { from, to } = this.moves[a].get(b) as Move;
    const points = this.pointsAlong(
      this.spots[a],
      [...this.toSpot(from).reverse().slice(1), ...this.toSpot(to)],
      this.toSpot(from).at(-1),
    );
    return points.length === 1 && points[0].traversal === 'walk' ? undefined : points;
  }

  /** The way for a body at a foothold to any spot. */
  wayFrom(body: Point, foothold: number, spot: number): RoutePoint[] {
    const parents = new Map([[foothold, foothold]]);
    let end = foothold;
    for (const from of parents.keys()) {
      end = from;
      if (this.spotOf(from) === spot) break;
      for (const to of this.stepsOf(from)) if (this.owners.has(to) && !parents.has(to)) parents.set(to, from);
    }
    const path = this.toSpot(end);
    while (path[0] !== foothold) path.unshift(parents.get(path[0]) as number);
    return this.pointsAlong(body, path, undefined);
  }

  stepsFrom(spot: number, out: Steps): void {
    out.count = 0;
    for (const next of this.moves[spot].keys()) out.add(next, 1, NO_HEADING);
  }

  stepsInto(spot: number, out: Steps): void {
    out.count = 0;
    for (const next of this.entries[spot]) out.add(next, 1, NO_HEADING);
  }

  // A spot is its own node, and none is ever blocked.
  refresh = (): number => 0;
  changedSince = (): number[] => [];
  has = (spot: number): boolean => spot < this.spots.length;
  isOpen = this.has;
  nodeOf = (spot: number): number => spot;
  placeOf = this.nodeOf;
  without = (): this => this;
  covering = (spots: Iterable<number>): number[] => [...spots];

  private footholdAt(id: number): SurveyedFoothold {
    return this.ground.get(id) as SurveyedFoothold;
  }

  /** Those that stay on the ground. */
  private stepsOf(foothold: number): number[] {
    return this.footholdAt(foothold).steps.filter((to) => this.ground.has(to));
  }

  /** The roomiest footholds go first, which puts spots on junctions and along the middle of passages. */
  private *pickSpots(places: ReadonlyMap<number, Point>): Effort {
    const taken = new SpacedPoints(this.spacing);
    const pick = (id: number, point: Point): void => {
      taken.add(point);
      this.owners.set(id, { spot: this.spots.length, parent: undefined });
      this.spots.push(point);
      this.moves.push(new Map());
      this.entries.push([]);
    };
    for (const [id, point] of places) {
      yield PER_FOOTHOLD;
      this.ground.set(id, { ...this.footholdAt(id), point });
      pick(id, point);
    }
    for (const { id, point } of [...this.ground.values()].sort((a, b) => b.room - a.room || a.id - b.id)) {
      yield PER_FOOTHOLD;
      if (taken.hasRoomFor(point)) pick(id, point);
    }
  }

  private join(from: number, to: number): void {
    const { seam } = this;
    const [a, b] = [this.spotOf(from), this.spotOf(to)];
    if (a === undefined || b === undefined || a === b) return;
    const [first, second] = [this.footholdAt(from).point, this.footholdAt(to).point];
    const length =
      distanceOver(seam, this.spots[a], first) +
      distanceOver(seam, first, second) +
      distanceOver(seam, second, this.spots[b]);
    if (length < (this.moves[a].get(b)?.length ?? Infinity)) this.moves[a].set(b, { from, to, length });
  }

  private grazes(a: number, b: number): boolean {
    const { moves, spots } = this;
    const { length } = moves[a].get(b) as Move;
    const seen = (spot: number): Point => seenFrom(this.seam, spots[a], spots[spot]);
    return [...moves[a]].some(([c, first]) => {
      const isShorter = first.length < length && (moves[c].get(b)?.length ?? Infinity) < length;
      return isShorter && distanceToSegment(seen(c), spots[a], seen(b)) < GRAZING * this.spacing;
    });
  }

  /** The footholds from one to its spot. */
  private toSpot(foothold: number): number[] {
    const path: number[] = [];
    for (let at: number | undefined = foothold; at !== undefined; at = this.owners.get(at)?.parent)
      path.push(at);
    return path;
  }

  /** Some footholds as a route from a point. They follow the foothold `before`. */
  private pointsAlong(start: Point, path: readonly number[], before: number | undefined): RoutePoint[] {
    let last = start;
    return path.map((foothold, i) => {
      const point = (last = routePointAt(seenFrom(this.seam, last, this.footholdAt(foothold).point)));
      const previous = path[i - 1] ?? before;
      if (previous !== undefined && this.footholdAt(previous).squeezes.includes(foothold))
        point.traversal = 'squeeze';
      return point;
    });
  }
}
