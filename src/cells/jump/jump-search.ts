import { NONE, type Frontier } from '../../core/frontier.js';
import type { Lattice } from '../geometry/lattice.js';
import { BUCKETS_PER_STEP, type Method } from '../search/accelerator.js';
import { Estimate } from '../search/estimate.js';
import type { PathBuilder } from '../search/path-builder.js';
import type { CellQuery } from '../search/query.js';
import type { CellKinds } from './cell-kinds.js';
import type { Direction } from './direction.js';
import { JumpTable } from './jump-table.js';
import { jumpPointsTo, NO_ARRIVAL as NO_DIRECTION } from './labels.js';
import { MIXED as MIXED_KIND } from './pruning.js';
import { QueryStops, WINDOW as STOPS_WINDOW } from './query-stops.js';

/** V8 folds a module's own constants into code, but loads imported ones each time. */
const MIXED = MIXED_KIND;
const NO_ARRIVAL = NO_DIRECTION;
const WINDOW = STOPS_WINDOW;

/** A run of one step to a stop. */
const ONE_STEP = 3;

/**
 * A sweep queues its remainder after this many stops, as the rest is often never needed. Terrain has more to undo, and
 * with landmarks still less of it is needed.
 */
const EVEN_STOPS = 12;
const TERRAIN_STOPS = 8;
const LANDMARK_STOPS = 4;

/** Up to this many cells with uncommon costs do not make a map graded. */
export const FEW_ODD_CELLS = 32;

/** After a cost of this many of the cheapest steps, rounding hides what pruning rests on, so every step is tried. */
export const HORIZON = 1e9;

/** How many of a label's bits hold the cell. */
const CELL_BITS = 24;

/** Each frontier has its own, which is pooled along with it. */
const spareStops = /* @__PURE__ */ new WeakMap<Frontier, QueryStops>();

/**
 * Jump point search. It follows only the steps that `Pruning` leaves, and passes over the cells at which those give
 * no choice: a run goes to its next stop in one jump, and a sweep from stop to stop, with runs branching from it.
 */
export class JumpSearch implements Method {
  private readonly lattice: Lattice;
  private readonly directions: readonly Direction[];
  private readonly estimate: Estimate;
  private stops!: QueryStops;
  private readonly goal: number;
  private readonly marks: Uint16Array | undefined;
  private readonly hasLinks: boolean;
  private readonly wraps: boolean;
  private readonly mostStops: number;
  /** Undefined while all cells cost the same. */
  private costs: Float64Array | undefined;
  private readonly least: number;
  private runs: Uint16Array;
  private kinds: CellKinds;
  private kindOf: Uint16Array;
  private readonly horizon: number;
  /** The cell being expanded, which a watcher is shown as the parent of all that it leads to. */
  private origin = NONE;
  /** Where costs are graded, few blocks are alike, and trying every step is quicker than learning which to leave. */
  private readonly isGraded: boolean;
  /** Whether a sweep must look at each halt for links, a seam or graded costs. */
  private readonly isWary: boolean;
  private leftRun = 0;
  private rightRun = 0;
  /** What the steps being taken cost for each unit of their length. */
  private rate = Infinity;

  constructor(
    private readonly query: CellQuery,
    private jumps: JumpTable,
  ) {
    const { network, destination } = query;
    const { ground, links } = network.table;
    this.lattice = network.lattice;
    this.directions = jumps.directions;
    this.estimate = new Estimate(query);
    this.goal = destination.isOneCell ? destination.targets[0] : NONE;
    this.marks = network.marks;
    this.hasLinks = links.size > 0;
    this.wraps = network.lattice.wrapsX || network.lattice.wrapsY;
    this.isGraded = ground.oddCount > FEW_ODD_CELLS;
    this.isWary = this.wraps || this.hasLinks || this.isGraded;
    const terrainStops = query.mover.landmarks ? LANDMARK_STOPS : TERRAIN_STOPS;
    this.mostStops = 64 * jumps.kinds.mixedCount > ground.openCount ? terrainStops : EVEN_STOPS;
    this.costs = ground.isUniform ? undefined : ground.costs;
    this.least = ground.least;
    this.horizon = HORIZON * network.bucketWidth;
    this.runs = jumps.runs;
    this.kinds = jumps.kinds;
    this.kindOf = jumps.kinds.of;
  }

  open(frontier: Frontier): void {
    const { lattice, jumps } = this;
    const { network, start, destination } = this.query;
    let stops = spareStops.get(frontier);
    if (stops === undefined) spareStops.set(frontier, (stops = new QueryStops(lattice, jumps.straights)));
    (this.stops = stops).clear();
    for (const cell of destination.ends) stops.addGoal(lattice.xOf(cell), lattice.yOf(cell));
    for (const cell of this.query.blockers)
      stops.addUnit(lattice.xOf(cell), lattice.yOf(cell), jumps.pruning.stopsByUnit);
    frontier.reset(lattice.cellCount, network.bucketWidth / BUCKETS_PER_STEP);
    frontier.g = 0;
    frontier.h = this.estimate.atStart;
    frontier.open(start, NONE, (NO_ARRIVAL << CELL_BITS) | start);
  }

  expand(cell: number, frontier: Frontier): boolean {
    if (this.isGoal(cell)) return true;
    const { lattice, costs, directions } = this;
    const x = lattice.xOf(cell);
    const y = lattice.yOf(cell);
    const isFar = frontier.costOf(cell) > this.horizon;
    const arrival = isFar ? NO_ARRIVAL : frontier.parentOf(cell) >> CELL_BITS;
    this.origin = cell;
    const kind = this.kindAt(cell);
    const isEven = arrival !== NO_ARRIVAL && kind < MIXED;
    const useful =
      arrival === NO_ARRIVAL || kind === MIXED
        ? this.query.network.movesAt(cell)
        : this.kinds.onward[(kind << 3) | arrival];
    for (let bits = useful; bits !== 0; bits &= bits - 1) {
      const direction = directions[31 - Math.clz32(bits & -bits)];
      if (!isEven) this.priceStep(cell, kind, direction);
      else this.rate = costs === undefined ? this.least : costs[cell];
      let run = ONE_STEP;
      if (!isFar && !(this.wraps && lattice.crossesSeam(cell, direction.index))) {
        if (direction.isSweep) {
          this.sweep(cell, x, y, direction, frontier);
          continue;
        }
        run = this.stops.cut(this.runs[(cell << 2) | direction.slot], x, y, direction);
      }
      if (run & 1) this.jump(cell, x, y, direction, run >> 1, frontier);
    }
    if (this.hasLinks && !isEven) this.takeLinks(cell, frontier);
    return false;
  }

  trace(node: number, frontier: Frontier, builder: PathBuilder): number {
    const { lattice } = this;
    const { network, start } = this.query;
    const { ground, leastSideCost } = network.table;
    const isEven = ground.isUniform && leastSideCost === Infinity;
    const cells = jumpPointsTo(node, start, CELL_BITS, frontier);
    let cost = 0;
    for (let i = cells.length - 1, from = start; i >= 0; from = cells[i--]) {
      const to = cells[i];
      const arrival = frontier.parentOf(to) >> CELL_BITS;
      if (arrival === NO_ARRIVAL) cost += builder.addLink(network, from, to);
      else {
        const steps = lattice.stepsBetween(from, to, arrival);
        const legCost =
          steps * (isEven ? lattice.lengths[arrival] * ground.least : network.costOfStep(from, arrival));
        builder.add(arrival, steps, to, legCost);
        cost += legCost;
      }
    }
    builder.straighten(network);
    return cost;
  }

  detach(): void {
    const { table } = this.query.network;
    const jumps = (this.jumps = new JumpTable(table, this.jumps));
    this.costs &&= table.ground.costs;
    this.runs = jumps.runs;
    this.kinds = jumps.kinds;
    this.kindOf = jumps.kinds.of;
  }

  private isGoal(cell: number): boolean {
    return this.goal < 0 ? this.query.destination.includes(cell) : cell === this.goal;
  }

  /** MIXED where every step must be tried, as at a mixed cell beside a blocker, of which no table knows. */
  private kindAt(cell: number): number {
    const kind = this.kindOf[cell];
    const { marks } = this;
    if (marks !== undefined && marks[cell] !== 0) return kind < MIXED ? kind & ~marks[cell] : MIXED;
    if (kind < MIXED) return kind;
    return this.isGraded ? MIXED : kind === MIXED ? this.kinds.learn(cell) : kind;
  }

  private priceStep(cell: number, kind: number, { index, length }: Direction): void {
    if (kind > MIXED) this.rate = this.kinds.rates[8 * kind + index];
    else this.rate = this.query.network.costOfStep(cell, index) / length;
  }

  /** Queues the cell that some steps lead to, if this way is better than any before. */
  private jump(
    from: number,
    x: number,
    y: number,
    direction: Direction,
    steps: number,
    frontier: Frontier,
  ): void {
    const { lattice, estimate } = this;
    x = (x + Math.imul(steps, direction.moveX)) | 0;
    y = (y + Math.imul(steps, direction.moveY)) | 0;
    if (this.wraps) {
      x = (x + lattice.spanX) % lattice.spanX;
      y = (y + lattice.spanY) % lattice.spanY;
    }
    const cell = lattice.cellAtPlace(x, y);
    frontier.g = frontier.costOf(from) + steps * direction.length * this.rate;
    if (!frontier.isImproved(cell)) return;
    estimate.measureLine(x, y);
    if (estimate.hasMore) estimate.refine(cell, x, y);
    frontier.h = estimate.value;
    frontier.open(cell, this.origin, (direction.index << CELL_BITS) | from);
  }

  /** Each stop is noted in the frontier without being queued, so that a worse sweep which meets it ends there. */
  private sweep(from: number, x: number, y: number, direction: Direction, frontier: Frontier): void {
    const { runs, jumps } = this;
    const { width, staggersX, staggersY } = this.lattice;
    const { index, left, right, moveX, moveY } = direction;
    let { rate } = this;
    let steps = 0;
    let crossings = 0;
    let halts = 0;
    let ahead = 0;
    for (let room = this.mostStops, taken = 0, atX = x, atY = y; ;) {
      if (ahead === 0) {
        const bit = direction.bitOf(atX, atY);
        crossings = this.stops.ahead(atX, atY, direction);
        halts = jumps.ahead(direction, bit, 1) | crossings;
        ahead = ((jumps.ahead(direction, bit, 0) | halts) & ((1 << WINDOW) - 2)) | (1 << WINDOW);
        taken = 0;
      }
      const reached = 31 - Math.clz32(ahead & -ahead);
      ahead &= ahead - 1;
      steps = (steps + reached - taken) | 0;
      taken = reached;
      atX = (x + Math.imul(steps, moveX)) | 0;
      atY = (y + Math.imul(steps, moveY)) | 0;
      const cell = (Math.imul(atY >> staggersX, width) + (atX >> staggersY)) | 0;
      let leftRun = runs[(cell << 2) | left.slot];
      let rightRun = runs[(cell << 2) | right.slot];
      let kind = 0;
      let goesOn = 1;
      if ((halts >> reached) & 1) {
        kind = this.kindOf[cell];
        if (((crossings >> reached) & 1) === 1 || kind === MIXED || this.isWary) {
          kind = this.lookAround(cell, atX, atY, direction);
          if (kind === MIXED) break;
          leftRun = this.leftRun;
          rightRun = this.rightRun;
        }
        const useful = this.kinds.onward[(kind << 3) | index];
        if ((useful & ~direction.natural) !== 0 || rate > this.horizon) break;
        leftRun &= -2 | (useful >> left.index);
        rightRun &= -2 | (useful >> right.index);
        goesOn = (useful >> index) & 1;
      }
      if (((leftRun | rightRun) & 1) === 0 && (kind < MIXED || goesOn === 0)) {
        if (goesOn === 0) return;
        continue;
      }
      if (room-- === 0) break;
      frontier.g = frontier.costOf(from) + steps * direction.length * rate;
      if (!frontier.isImproved(cell)) return;
      frontier.record(cell, (index << CELL_BITS) | from);
      from = cell;
      x = atX;
      y = atY;
      steps = 0;
      for (let forks = (leftRun & 1) | ((rightRun & 1) << 1); forks !== 0; forks &= forks - 1) {
        const run = forks & 1 ? left : right;
        if (kind > MIXED) this.rate = this.kinds.rates[(kind << 3) | run.index];
        this.jump(cell, x, y, run, (forks & 1 ? leftRun : rightRun) >> 1, frontier);
      }
      if (goesOn === 0) return;
      if (kind > MIXED) this.rate = rate = this.kinds.rates[(kind << 3) | index];
    }
    this.jump(from, x, y, direction, steps, frontier);
  }

  /** Gives the kind of a sweep's cell, or MIXED if it must be queued, and sets its two runs as this query has them. */
  private lookAround(cell: number, x: number, y: number, { index, left, right }: Direction): number {
    const { runs, stops } = this;
    const kind = this.kindAt(cell);
    this.leftRun = stops.cut(runs[(cell << 2) | left.slot], x, y, left);
    this.rightRun = stops.cut(runs[(cell << 2) | right.slot], x, y, right);
    const isAtSeam = this.wraps && this.lattice.crossesSeam(cell, index);
    return isAtSeam || (kind > MIXED && this.hasLinks) || this.isGoal(cell) ? MIXED : kind;
  }

  private takeLinks(cell: number, frontier: Frontier): void {
    const { network } = this.query;
    for (const end of network.endsAt(cell)) {
      frontier.g = frontier.costOf(cell) + end.link.cost;
      if (!end.leaves || !network.isOpen(end.cell) || !frontier.isImproved(end.cell)) continue;
      this.estimate.measure(end.cell);
      frontier.h = this.estimate.value;
      frontier.open(end.cell, cell, (NO_ARRIVAL << CELL_BITS) | cell);
    }
  }
}
