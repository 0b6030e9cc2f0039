import { checkNumber } from '../../core/check.js';
import type { LandmarkBound } from '../../core/landmarks/bound.js';
import type { Lattice } from '../geometry/lattice.js';
import type { Metric } from '../geometry/metric.js';
import type { EstimateFunction } from '../mover.js';
import type { CellLandmarks } from '../prepared/cell-landmarks.js';
import { KNOWN_LEVELS, savingBelow } from '../tables/cost-levels.js';
import type { MoveTable } from '../tables/move-table.js';
import type { CellQuery } from './query.js';

/** With more goals or links than this, measuring to each costs more than the estimate saves. */
const MOST_MEASURED = 24;

/** Each link that becomes a place takes a look at all the others. */
const MOST_LINK_LOOKS = 1500;

/** Each cell that ends a query is looked up in the landmarks. */
const MOST_ENDS = 1024;

/** The estimate of one query, for any lattice and rules. Our own never overshoots. */
export class Estimate {
  /** The outcome of `measure`: a float returned from a call that is not inlined would be garbage. */
  value = Infinity;
  /** Whether `measureLine` needs `refine` after it. */
  readonly hasMore: boolean = true;
  private readonly lattice: Lattice;
  private readonly metric: Metric;
  private readonly custom: EstimateFunction | undefined;
  private readonly targets: readonly number[];
  /** No way costs less than its length over open ground times `rate`, less `saving`, links aside. */
  private rate: number;
  private saving = 0;
  /** Where every way must go: a goal, or the start of a link. Each is an x and a y, and a cost from there on. */
  private readonly places: number[] = [];
  private readonly remainders: number[] = [];
  /** What any way costs at least that takes a link which is not among the places. */
  private ceiling = Infinity;
  /** With one place on a map that does not wrap, these say it all. */
  private readonly isLine: boolean = false;
  private readonly goalX: number = 0;
  private readonly goalY: number = 0;
  private readonly across: number = Infinity;
  private readonly down: number = Infinity;
  private readonly diagonal: number = Infinity;
  private readonly allowance: number = Infinity;
  /** One for each target. */
  private readonly landmarks: readonly LandmarkBound[] | undefined = undefined;

  /** How far from a target, over open ground, the query may end. */
  private readonly slack: number;

  constructor(private readonly query: CellQuery) {
    const { mover, start, destination } = query;
    const { algorithm, estimate, table, lattice, usesOwnEstimate } = mover;
    const isBlind = algorithm === 'dijkstra' || algorithm === 'bfs';
    // Many goals are measured as the first, and a slack that takes in the rest.
    const isCrowded = destination.targets.length > MOST_MEASURED && usesOwnEstimate;
    const targets = (this.targets = isBlind
      ? []
      : isCrowded
        ? destination.targets.slice(0, 1)
        : destination.targets);
    const spread = isCrowded
      ? destination.targets.reduce(
          (most, target) => Math.max(most, mover.metric.between(targets[0], target)),
          0,
        )
      : 0;
    const slack = (this.slack = destination.reach * mover.longestStep + spread);
    this.lattice = lattice;
    this.custom = typeof estimate === 'function' ? estimate : undefined;
    this.metric = typeof estimate === 'object' ? estimate : mover.metric;
    this.rate = algorithm === 'greedy' ? mover.leastCost || 1 : mover.leastCost;
    if (targets.length === 0) this.ceiling = 0;
    if (this.custom !== undefined || targets.length === 0) return;
    if (usesOwnEstimate && mover.network.rules.stepCost === undefined)
      this.raiseRate(table, start, mover.longestStep);
    this.saving += mover.shortfall * this.rate;
    for (const target of targets) this.addPlace(target, -slack * this.rate);
    if (table.links.size > 0) this.addLinks(table);
    this.isLine =
      this.remainders.length === 1 &&
      this.ceiling === Infinity &&
      this.metric.isLinear &&
      !lattice.wrapsX &&
      !lattice.wrapsY;
    this.goalX = this.places[0];
    this.goalY = this.places[1];
    this.across = this.metric.across * this.rate;
    this.down = this.metric.down * this.rate;
    this.diagonal = this.metric.saving * this.rate;
    this.allowance = this.saving - this.remainders[0];
    if (mover.landmarks !== undefined && !isCrowded && destination.area <= MOST_ENDS)
      this.landmarks = this.boundsFrom(mover.landmarks);
    this.hasMore = !this.isLine || this.landmarks !== undefined;
  }

  /** Landmarks know nothing of a blocked start. */
  get atStart(): number {
    const { network, start } = this.query;
    this.measure(start);
    return network.isOpen(start) ? this.value : 0;
  }

  measure(cell: number): void {
    this.measureAt(cell, this.lattice.xOf(cell), this.lattice.yOf(cell));
  }

  /** `measure`, for a caller that knows the cell's place. */
  measureAt(cell: number, x: number, y: number): void {
    this.measureLine(x, y);
    if (this.hasMore) this.refine(cell, x, y);
  }

  /** The first half of `measureAt`, which is small enough for V8 to inline into any loop. */
  measureLine(x: number, y: number): void {
    const across = Math.abs((x - this.goalX) | 0) | 0;
    const down = Math.abs((y - this.goalY) | 0) | 0;
    const value =
      across * this.across + down * this.down + Math.min(across, down) * this.diagonal - this.allowance;
    this.value = value > 0 ? value : 0;
  }

  /** The second half. */
  refine(cell: number, x: number, y: number): void {
    if (!this.isLine) this.measurePlaces(cell, x, y);
    if (this.landmarks !== undefined) this.askLandmarks(this.landmarks, cell);
  }

  private measurePlaces(cell: number, x: number, y: number): void {
    const { places, remainders, metric } = this;
    if (this.custom !== undefined) return this.ask(this.custom, cell);
    let least = this.ceiling;
    for (let i = 0; i < remainders.length; i++) {
      metric.measureGap(x - places[2 * i], y - places[2 * i + 1]);
      const cost = metric.distance * this.rate + remainders[i];
      if (cost < least) least = cost;
    }
    this.value = least > this.saving ? least - this.saving : 0;
  }

  private askLandmarks(landmarks: readonly LandmarkBound[], cell: number): void {
    let bound = Infinity;
    for (let i = 0; i < landmarks.length; i++) {
      landmarks[i].measure(cell);
      if (landmarks[i].bound < bound) bound = landmarks[i].bound;
    }
    if (bound > this.value) this.value = bound;
  }

  private boundsFrom(landmarks: CellLandmarks): LandmarkBound[] | undefined {
    const { destination, network, start } = this.query;
    const bounds: LandmarkBound[] = [];
    for (let i = 0; i < this.targets.length; i++) {
      const ends = destination.isOneCell
        ? this.targets
        : destination.endsNear(i).filter((end) => network.isOpen(end));
      if (ends.length === 0) continue;
      const bound = landmarks.towards(start, ends);
      if (bound === undefined) return undefined;
      bounds.push(bound);
    }
    return bounds;
  }

  /** A few cheap cells need not lower the estimate everywhere: a path can enter each of them only once. */
  private raiseRate({ ground, leastSideCost, sides }: MoveTable, start: number, longestStep: number): void {
    if (ground.isUniform && leastSideCost >= ground.least) return;
    const { costs, counts } = ground.levels;
    const distance = Math.min(...this.targets.map((target) => this.metric.between(start, target)));
    for (let level = 0; level < Math.min(costs.length, KNOWN_LEVELS); level++) {
      const saving =
        savingBelow(costs, counts, level) + sides.size * Math.max(0, costs[level] - leastSideCost);
      if (costs[level] * distance - saving * longestStep <= this.rate * distance - this.saving) continue;
      this.rate = costs[level];
      this.saving = saving * longestStep;
    }
  }

  private addPlace(cell: number, remainder: number): void {
    this.places.push(this.lattice.xOf(cell), this.lattice.yOf(cell));
    this.remainders.push(remainder);
  }

  /** Dijkstra's algorithm back from the goals, over the links alone. Only those that beat walking become places. */
  private addLinks({ links }: MoveTable): void {
    const { metric, rate, places, remainders } = this;
    const waiting: { from: number; to: number; cost: number; walking: number; taking: number }[] = [];
    for (const [from, ends] of links) {
      for (const { leaves, cell: to, link } of ends) {
        if (leaves && link.cost < rate * metric.between(from, to))
          waiting.push({ from, to, cost: link.cost, walking: Infinity, taking: Infinity });
      }
    }
    const costVia = (place: number, cell: number): number => {
      metric.measureGap(
        this.lattice.xOf(cell) - places[2 * place],
        this.lattice.yOf(cell) - places[2 * place + 1],
      );
      return Math.max(0, metric.distance * rate + remainders[place]);
    };
    for (let place = 0; place < remainders.length; place++) {
      let best: (typeof waiting)[number] | undefined;
      for (const link of waiting) {
        link.walking = Math.min(link.walking, costVia(place, link.from));
        link.taking = Math.min(link.taking, link.cost + costVia(place, link.to));
        if (link.taking < link.walking && link.taking < (best?.taking ?? Infinity)) best = link;
      }
      if (best === undefined || place + 1 < remainders.length) continue;
      if (place < MOST_MEASURED && place * waiting.length < MOST_LINK_LOOKS)
        this.addPlace(best.from, best.taking);
      else this.ceiling = best.taking;
    }
  }

  private ask(custom: EstimateFunction, cell: number): void {
    const { lattice } = this;
    // The function measures to a target, not to the cells near it, so only they can be asked about safely.
    const ends = this.slack > 0 ? [] : this.targets;
    this.value = ends.length > 0 ? Infinity : 0;
    for (const end of ends) {
      const guess = checkNumber('The estimate', custom(lattice.pointOf(cell), lattice.pointOf(end)), 0);
      this.value = Math.min(this.value, guess);
    }
  }
}
