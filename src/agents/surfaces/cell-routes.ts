import type { Link } from '../../cells/map/passages.js';
import { NONE } from '../../core/frontier.js';
import { grown } from '../../core/grow.js';
import { NO_HEADING, Steps } from '../../core/network.js';
import type { Disc } from '../../geometry/point.js';
import type { CellEdges } from './cell-edges.js';
import type { CellGround } from './cell-ground.js';
import { onFloorOf } from './floors.js';
import { missesAll, RoutePoint, type Route } from './route.js';
import { seenFrom } from './seam.js';
import type { Tiles } from './tiles.js';
import { leastBy, Vector } from './vector.js';

/** A path that starts where the body was a moment ago is joined within this many cells. */
const JOINING = 32;
/** With no more points ahead than this, a line to the last is tried first. */
const FEW = 8;

/** Turns the cells of a path into a route of straight lines, in memory that it uses again and again. */
export class CellRoutes {
  /** The points of the path so far: the first `count`. */
  private readonly points: RoutePoint[] = [];
  private count = 0;
  /** The path's latest cell, and its tile. */
  private node = NONE;
  private markX = 0;
  private markY = 0;
  /** The cost from the start of a line to each of the first `priced` points after it. */
  private costs = new Float64Array(64);
  private priced = 0;
  private readonly start = new Vector();
  private readonly spare: RoutePoint[] = [];
  private readonly steps = new Steps();

  constructor(
    private readonly ground: CellGround,
    private readonly tiles: Tiles,
    private readonly edges: CellEdges,
  ) {}

  get last(): RoutePoint {
    return this.points[this.count - 1];
  }

  /** Starts a path at the copy of a cell that is nearest to the body. */
  begin(body: Disc, node: number): void {
    const { tiles } = this;
    tiles.goToCell(node);
    if (tiles.seam) {
      tiles.point.copy(tiles.centre);
      tiles.seam.bringNear(tiles.point, body);
      tiles.locate();
    }
    this.count = 0;
    this.arriveAt(node, 'walk');
  }

  /** Goes on to a cell. False if no step leads there. */
  stepTo(node: number): boolean {
    const { ground, steps, tiles } = this;
    ground.network.stepsFrom(this.node, steps);
    const best = steps.cheapestWith(node);
    if (best === NONE) return false;
    const direction = steps.headings[best];
    if (direction === NO_HEADING) {
      tiles.goToCell(node);
      this.arriveAt(node, 'jump', this.linkTo(node));
      return true;
    }
    // A diagonal step goes straight if both sides are open, and by the open side if one is.
    const sides = ground.lattice.crossesEdge(direction) ? 3 : this.openSidesOf(this.node, direction);
    if (sides === 1 || sides === 2) {
      tiles.goTo(this.markX, this.markY);
      tiles.step(sides === 1 ? direction - 1 : (direction + 1) & 7);
      this.append(tiles.centre, 'walk');
    }
    tiles.goTo(this.markX, this.markY);
    tiles.step(direction);
    this.arriveAt(node, sides === 0 ? 'squeeze' : 'walk');
    return true;
  }

  /** For a diagonal step: 1 if a body can walk round its left, plus 2 if round its right. */
  openSidesOf(node: number, direction: number): number {
    const left = direction - 1;
    const right = (direction + 1) & 7;
    return (this.canTurn(node, left, right) ? 1 : 0) + (this.canTurn(node, right, left) ? 2 : 0);
  }

  append(at: Vector, traversal: RoutePoint['traversal'], link?: Link): void {
    if (this.count === this.points.length) this.points.push(new RoutePoint());
    const point = this.points[this.count++];
    point.x = at.x;
    point.y = at.y;
    onFloorOf(at, point);
    point.traversal = traversal;
    point.link = link;
  }

  /** Writes the path into a route, less the points that a straight line can skip. Set the edges' `clearance` first. */
  finish(body: Disc, route: Route, avoid?: readonly Disc[]): void {
    const { points, start, spare } = this;
    const kept = route.points;
    let count = 0;
    start.x = body.x;
    start.y = body.y;
    onFloorOf(body, start);
    for (let first = this.entry(); first < this.count; first++) {
      first += this.farthest(first, avoid);
      if (count === kept.length) kept.push(spare.pop() ?? new RoutePoint());
      const point = kept[count++];
      start.x = point.x = points[first].x;
      start.y = point.y = points[first].y;
      onFloorOf(onFloorOf(points[first], point), start);
      point.traversal = points[first].traversal;
      point.link = points[first].link;
    }
    for (let i = count; i < kept.length; i++) spare.push(kept[i]);
    if (count < kept.length) kept.length = count;
    route.rewind();
  }

  private canTurn(node: number, first: number, second: number): boolean {
    const { edges } = this;
    if (((edges.wallsOf(node) >> first) & 1) === 1) return false;
    return ((edges.wallsOf(this.ground.neighbour(node, first)) >> second) & 1) === 0;
  }

  private linkTo(node: number): Link | undefined {
    return leastBy(this.ground.network.linksBetween(this.node, node), ({ cost }) => cost);
  }

  private arriveAt(node: number, traversal: RoutePoint['traversal'], link?: Link): void {
    const { tiles } = this;
    this.node = node;
    this.markX = tiles.markX;
    this.markY = tiles.markY;
    this.append(tiles.centre, traversal, link);
  }

  /** The first point to make for. Going by the middle of its own tile would turn back a body that is past it. */
  private entry(): number {
    const { points, start, edges } = this;
    const { outer } = this.tiles;
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < Math.min(this.count, JOINING) && points[i].traversal !== 'jump'; i++) {
      const dx = points[i].x - start.x;
      const dy = points[i].y - start.y;
      const square = dx * dx + dy * dy;
      if (i === 0 && square <= outer * outer) break;
      if (square >= least || !edges.isClear(start, points[i])) continue;
      nearest = i;
      least = square;
    }
    const next = nearest + 1;
    const isOnItsWay = next < this.count && points[next].traversal === 'walk' && this.isClear(start, next);
    if (isOnItsWay) return next;
    // A route never starts with a squeeze.
    points[nearest].traversal = 'walk';
    return nearest;
  }

  private isClear(from: Vector, index: number): boolean {
    const { edges } = this;
    edges.from.x = from.x;
    edges.from.y = from.y;
    onFloorOf(from, edges.from);
    edges.to.x = this.points[index].x;
    edges.to.y = this.points[index].y;
    return edges.trace();
  }

  /** How many points from `first` on can be skipped. Strides double and then halve, so long stretches cost few lines. */
  private farthest(first: number, avoid: readonly Disc[] | undefined): number {
    const rest = this.count - 1 - first;
    this.priced = 0;
    if (rest === 0 || (rest <= FEW && this.reaches(first, rest, avoid))) return rest;
    let offset = 0;
    let stride = 1;
    for (; this.reaches(first, offset + stride, avoid); stride *= 2) offset += stride;
    for (stride >>= 1; stride > 0; stride >>= 1)
      if (this.reaches(first, offset + stride, avoid)) offset += stride;
    return offset;
  }

  private reaches(first: number, offset: number, avoid: readonly Disc[] | undefined): boolean {
    const { points, edges, start } = this;
    const { from, to } = edges;
    if (first + offset >= this.count) return false;
    onFloorOf(start, from);
    for (; this.priced <= offset; this.priced++) {
      const { priced } = this;
      const index = first + priced;
      if (points[index].traversal !== 'walk') return false;
      if (priced === this.costs.length) this.costs = grown(this.costs);
      from.x = priced === 0 ? start.x : points[index - 1].x;
      from.y = priced === 0 ? start.y : points[index - 1].y;
      to.x = points[index].x;
      to.y = points[index].y;
      edges.trace();
      this.costs[priced] = edges.cost + (priced === 0 ? 0 : this.costs[priced - 1]);
    }
    from.x = start.x;
    from.y = start.y;
    to.x = points[first + offset].x;
    to.y = points[first + offset].y;
    edges.limit = this.costs[offset];
    return edges.isShortCut() && (avoid === undefined || this.misses(avoid));
  }

  private misses(avoid: readonly Disc[]): boolean {
    const { from, to } = this.edges;
    const { seam } = this.tiles;
    const middle = new Vector((from.x + to.x) / 2, (from.y + to.y) / 2);
    return missesAll(
      from,
      to,
      seam ? avoid.map((disc) => ({ ...disc, ...seenFrom(seam, middle, disc) })) : avoid,
    );
  }
}
