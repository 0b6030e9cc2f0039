import { CellRay } from '../cells/geometry/cell-ray.js';
import { regularShape, type CellShape } from '../cells/geometry/cell-shape.js';
import type { CellNetwork } from '../cells/tables/cell-network.js';
import { checkNumber, unexpected } from '../core/check.js';
import { NONE } from '../core/frontier.js';
import { cellNetworkOf, networkOf, type NetworkFinder } from '../fields/arguments.js';
import type { Point } from '../geometry/point.js';
import { hasClearance } from './clearance.js';

/** What a straight line must keep clear of, besides the finder's own rules. */
export interface SightOptions {
  /**
   * How far the line must stay from blocked cells, walls and the map's edge. Touching is allowed. It is measured
   * like a step's length, and is at most 64 cells. The default is 0.
   */
  readonly radius?: number;
  /** Cells that block as walls would, such as other units. */
  readonly blockers?: Iterable<Point>;
}

export const SIGHT_OPTIONS = ['radius', 'blockers'] as const;

/** In cells. The work grows with the square of the radius. */
const LARGEST_RADIUS = 64;

/** Working a shape out takes longer than testing a line. */
const shapes = /* @__PURE__ */ new WeakMap<object, CellShape>();

/** Straight lines between the centres of cells, for one mover. A line is its first cell and its span in marks. */
export class LineTester {
  readonly network: CellNetwork;
  readonly shape: CellShape;
  /** The cost of a unit of length in the cell that `costOf` has got to. */
  rate = 0;
  private readonly radius: number;
  private readonly ray: CellRay;
  private readonly period: Point;

  constructor(finder: NetworkFinder<Point>, { radius = 0, blockers }: SightOptions, purpose: string) {
    const network = cellNetworkOf(networkOf(finder), purpose);
    const [across, , down] = network.lattice.lengths;
    const largest = LARGEST_RADIUS * Math.min(across, down);
    if (checkNumber('radius', radius, 0) > largest) {
      throw unexpected('radius', radius, `at most ${largest}, the length of ${LARGEST_RADIUS} cells`);
    }
    this.radius = radius;
    this.network = blockers === undefined ? network : network.without(blockers, 'blockers');
    this.shape = shapes.get(network.lattice) ?? regularShape(network.lattice);
    shapes.set(network.lattice, this.shape);
    this.ray = new CellRay(this.shape);
    this.period = this.shape.period;
  }

  /** The span from one cell to another, without wrapping. */
  spanOf(from: number, to: number): Point {
    const [a, b] = [this.shape.marksOf(from), this.shape.marksOf(to)];
    return { x: b.x - a.x, y: b.y - a.y };
  }

  /** Whether no way round a wrapped map is as short. */
  isShortest({ x, y }: Point): boolean {
    return 2 * Math.abs(x) < this.period.x && 2 * Math.abs(y) < this.period.y;
  }

  /** The shortest spans between two cells: several, if they lie half way round a wrapped map. */
  shortestSpans(from: number, to: number): Point[] {
    const span = this.spanOf(from, to);
    const [xs, ys] = (['x', 'y'] as const).map((axis) => {
      const ways = [span[axis], span[axis] - Math.sign(span[axis]) * this.period[axis]];
      return ways.filter((way) => Number.isFinite(way) && 2 * Math.abs(way) <= this.period[axis]);
    });
    return [...new Set(xs)].flatMap((x) => [...new Set(ys)].map((y) => ({ x, y })));
  }

  /** Whether the line keeps the rules and leaves room for the body. */
  isClear(from: number, span: Point): boolean {
    return this.costOf(from, span, 0) < Infinity && this.hasRoom(from, span);
  }

  hasRoom(from: number, span: Point): boolean {
    return hasClearance(this.network, this.shape, from, span, this.radius);
  }

  /**
   * The line's length in each cell times that cell's rate; Infinity unless each crossing is a legal step. A cell's
   * rate is what the step into it costs for a unit of length, so it includes side costs and `stepCost`.
   * @param firstRate The rate of the first cell.
   */
  costOf(from: number, span: Point, firstRate: number): number {
    const { ray, shape, network } = this;
    const { lattice } = shape;
    const takesDiagonals = lattice.directions === 8 && network.table.sidesNeeded <= 2;
    ray.x = ray.y = 0;
    ray.dx = span.x * shape.across.x;
    ray.dy = span.y * shape.down.y;
    this.rate = firstRate;
    let cost = 0;
    let time = 0;
    let cell = from;
    for (ray.leave(); ray.time < 1; ray.leave()) {
      const { edge, otherEdge } = ray;
      cost += (ray.time - time) * this.rate;
      time = ray.time;
      if (otherEdge === NONE || takesDiagonals) {
        const direction = otherEdge === NONE ? edge : otherEdge - edge === 2 ? edge + 1 : 7;
        this.rate = this.rateOf(cell, direction);
        cell = this.enter(cell, direction);
      } else {
        const sideRate = Math.max(this.rateOf(cell, edge), this.rateOf(cell, otherEdge));
        if (sideRate === Infinity) return Infinity;
        cell = this.passCorner(cell, edge, otherEdge);
        cost += (ray.time - time) * sideRate;
        time = ray.time;
      }
      if (this.rate === Infinity) return Infinity;
    }
    return (cost + (1 - time) * this.rate) * Math.sqrt(ray.dx * ray.dx + ray.dy * ray.dy);
  }

  private rateOf(cell: number, direction: number): number {
    return this.network.costOfStep(cell, direction) / this.shape.lattice.lengths[direction];
  }

  private enter(cell: number, direction: number): number {
    this.ray.enter(direction);
    return this.shape.lattice.neighbour(cell, direction);
  }

  /**
   * Takes the line through a corner that has no step of its own, which needs the ways on both sides of it. Gives
   * the cell beyond, and leaves in the ray the time at which it is entered.
   */
  private passCorner(cell: number, edge: number, otherEdge: number): number {
    const { ray } = this;
    const { lattice, stepX, stepY } = this.shape;
    const [speed, otherSpeed] = [edge, otherEdge].map((side) => ray.dx * stepX[side] + ray.dy * stepY[side]);
    if (lattice.directions === 6 && Math.abs(speed - otherSpeed) > 0.25) {
      // It goes straight into one hex, and only touches the other.
      const [entered, touched] = speed > otherSpeed ? [edge, otherEdge] : [otherEdge, edge];
      const roundabout = this.rateOf(lattice.neighbour(cell, touched), (2 * entered - touched + 6) % 6);
      this.rate = roundabout < Infinity ? this.rateOf(cell, entered) : Infinity;
      return this.enter(cell, entered);
    }
    const side = this.enter(cell, edge);
    this.rate = Math.max(this.rateOf(side, otherEdge), this.rateOf(lattice.neighbour(cell, otherEdge), edge));
    // Between two hexes it runs along their common edge for a while.
    ray.leave();
    return this.enter(side, otherEdge);
  }
}
