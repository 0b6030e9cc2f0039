import { NONE, type Frontier } from '../../core/frontier.js';
import { withHeadings, type Departure, type HeadedSource } from '../../core/headings.js';
import { Steps, type Network } from '../../core/network.js';
import type { Mover } from '../mover.js';
import { BUCKETS_PER_STEP, type Method } from './accelerator.js';
import type { Estimate } from './estimate.js';
import type { PathBuilder, PathGround } from './path-builder.js';
import { settleTies } from './settle-ties.js';
import { traceStates } from './states.js';

/** What the general search reads of a query, on a grid or on a world. */
interface GeneralQuery<Ground> extends Departure {
  readonly mover: Pick<Mover, 'algorithm' | 'weight' | 'estimate' | 'usesOwnEstimate'>;
  readonly network: Ground;
  readonly destination: { includes(cell: number): boolean };
}

/** Searches cell by cell under any mix of rules, goals and algorithms. */
export class GeneralSearch<Ground extends PathGround & Network<unknown>> implements Method<Ground> {
  private readonly source: HeadedSource;
  private readonly steps = new Steps();
  /** A step adds its cost times the first to g, plus the second: this is all that sets algorithms apart. */
  private readonly costShare: number;
  private readonly stepShare: number;

  constructor(
    private readonly query: GeneralQuery<Ground>,
    private readonly estimate: Pick<Estimate, 'atStart' | 'measure' | 'value'>,
  ) {
    const { algorithm } = query.mover;
    this.source = withHeadings(query.network, query);
    this.stepShare = algorithm === 'bfs' ? 1 : 0;
    this.costShare = algorithm === 'greedy' ? 0 : 1 - this.stepShare;
  }

  open(frontier: Frontier): void {
    const { source, query } = this;
    const { mover } = query;
    const isLoose = mover.usesOwnEstimate || mover.algorithm === 'dijkstra';
    const width = isLoose ? source.bucketWidth / BUCKETS_PER_STEP : this.stepShare;
    // A weighted search keeps its promise without reopening, unless the caller's estimate is inconsistent.
    frontier.reset(
      source.nodeCount,
      width,
      isLoose || mover.weight <= 1 || typeof mover.estimate === 'function',
    );
    frontier.push(source.first, NONE, 0, this.estimate.atStart * mover.weight);
  }

  expand(node: number, frontier: Frontier): boolean {
    const { source, steps, estimate, costShare, stepShare, query } = this;
    const { statesPerPlace } = source;
    if (query.destination.includes((node / statesPerPlace) | 0)) return true;
    source.stepsFrom(node, steps);
    const here = frontier.costOf(node) + stepShare;
    for (let i = 0; i < steps.count; i++) {
      const next = steps.nodes[i];
      frontier.g = here + steps.costs[i] * costShare;
      if (!frontier.isImproved(next)) continue;
      estimate.measure(statesPerPlace === 1 ? next : (next / statesPerPlace) | 0);
      frontier.h = estimate.value * query.mover.weight;
      if (costShare === 0 && frontier.trace) frontier.trace.stepCost = steps.costs[i];
      frontier.open(next, node);
    }
    return false;
  }

  trace(node: number, frontier: Frontier, builder: PathBuilder<Ground>): number {
    const { source } = this;
    const { network, zones } = this.query;
    const states = frontier.pathTo(node);
    if (network.turnCost === 0 && (zones || network.alternatesDiagonals)) {
      return traceStates(network, source, settleTies(network, source, states, builder), builder);
    }
    const cost = traceStates(network, source, states, builder);
    if (network.turnCost === 0) builder.straighten(network);
    return cost;
  }
}
