import { Flood } from '../../core/flood.js';
import { NONE, type Frontier } from '../../core/frontier.js';
import type { Network } from '../../core/network.js';
import { advance } from '../../core/search.js';
import { exitsOf, freeStepCost, leastOnward } from './steps.js';

/** A table holds 0 for "not measured", so that its untouched pages take no memory, and this for a distance of 0. */
const ZERO = 2 ** -126;
/** Up to this many of the cheapest step, single precision resolves a thousandth of one. */
const SINGLE_PRECISION_RANGE = 2 ** 14;
const SLICE = 256;

/**
 * The cost from any node to the nearest of some goals. It measures only as far out as it is asked about, so a
 * short trip on a large map is cheap. It is good until the network changes.
 */
export class GoalDistances<Place> {
  /** How many nodes it knows the cost from. */
  measured = 0;
  private table: Float32Array | Float64Array | undefined = undefined;
  private isWhole = false;

  /** @param frontier Scratch memory, which any number of these may share. */
  constructor(
    private readonly network: Network<Place>,
    private readonly goals: readonly number[],
    private readonly frontier: Frontier,
  ) {}

  /** Infinity if no goal can be reached. */
  from(node: number): number {
    const known = this.table === undefined ? 0 : this.table[node];
    return known > ZERO ? known : known === ZERO ? 0 : this.measure(node);
  }

  private measure(node: number): number {
    const { network } = this;
    if (this.goals.includes(node)) return 0;
    if (!network.isOpen(node)) return leastOnward(network, node, (next) => this.from(next));
    if (this.isWhole) return Infinity;
    this.floodTo(node);
    return this.from(node);
  }

  /** Floods backwards from the goals as far as `node`, and a margin beyond it for detours. */
  private floodTo(node: number): void {
    const { frontier, network } = this;
    const flood = new Flood(network, true);
    flood.freeStepCost = freeStepCost(network);
    flood.start(frontier, new Set(this.goals), network.bucketWidth);
    const { expanded } = flood;
    while (!expanded.includes(node, -SLICE) && frontier.peek() !== NONE) advance(flood, frontier, SLICE);
    advance(flood, frontier, SLICE + (expanded.length >> 2));
    this.isWhole = frontier.peek() === NONE;
    this.measured = expanded.length;

    const farthest = expanded.length === 0 ? 0 : frontier.costOf(expanded[expanded.length - 1]);
    const isNarrow = farthest < flood.leastStep * SINGLE_PRECISION_RANGE;
    const table = (this.table = new (isNarrow ? Float32Array : Float64Array)(network.nodeCount));
    for (let i = 0; i < expanded.length; i++) table[expanded[i]] = frontier.costOf(expanded[i]) || ZERO;
  }
}

/** The open nodes among `ends` or, if all are blocked, the nodes next to them. */
export function approachesTo<Place>(network: Network<Place>, ends: readonly number[]): number[] {
  const open = ends.filter((end) => network.isOpen(end));
  return open.length > 0 ? open : ends.flatMap((end) => exitsOf(network, end).map(({ node }) => node));
}
