import type { Direction } from '../../cells/jump/direction.js';
import { HORIZON } from '../../cells/jump/jump-search.js';
import type { QueryStops } from '../../cells/jump/query-stops.js';
import { BUCKETS_PER_STEP, type Method } from '../../cells/search/accelerator.js';
import type { PathBuilder } from '../../cells/search/path-builder.js';
import { NONE, type Frontier } from '../../core/frontier.js';
import type { Numbering } from '../tables/numbering.js';
import { LINKED, MIXED as MIXED_KIND, RULED, type Page } from '../tables/page.js';
import type { PageTable } from '../tables/page-table.js';
import { LONGEST_RUN, Runs } from '../tables/runs.js';
import type { WorldNetwork } from '../tables/world-network.js';
import type { WorldEstimate } from './estimate.js';
import type { JumpRules } from './jump-rules.js';
import { Leash } from './leash.js';
import type { WorldQuery } from './query.js';

/** V8 folds a module's own constants into code, but loads imported ones each time. */
const MIXED = MIXED_KIND;

/** How many steps ahead one read of the query's stops looks. */
const WINDOW = 24;

/** A sweep queues its remainder after this many forks, as the rest is often never needed. */
const MOST_FORKS = 12;

/** A node's label is the node before it, under the direction from there. This one is for a link, and for the start. */
const NO_ARRIVAL = 8;
const NODE_BITS = 27;
const NODE_MASK = (1 << NODE_BITS) - 1;

/**
 * Jump point search on a world, with the pruning of a grid's. Runs and sweeps cross seams without a stop. A world has
 * no table of where sweeps fork, which an edit would have to mend without end, so a sweep looks at each of its cells.
 */
export class WorldJumpSearch implements Method<WorldNetwork> {
  private readonly network: WorldNetwork;
  private readonly numbering: Numbering;
  private table: PageTable;
  private runs: Runs;
  private stops!: QueryStops;
  private readonly leash = new Leash();
  private readonly goal: number;
  private readonly horizon: number;
  private readonly firstEstimate: number;
  /** The node being expanded, which a watcher is shown as the parent of all that it leads to. */
  private origin = NONE;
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
    this.horizon = HORIZON * estimate.rate;
    this.firstEstimate = estimate.atStart;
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
    frontier.h = this.firstEstimate;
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
    if (network.isEndless) this.tighten(node, x, y, page.z, frontier);
    const isEven = kind < MIXED && arrival !== NO_ARRIVAL;
    const useful = isEven
      ? pruning.even[((kind & 0xff & ~network.markAt(node)) << 3) | arrival]
      : this.onwardFrom(page, node, kind, arrival);
    for (let bits = useful; bits !== 0; bits &= bits - 1) {
      const direction = directions[31 - Math.clz32(bits & -bits)];
      if (kind < MIXED) this.rate = page.costs[node & 1023];
      else this.rate = network.rateInto(network.neighbour(node, direction.index), direction.index);
      if (isFar) this.jump(node, page, x, y, direction, 1, frontier);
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
    const nodes: number[] = [];
    for (let node = end; node !== start; node = frontier.parentOf(node) & NODE_MASK) nodes.push(node);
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

  private tighten(node: number, x: number, y: number, z: number, frontier: Frontier): void {
    const { estimate } = this;
    estimate.measureAt(x, y, z);
    const detour = (frontier.costOf(node) + estimate.value - this.firstEstimate) / estimate.rate;
    this.leash.tighten(x, y, estimate.aim, Math.min(Math.max(0, detour), LONGEST_RUN) | 0);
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
    x = (x + Math.imul(steps, direction.moveX)) | 0;
    y = (y + Math.imul(steps, direction.moveY)) | 0;
    const isOnPage = x >> 5 === page.column && y >> 5 === page.row;
    const node = isOnPage ? numbering.nodeIn(page, x, y) : numbering.nodeAt(x, y, page.z);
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
    let steps = 0;
    let crossings = 0;
    for (let room = MOST_FORKS, slack = leash.stepsFrom(x, y, direction), unread = 0; ;) {
      if (unread-- === 0) {
        crossings = stops.ahead(x, y, direction);
        unread = WINDOW - 1;
      }
      crossings >>= 1;
      steps = (steps + 1) | 0;
      x = (x + moveX) | 0;
      y = (y + moveY) | 0;
      if (x >> 5 !== page.column || y >> 5 !== page.row) page = table.pageNear(page, x, y);
      if (--slack === 0) break;
      let kind = table.kindIn(page, ((y & 31) << 5) | (x & 31));
      if (kind >= MIXED) break;
      if (crossings & 1) {
        const node = numbering.nodeIn(page, x, y);
        if (this.isGoal(node)) break;
        kind &= ~this.network.markAt(node);
      }
      const useful = even[((kind & 0xff) << 3) | index];
      if ((useful & ~natural) !== 0 || this.rate > this.horizon) break;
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
      }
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
