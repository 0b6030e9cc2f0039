import { NONE, TOLERANCE, type Frontier } from '../core/frontier.js';
import { grown } from '../core/grow.js';
import { withHeadings, type HeadedSource } from '../core/headings.js';
import { Steps, type Network, type StepTable } from '../core/network.js';
import { advance, type Expander } from '../core/search.js';
import { checkBounded } from './arguments.js';
import { Basin, isTight } from './basin.js';
import { Plateaus, type PlateauSource } from './plateaus.js';
import { TableFlood } from './table-flood.js';

/** Where a field lets a mover stop. */
export interface EndCosts {
  /** Holds every node with a finite `costAt`. */
  readonly nodes: Iterable<number>;
  /** What stopping at a node costs: 0 at a goal, and Infinity where the mover must go on. */
  costAt(node: number): number;
  /** States that are farther from every end count as having no way. */
  readonly maxCost?: number;
}

/** Taking a distance away and finding it again costs many times as much as finding it once. */
const REBUILD_SHARE = 1 / 8;

/** A flood from the rim of a hole undoes about as much of its own work as one from this many goals. */
const RIM_GOALS = 64;

/**
 * The least cost from every state (a node and a heading) to an end. No parents are kept: the way on is read
 * from the distances, so it does not depend on the order in which they were found or repaired.
 */
export class FieldDistances<Place> implements Expander, PlateauSource {
  /**
   * By state. Infinity where it is blocked or leads to no end. On a network that grows it may lack the latest states,
   * which lead to none, and is replaced as they get distances.
   */
  values: Float64Array;
  readonly source: HeadedSource;
  /** What `trace` found. */
  traced = new Int32Array(64);
  /** Saves a call a node where states are nodes. */
  private readonly inward: Network<Place> | HeadedSource;
  /** By state, one more than its next state; 0 until it is asked for, and once a distance beside it changes. */
  private nexts: Int32Array;
  private readonly maxCost: number;
  private readonly steps = new Steps();
  private readonly plateaus = new Plateaus(this);

  /** @param spare Distances that are no longer needed, whose memory is used again if it fits. */
  constructor(
    readonly network: Network<Place>,
    private readonly ends: EndCosts,
    spare?: FieldDistances<Place>,
  ) {
    const source = (this.source = withHeadings(network));
    this.inward = source.statesPerPlace === 1 ? network : source;
    this.maxCost = ends.maxCost ?? Infinity;
    const fits = spare?.values.length === source.nodeCount;
    this.values = fits ? spare.values : new Float64Array(source.nodeCount);
    this.nexts = fits ? spare.nexts.fill(0) : new Int32Array(source.nodeCount);
  }

  build(frontier: Frontier): void {
    this.makeRoom();
    const { values, network, source, ends } = this;
    const states = this.statesOf(ends.nodes).filter((state) => network.isOpen(this.nodeOf(state)));
    values.fill(Infinity);
    for (const state of states) values[state] = ends.costAt(this.nodeOf(state));
    // In a flee field every state is an end, but most are beaten by a neighbour and will be reached from there.
    const roots = states.filter((state) => this.leastOnward(state) >= values[state] * TOLERANCE);
    frontier.reset(values.length, source.bucketWidth);
    for (const root of roots) frontier.push(root, NONE, values[root], 0);
    const table = this.stepTable();
    drain(table ? new TableFlood(table, values, roots.length) : this, frontier);
  }

  /**
   * Catches up with changes to the steps between these nodes, in two phases: take
   * away every distance that no step bears out any more, then spread the distances that are left.
   */
  repair(changed: Iterable<number>, frontier: Frontier): void {
    this.makeRoom();
    const { values, nexts, inward, steps } = this;
    this.plateaus.forget();
    const stale = this.statesOf(changed);
    const suspects = stale.slice();
    for (const state of stale) nexts[state] = 0;
    const limit = stale.length + values.length * REBUILD_SHARE;
    for (let i = 0; i < suspects.length; i++) {
      const state = suspects[i];
      const lost = values[state];
      if (lost === Infinity || this.isSupported(state)) continue;
      values[state] = Infinity;
      nexts[state] = 0;
      if (stale.push(state) > limit) {
        nexts.fill(0);
        return this.build(frontier);
      }
      inward.stepsInto(state, steps);
      for (let step = 0; step < steps.count; step++) {
        const before = values[steps.nodes[step]];
        nexts[steps.nodes[step]] = 0;
        if (before < Infinity && isTight(before, steps.costs[step], lost)) suspects.push(steps.nodes[step]);
      }
    }
    this.spread(stale, frontier);
  }

  /**
   * Catches up with the loss of some ends. Every distance that may have led to one is taken away, unchecked, and the
   * hole is flooded from its rim. Few have an equal way to another end, so that beats `repair`.
   */
  withdraw(nodes: readonly number[], frontier: Frontier): void {
    const { values } = this;
    this.plateaus.forget();
    const basin = new Basin(values, this.nexts, this.statesOf(nodes));
    const table = this.stepTable();
    if (table === undefined) {
      basin.empty(this.inward);
      return this.spread(basin.states.subarray(0, basin.count), frontier);
    }
    frontier.reset(values.length, this.source.bucketWidth);
    for (const state of basin.emptyTabled(table)) {
      if (!frontier.isReached(state)) frontier.push(state, NONE, values[state], 0);
    }
    drain(new TableFlood(table, values, RIM_GOALS), frontier);
  }

  expand(state: number, frontier: Frontier): boolean {
    const { steps, maxCost } = this;
    this.inward.stepsInto(state, steps);
    if (this.network.grows) this.makeRoom(frontier);
    const { values, nexts } = this;
    const { nodes, costs, count } = steps;
    const here = values[state];
    nexts[state] = 0;
    for (let i = 0; i < count; i++) {
      const before = nodes[i];
      const distance = here + costs[i];
      nexts[before] = 0;
      if (distance >= values[before] * TOLERANCE || distance * TOLERANCE > maxCost) continue;
      values[before] = distance;
      frontier.push(before, NONE, distance, 0);
    }
    return false;
  }

  /** Makes room for the states that the network has numbered since. */
  makeRoom(frontier?: Frontier): void {
    const { nodeCount } = this.source;
    const { length } = this.values;
    checkBounded(this.network, 'maxCost', this.maxCost);
    frontier?.reserve(nodeCount);
    if (nodeCount <= length) return;
    this.values = grown(this.values, nodeCount).fill(Infinity, length);
    this.nexts = grown(this.nexts, nodeCount);
  }

  nodeOf(state: number): number {
    const { statesPerPlace } = this.source;
    return statesPerPlace === 1 ? state : (state / statesPerPlace) | 0;
  }

  /** The state to step to, also from a blocked one; NONE at an end, and where no end can be reached. */
  next(state: number): number {
    const known = this.nexts[state];
    return known > 0 ? known - 1 : this.findNext(state);
  }

  /** Puts the nodes from a state to its end in `traced`, and gives their number: 0 if there is no way. */
  trace(start: number): number {
    const { nexts } = this;
    let { traced } = this;
    let length = 0;
    for (let state = start; state !== NONE;) {
      if (length === traced.length) traced = this.traced = grown(traced);
      // The inner loop makes no call, so it keeps its arrays in registers.
      for (const room = traced.length; state !== NONE && length < room; state = nexts[state] - 1)
        traced[length++] = state;
      if (state === NONE) state = this.findNext(traced[length - 1]);
    }
    if (this.source.statesPerPlace > 1) for (let i = 0; i < length; i++) traced[i] = this.nodeOf(traced[i]);
    return length === 1 && this.values[start] === Infinity ? 0 : length;
  }

  /** Free steps do not count, or the two ends of a free link would vouch for each other for ever. */
  isSupported(state: number): boolean {
    return this.network.isOpen(this.nodeOf(state)) && (this.descent(state) !== NONE || this.isEnd(state));
  }

  isOnWay(from: number, cost: number, to: number): boolean {
    return this.values[from] < Infinity && isTight(this.values[from], cost, this.values[to]);
  }

  /** Only a descent is remembered: it alone depends on nothing but the distances beside it. */
  private findNext(state: number): number {
    if (this.values[state] === Infinity)
      return this.network.isOpen(this.nodeOf(state)) ? NONE : this.wayOut(state);
    if (this.isEnd(state)) return NONE;
    const step = this.descent(state);
    if (step === NONE) return this.plateaus.next(state);
    this.nexts[state] = this.steps.nodes[step] + 1;
    return this.steps.nodes[step];
  }

  private stepTable(): StepTable | undefined {
    return this.source.statesPerPlace === 1 && this.maxCost === Infinity
      ? this.network.stepTable?.()
      : undefined;
  }

  private statesOf(nodes: Iterable<number>): number[] {
    const { statesPerPlace } = this.source;
    const states: number[] = [];
    for (const node of nodes) for (let i = 0; i < statesPerPlace; i++) states.push(node * statesPerPlace + i);
    return states;
  }

  /** Gives each of these states the best distance that it can see, and passes on all that improve. */
  private spread(states: Iterable<number>, frontier: Frontier): void {
    const { values } = this;
    frontier.reset(values.length, this.source.bucketWidth);
    for (const state of states) {
      if (!this.network.isOpen(this.nodeOf(state))) continue;
      const best = Math.min(this.ends.costAt(this.nodeOf(state)), this.leastOnward(state));
      if (best >= values[state] * TOLERANCE || best * TOLERANCE > this.maxCost) continue;
      values[state] = best;
      frontier.push(state, NONE, best, 0);
    }
    drain(this, frontier);
  }

  /** Lists the state's steps, and gives the least distance by way of one. */
  private leastOnward(state: number): number {
    const { values, steps } = this;
    let least = Infinity;
    this.source.stepsFrom(state, steps);
    for (let i = 0; i < steps.count; i++) {
      const distance = steps.costs[i] + values[steps.nodes[i]];
      if (distance < least) least = distance;
    }
    return least;
  }

  private isEnd(state: number): boolean {
    return this.ends.costAt(this.nodeOf(state)) * TOLERANCE <= this.values[state];
  }

  /** Lists the state's steps, and gives the index of the first that is on a cheapest way and leads lower. */
  private descent(state: number): number {
    const { values, steps } = this;
    const here = values[state];
    let diagonal = NONE;
    this.source.stepsFrom(state, steps);
    for (let i = 0; i < steps.count; i++) {
      const there = values[steps.nodes[i]];
      if (!(there < here * TOLERANCE && isTight(here, steps.costs[i], there))) continue;
      // Where a zigzag costs no more than a straight line, straight steps come first.
      if (!this.network.hasCheapDiagonals || steps.headings[i] % 2 !== 1) return i;
      if (diagonal === NONE) diagonal = i;
    }
    return diagonal;
  }

  private wayOut(state: number): number {
    const { values, steps } = this;
    const least = this.leastOnward(state);
    if (least * TOLERANCE > this.maxCost) return NONE;
    for (let i = 0; i < steps.count && least < Infinity; i++) {
      if (isTight(least, steps.costs[i], values[steps.nodes[i]])) return steps.nodes[i];
    }
    return NONE;
  }
}

function drain(expander: Expander, frontier: Frontier): void {
  while (advance(expander, frontier, 2 ** 30 - 1) > 0);
}
