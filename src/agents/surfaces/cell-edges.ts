import { CellRay } from '../../cells/geometry/cell-ray.js';
import { NONE } from '../../core/frontier.js';
import type { Point } from '../../geometry/point.js';
import { lengthOf } from '../../geometry/segment.js';
import type { CellGround, CellSteps } from './cell-ground.js';
import { areOnOtherFloors, onFloorOf, type PlanPoint } from './floors.js';
import type { Tiles } from './tiles.js';
import { Vector } from './vector.js';
import { Wall, type Feeler, type WallSource } from './walls.js';

/** On endless ground, walls are looked for up to this many cells from a body. */
const FARTHEST_WALL = 64;

/**
 * Which edges between tiles a mover may cross, and at what cost: the finder's own steps, as geometry. Lines and
 * costs are passed in fields, which makes no garbage.
 */
export class CellEdges implements WallSource {
  range = 0;
  readonly list: Wall[] = [];
  count = 0;
  /** The line that `trace` and `isShortCut` take, on the floor of `from`, and how far a body that walks it keeps from walls. */
  readonly from = new Vector();
  readonly to = new Vector();
  clearance = 0;
  /** The line's length, with each part weighed by its tile's cost; Infinity if it meets a wall. */
  cost = 0;
  /** The most that a short cut may cost. */
  limit = 0;
  /** How far the ray lies to the side of the line, as a share of its length. */
  private flank = 0;
  private readonly network: CellSteps;
  private readonly ray: CellRay;
  /** A tile's sides as walls, from its centre, and a bit for the direction of each. */
  private readonly sides: Wall[];
  private readonly allSides: number;
  /** The most marks across and down that a unit of distance makes. */
  private readonly reach: Vector;

  constructor(
    private readonly ground: CellGround,
    private readonly tiles: Tiles,
  ) {
    this.network = ground.network;
    const { shape, marksAcross, marksDown } = tiles;
    this.ray = new CellRay(shape);
    this.sides = shape.sides.map(Wall.along);
    this.allSides = shape.sides.reduce((bits, { direction }) => bits | (1 << direction), 0);
    this.reach = new Vector(lengthOf(marksAcross.x, marksAcross.y), lengthOf(marksDown.x, marksDown.y));
  }

  /** The open node under a point, or NONE. The tiles then point at it. */
  nodeAt(point: Point): number {
    this.tiles.point.copy(point);
    this.tiles.standOn(point);
    return this.locate();
  }

  /** A bit for each direction in which the mover cannot leave a node over an edge. */
  wallsOf(node: number): number {
    const { network, allSides } = this;
    let walls = allSides & ~network.movesAt(node);
    if (!network.hasFunctions) return walls;
    for (const { direction } of this.tiles.shape.sides)
      if (network.costOfStep(node, direction) === Infinity) walls |= 1 << direction;
    return walls;
  }

  gather(body: Feeler): void {
    const { tiles, network, reach, range } = this;
    const { lattice, isEndless } = this.ground;
    const { marks } = tiles;
    tiles.standOn(body);
    tiles.point.x = body.x;
    tiles.point.y = body.y;
    tiles.measure();
    // A staggered tile reaches a whole mark from its centre.
    const margin = lattice.staggersX + lattice.staggersY > 0 ? 1 : 0.5;
    const columns = isEndless ? FARTHEST_WALL : lattice.width << lattice.staggersY;
    const rows = isEndless ? FARTHEST_WALL : lattice.height << lattice.staggersX;
    const goesOnX = isEndless || lattice.wrapsX;
    const goesOnY = isEndless || lattice.wrapsY;
    const wide = Math.min(range * reach.x, columns) + margin;
    const high = Math.min(range * reach.y, rows) + margin;
    const left = Math.ceil(goesOnX ? marks.x - wide : Math.max(0, marks.x - wide)) | 0;
    const right = Math.floor(goesOnX ? marks.x + wide : Math.min(columns, marks.x + wide)) | 0;
    const top = Math.ceil(goesOnY ? marks.y - high : Math.max(0, marks.y - high)) | 0;
    const bottom = Math.floor(goesOnY ? marks.y + high : Math.min(rows, marks.y + high)) | 0;
    this.count = 0;
    if (!(Math.abs(marks.x) + Math.abs(marks.y) < 2 ** 29)) return;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const node = tiles.isCentre(x, y) ? this.ground.nodeAt(x, y, tiles.floor) : NONE;
        const walls = node === NONE || !network.isOpen(node) ? 0 : this.wallsOf(node);
        if (walls === 0) continue;
        tiles.goTo(x, y);
        this.listWalls(walls);
      }
    }
  }

  /** Sets the line, and then `cost`. True if it meets no wall. */
  isClear(from: PlanPoint, to: PlanPoint): boolean {
    this.from.copy(from);
    this.to.copy(to);
    // A point that was made from others may not know its floor.
    if (from.groundY === undefined) onFloorOf(to, this.from);
    this.cost = Infinity;
    return !areOnOtherFloors(this.ground, from, to) && this.trace();
  }

  /** Sets `cost`. True if the line meets no wall. */
  trace(): boolean {
    this.flank = 0;
    return this.cast(false);
  }

  /** Whether the line costs at most `limit`, and a body passes along it without touching a wall. */
  isShortCut(): boolean {
    const { from, to } = this;
    this.flank = 0;
    if (!this.cast(true) || this.cost > this.limit * (1 + 1e-9)) return false;
    // The flanks reach tiles that the middle misses.
    const length = Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    this.flank = length > 0 ? (0.98 * this.clearance) / length : 0;
    if (!this.cast(true)) return false;
    this.flank = -this.flank;
    return this.cast(true);
  }

  private locate(): number {
    const node = this.tiles.locate();
    return node !== NONE && this.network.isOpen(node) ? node : NONE;
  }

  private listWalls(walls: number): void {
    const { sides, list, tiles } = this;
    for (let i = 0; i < sides.length; i++) {
      if (((walls >> tiles.shape.sides[i].direction) & 1) === 0) continue;
      if (this.count === list.length) list.push(new Wall());
      const wall = list[this.count++];
      wall.x = tiles.centre.x + sides[i].x;
      wall.y = tiles.centre.y + sides[i].y;
      wall.alongX = sides[i].alongX;
      wall.alongY = sides[i].alongY;
      wall.length = sides[i].length;
    }
  }

  /** @param isSwept Also fail if a tile on the way has a wall that a body on the line would touch. */
  private cast(isSwept: boolean): boolean {
    const { tiles, ground, network, ray, from, to } = this;
    const { lattice, hasStepCosts } = ground;
    const hasOffsets = lattice.isPlain && !ground.isEndless;
    tiles.standOn(from);
    const dx = (ray.dx = to.x - from.x);
    const dy = (ray.dy = to.y - from.y);
    tiles.point.x = from.x - this.flank * dy;
    tiles.point.y = from.y + this.flank * dx;
    this.cost = Infinity;
    let node = this.locate();
    if (node === NONE) return false;
    ray.x = tiles.point.x - tiles.centre.x;
    ray.y = tiles.point.y - tiles.centre.y;
    let rate = ground.rateAt(node);
    for (let time = 0, sum = 0; ; time = ray.time) {
      const walls = this.wallsOf(node);
      if (isSwept && walls !== 0 && this.intrudes(walls)) return false;
      ray.leave();
      if (ray.time >= 1 - 1e-9) {
        this.cost = (sum + rate * (1 - time)) * Math.sqrt(dx * dx + dy * dy);
        return true;
      }
      const { edge } = ray;
      if (((walls >> edge) & 1) === 1) return false;
      sum += rate * (ray.time - time);
      const next = hasOffsets ? node + lattice.offsets[edge] : ground.neighbour(node, edge);
      rate = hasStepCosts ? network.costOfStep(node, edge) / lattice.lengths[edge] : ground.rateAt(next);
      node = next;
      ray.enter(edge);
    }
  }

  /** Whether one of these walls of the ray's tile is too near the line. Two segments are nearest at an end of one. */
  private intrudes(walls: number): boolean {
    const { ray, sides, flank } = this;
    const { dx, dy } = ray;
    const square = dx * dx + dy * dy;
    const least = 0.98 * 0.98 * this.clearance * this.clearance;
    for (let i = 0; i < sides.length; i++) {
      if (((walls >> this.tiles.shape.sides[i].direction) & 1) === 0) continue;
      const { alongX, alongY, length } = sides[i];
      // From the line's start to the wall's.
      const x = sides[i].x - ray.x - flank * dy;
      const y = sides[i].y - ray.y + flank * dx;
      for (let end = 0; end < 2; end++) {
        const px = x + end * length * alongX;
        const py = y + end * length * alongY;
        const t = square > 0 ? Math.max(0, Math.min(1, (px * dx + py * dy) / square)) : 0;
        if ((px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy) < least) return true;
        const qx = end * dx - x;
        const qy = end * dy - y;
        const along = qx * alongX + qy * alongY;
        const past = along - Math.max(0, Math.min(length, along));
        const across = qy * alongX - qx * alongY;
        if (past * past + across * across < least) return true;
      }
    }
    return false;
  }
}
