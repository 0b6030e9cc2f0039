import type { Direction } from '../../cells/jump/direction.js';
import { HORIZON } from '../../cells/jump/jump-search.js';
import { jumpPointsTo, NO_ARRIVAL as NO_DIRECTION } from '../../cells/jump/labels.js';
import { WINDOW as STOPS_WINDOW, type QueryStops } from '../../cells/jump/query-stops.js';
import { BUCKETS_PER_STEP, type Method } from '../../cells/search/accelerator.js';
import type { PathBuilder } from '../../cells/search/path-builder.js';
import { NONE, type Frontier } from '../../core/frontier.js';
import type { Numbering } from '../tables/numbering.js';
import { LINKED, MIXED as MIXED_KIND, PAGE_SIDE, RULED, type Page } from '../tables/page.js';
import type { PageTable } from '../tables/page-table.js';
import { Runs } from '../tables/runs.js';
import type { WorldNetwork } from '../tables/world-network.js';
import type { WorldEstimate } from './estimate.js';
import type { JumpRules } from './jump-rules.js';
import { Leash } from './leash.js';
import type { WorldQuery } from './query.js';

/** V8 folds a module's own constants into code, but loads imported ones each time. */
const MIXED = MIXED_KIND;
const NO_ARRIVAL = NO_DIRECTION;
const WINDOW = STOPS_WINDOW;

/** A sweep queues its remainder after this many forks, as the rest is often never needed. */
const MOST_FORKS = 12;

/** And after this many cells, so that on open ground that is new to the tables one expansion fills only a part of them. */
const LONGEST_SWEEP = 64;

/** A search of endless ground that has met no more pages than this is far from its limit. */
const FEW_PAGES = 256;

/** How many of a label's bits hold the node. */
const NODE_BITS = 27;

/**
 * Jump point search on a world, with the pruning of a grid's. Runs and sweeps cross seams without a stop. A world has
 * no table of where sweeps fork, which an edit would have to mend without end: sweeps note where they do not.
 */
export class WorldJumpSearch implements Method<WorldNetwork> {
  private readonly network: WorldNetwork;
  private readonly numbering: Numbering;
  private table: PageTable;
  private runs: Runs;
  private stops!: QueryStops;
  private readonly leash: Leash;
  private readonly goal: number;
  private readonly horizon: number;
  private readonly fewPages: number;
  /** The node being expanded, which a watcher is shown as the parent of all that it leads to. */
  private origin = NONE;
  /** Whether the pages that jumps pass over are numbered too, so that they count towards the query's limit. */
  private countsPages = false;
  /** What the steps being taken cost for each unit of their length. */
  private rate = Infinity;

  constructor(
    private readonly query: WorldQuery,
    private readonly estimate: WorldEstimate,
    private readonly rules: JumpRules,
  ) {
    const { network, destination } = query;
    this.network = network;
    this.numbering = network.numbering;
    this.table = network.table;
    this.runs = new Runs(network.table, rules.pruning);
    this.goal = destination.ends.length === 1 ? destination.ends[0] : NONE;
    this.horizon = HORIZON * network.bucketWidth;
    this.fewPages = Math.floor(FEW_PAGES * query.share);
    this.leash = new Leash(estimate, network.isEndless);
  }

  open(frontier: Frontier): void {
    const { numbering, rules } = this;
    const { start, destination } = this.query;
    const stops = (this.stops = rules.stopsFor(frontier));
    // A stop on one floor is one on all, which does no harm.
    for (const node of destination.ends) stops.addGoal(numbering.xOf(node), numbering.yOf(node));
    for (const node of this.network.occupied)
      stops.addUnit(numbering.xOf(node), numbering.yOf(node), rules.pruning.stopsByUnit);
    frontier.reset(numbering.nodeCount, this.estimate.rate / BUCKETS_PER_STEP);
    frontier.g = 0;
    frontier.h = this.estimate.atStart;
    frontier.open(start, NONE, (NO_ARRIVAL << NODE_BITS) | start);
  }

  expand(node: number, frontier: Frontier): boolean {
    if (this.isGoal(node)) return true;
    const { network, numbering, leash, table } = this;
    const { directions, pruning } = this.rules;
    const page = network.pageOf(node);
    const x = numbering.xOf(node);
    const y = numbering.yOf(node);
    const isFar = frontier.costOf(node) > this.horizon;
    const arrival = isFar ? NO_ARRIVAL : frontier.parentOf(node) >> NODE_BITS;
    const kind = table.kindIn(page, node & 1023);
    this.origin = node;
    if (page.revision !== table.revision) page.renew(table.revision);
    if (leash.isTight) leash.fit(node, x, y, page.z, frontier);
    this.countsPages = numbering.count > this.fewPages && network.isEndless;
    const isEven = kind < MIXED && arrival !== NO_ARRIVAL;
    const useful = isEven
      ? pruning.even[((kind & 0xff & ~network.markAt(node)) << 3) | arrival]
      : this.onwardFrom(page, node, kind, arrival);
    // Sweeps come last, so that of equal ways theirs is taken first. A run that the leash has cut seldom leads on.
    for (let bits = (useful & pruning.runs) | ((useful & ~pruning.runs) << 8); bits !== 0; bits &= bits - 1) {
      const direction = directions[(31 - Math.clz32(bits & -bits)) & 7];
      if (kind < MIXED) this.rate = page.costs[page.levelAt(node & 1023)];
      else this.rate = network.rateInto(network.neighbour(node, direction.index), direction.index);
      if (isFar || this.rate > this.horizon) this.jump(node, page, x, y, direction, 1, frontier);
      else if (direction.isSweep) this.sweep(node, page, x, y, direction, frontier);
      else {
        const whole = this.runs.from(page, x, y, direction, leash.stepsFrom(x, y, direction));
        const run = this.stops.cut(whole, x, y, direction);
        if (run & 1) this.jump(node, page, x, y, direction, run >> 1, frontier);
      }
    }
    if (kind >= LINKED) this.takeLinks(node, frontier);
    return false;
  }

  trace(end: number, frontier: Frontier, builder: PathBuilder<WorldNetwork>): number {
    const { network, numbering } = this;
    const { start } = this.query;
    const nodes = jumpPointsTo(end, start, NODE_BITS, frontier);
    let cost = 0;
    for (let i = nodes.length - 1, from = start; i >= 0; from = nodes[i--]) {
      const to = nodes[i];
      const arrival = frontier.parentOf(to) >> NODE_BITS;
      if (arrival === NO_ARRIVAL) cost += builder.addLink(network, from, to);
      else {
        const steps = Math.max(
          Math.abs(numbering.xOf(to) - numbering.xOf(from)),
          Math.abs(numbering.yOf(to) - numbering.yOf(from)),
        );
        const legCost = steps * this.rules.directions[arrival].length * network.rateInto(to, arrival);
        builder.add(arrival, steps, to, legCost);
        cost += legCost;
      }
    }
    builder.straighten(network);
    return cost;
  }

  detach(): void {
    this.table = this.network.table;
    this.runs = new Runs(this.table, this.rules.pruning);
  }

  private isGoal(node: number): boolean {
    return this.goal < 0 ? this.query.destination.includes(node) : node === this.goal;
  }

  /** The steps that are worth taking from a mixed cell, or from any with no step into it. */
  private onwardFrom(page: Page, node: number, kind: number, arrival: number): number {
    const { network } = this;
    const moves = network.movesAt(node);
    if (arrival === NO_ARRIVAL || (kind & RULED) !== 0 || network.markAt(node) !== 0) return moves;
    return moves & this.rules.borders.onward(this.table.blockIn(page, node & 1023), arrival);
  }

  private countPages(x: number, y: number, z: number, { moveX, moveY }: Direction, steps: number): void {
    for (let step = PAGE_SIDE; step < steps; step += PAGE_SIDE)
      this.numbering.nodeAt(x + step * moveX, y + step * moveY, z);
  }

  /** Queues the cell that some steps lead to, if this way is better than any before. */
  private jump(
    from: number,
    page: Page,
    x: number,
    y: number,
    direction: Direction,
    steps: number,
    frontier: Frontier,
  ): void {
    const { estimate, numbering } = this;
    if (this.countsPages) this.countPages(x, y, page.z, direction, steps);
    x = (x + Math.imul(steps, direction.moveX)) | 0;
    y = (y + Math.imul(steps, direction.moveY)) | 0;
    const node = numbering.nodeNear(page, x, y);
    frontier.g = frontier.costOf(from) + steps * direction.length * this.rate;
    if (!frontier.isImproved(node)) return;
    estimate.measureAt(x, y, page.z);
    frontier.h = estimate.value;
    frontier.open(node, this.origin, (direction.index << NODE_BITS) | from);
  }

  /** Each fork is noted in the frontier without being queued, so that a worse sweep which meets it ends there. */
  private sweep(
    from: number,
    page: Page,
    x: number,
    y: number,
    direction: Direction,
    frontier: Frontier,
  ): void {
    const { table, runs, stops, leash, numbering } = this;
    const { even } = this.rules.pruning;
    const { index, left, right, moveX, moveY, natural } = direction;
    const { revision } = table;
    let steps = 0;
    let line = lineOf(x, y, direction);
    // Bit n is set if the query may have a stop at the cell n steps on. The top one marks the end of what was read.
    let crossings = 0;
    for (let room = MOST_FORKS, slack = Math.min(LONGEST_SWEEP, leash.stepsFrom(x, y, direction)); ;) {
      if (crossings < 4) crossings = (stops.ahead(x, y, direction) & ((2 << WINDOW) - 1)) | (2 << WINDOW);
      crossings >>= 1;
      steps = (steps + 1) | 0;
      x = (x + moveX) | 0;
      y = (y + moveY) | 0;
      if (x >> 5 !== page.column || y >> 5 !== page.row) {
        page = table.pageNear(page, x, y);
        if (page.revision !== revision) page.renew(revision);
        if (this.countsPages) numbering.nodeIn(page, x, y);
        line = lineOf(x, y, direction);
      }
      if (--slack === 0) break;
      // Bits rise in the order in which the sweep meets their cells.
      const bit = (x ^ (moveX >> 1)) & 31;
      const empty = (page.emptyOn(line) >>> bit) & ~crossings;
      if (empty & 1) {
        let known = Math.min(31 - Math.clz32(~empty & (empty + 1)), slack);
        if (leash.isTight) known = Math.min(known, leash.stepsWith(page.longestOn(line), x, y, direction));
        // The loop's next turn takes the step from the last of them.
        const passed = known - 1;
        if (passed >= 0) {
          if ((page.endsOn(line) >>> bit) << (31 - passed) !== 0) return;
          crossings >>= passed;
          steps = (steps + passed) | 0;
          slack = (slack - passed) | 0;
          x = (x + Math.imul(passed, moveX)) | 0;
          y = (y + Math.imul(passed, moveY)) | 0;
          continue;
        }
      }
      let kind = table.kindIn(page, ((y & 31) << 5) | (x & 31));
      if (kind >= MIXED) break;
      if (crossings & 1) {
        const node = numbering.nodeIn(page, x, y);
        if (this.isGoal(node)) break;
        kind &= ~this.network.markAt(node);
      }
      const useful = even[((kind & 0xff) << 3) | index];
      if ((useful & ~natural) !== 0) break;
      let leftRun = (useful >> left.index) & 1 && runs.from(page, x, y, left, leash.stepsFrom(x, y, left));
      let rightRun =
        (useful >> right.index) & 1 && runs.from(page, x, y, right, leash.stepsFrom(x, y, right));
      if (crossings & 1) {
        leftRun = stops.cut(leftRun, x, y, left);
        rightRun = stops.cut(rightRun, x, y, right);
      }
      if (((leftRun | rightRun) & 1) === 1) {
        if (room-- === 0) break;
        const node = numbering.nodeIn(page, x, y);
        frontier.g = frontier.costOf(from) + steps * direction.length * this.rate;
        if (!frontier.isImproved(node)) return;
        frontier.record(node, (index << NODE_BITS) | from);
        from = node;
        steps = 0;
        if (leftRun & 1) this.jump(node, page, x, y, left, leftRun >> 1, frontier);
        if (rightRun & 1) this.jump(node, page, x, y, right, rightRun >> 1, frontier);
      } else if ((crossings & 1) === 0)
        page.noteEmpty(line, bit, Math.max(leftRun, rightRun) >> 1, (~useful >> index) & 1);
      if (((useful >> index) & 1) === 0) return;
    }
    this.jump(
      from,
      page,
      (x - Math.imul(steps, moveX)) | 0,
      (y - Math.imul(steps, moveY)) | 0,
      direction,
      steps,
      frontier,
    );
  }

  private takeLinks(node: number, frontier: Frontier): void {
    const { network, estimate } = this;
    for (const { leaves, far, link } of network.endsAt(node)) {
      estimate.measureAt(far.x, far.y, far.z);
      if (!leaves || estimate.value === Infinity) continue;
      const next = network.nodeAt(far);
      if (!network.isOpen(next) || !frontier.improves(next, frontier.costOf(node) + link.cost)) continue;
      frontier.h = estimate.value;
      frontier.open(next, node, (NO_ARRIVAL << NODE_BITS) | node);
    }
  }
}

/** Which of its page's lines a sweep through a cell follows. */
function lineOf(x: number, y: number, { slot, moveX, moveY }: Direction): number {
  return (slot << 6) | ((Math.imul(x & 31, moveY) - Math.imul(y & 31, moveX)) & 63);
}
