import { NONE, type Frontier } from '../core/frontier.js';
import type { Allowance } from '../core/table-sync.js';
import type { Trace } from '../core/trace.js';
import { readZones, type Zone, type Zones } from '../core/zones.js';
import { GraphEstimate } from './estimate.js';
import { GraphExpander } from './expander.js';
import { GraphNetwork } from './network.js';
import type { PreparedGraph } from './prepared.js';
import type { GraphAlgorithm } from './query.js';
import type { ArcRules } from './rules.js';
import type { GraphStore, GraphView } from './store.js';

/** A checked query. It holds keys, since node numbers may change hands between slices. */
export interface GraphQuery<Key, Data, Place = Key> {
  readonly start: Place;
  /** Empty if there is a `test`. */
  readonly goals: readonly Place[];
  readonly test: ((key: Key) => boolean) | undefined;
  readonly blockers: readonly Key[];
  readonly zones: readonly Zone<Key>[] | undefined;
  readonly rules: ArcRules<Key, Data> | undefined;
  readonly algorithm: GraphAlgorithm;
  readonly wantsClosest: boolean;
}

/** With more goals than this, estimating costs more than it saves. */
const MOST_ESTIMATED_GOALS = 16;

/** The graph as the current attempt at a query sees it: what arcs cost, and how to search them. */
export class GraphAttempt<Key, Data> {
  view: GraphView<Key, Data>;
  /** Set by `open`. */
  estimate: GraphEstimate | undefined = undefined;
  /** The node that the mover stands on; NONE if it stands on an edge. */
  private start = NONE;
  private blocked: ReadonlySet<number> | undefined = undefined;
  private zones: Zones | undefined = undefined;
  private trace: Trace | undefined = undefined;
  private usesIslands = true;
  private dropSnapshot: (() => void) | undefined = undefined;

  constructor(
    private readonly store: GraphStore<Key, Data>,
    private readonly query: GraphQuery<Key, Data, unknown>,
    private prepared: PreparedGraph | undefined,
  ) {
    this.view = store.view;
  }

  get isExact(): boolean {
    return this.query.algorithm !== 'bfs' && this.query.algorithm !== 'greedy';
  }

  /** The prepared tables, if they show the graph as it is. */
  get tables(): PreparedGraph | undefined {
    return this.prepared?.sync.revision === this.store.log.revision ? this.prepared : undefined;
  }

  /** Does without all that depends on what the finder has done before. */
  pin(): void {
    this.prepared = undefined;
    this.usesIslands = false;
  }

  /** True only if no way can join two nodes. */
  areApart(a: number, b: number): boolean {
    return this.usesIslands && this.store.islands.areApart(a, b);
  }

  /** A search reads the graph itself, so it always sees the latest revision. */
  catchUp(allowance: Allowance, revision: number): number | undefined {
    const { islands, log } = this.store;
    const isReady =
      (!this.usesIslands || islands.catchUp(allowance)) &&
      (this.prepared?.sync.catchUp(allowance, revision) ?? true);
    return isReady ? log.revision : undefined;
  }

  /** Turns to the graph as it is now. */
  look(start: number, isSnapshot = false): void {
    const { store, query } = this;
    this.view = isSnapshot ? { ...store.view } : store.view;
    this.start = start;
    this.blocked = query.blockers.length > 0 ? new Set(this.nodesLeft(query.blockers)) : undefined;
    this.zones = query.zones && readZones({ covering: (keys) => this.nodesLeft([...keys]) }, query.zones);
  }

  /**
   * Resets the frontier, with room for one node more than the graph has, and gives a neighbour loop with no goal yet.
   * @param near A node at or beside the start.
   * @param aims The nodes that the estimate leads to.
   */
  open(frontier: Frontier, near: number, aims: readonly number[]): GraphExpander {
    const { store, view, isExact } = this;
    this.trace = frontier.trace;
    const estimate = (this.estimate = this.estimateTo(near, aims));
    const expander = new GraphExpander(view, estimate, frontier);
    if (!isExact || this.blocked || this.zones || this.query.rules) {
      expander.costOf = (arc) => this.weightOf(this.costOf(arc));
    }
    if (view !== store.view) {
      this.dropSnapshot = store.log.beforeNextEdit(() => {
        Object.assign(view, store.copyOfView());
        expander.detach();
      });
    }
    const hasBuckets = isExact && !this.query.rules?.recosts;
    const bucketWidth = hasBuckets ? store.census.bucketWidth(estimate !== undefined) : 0;
    frontier.reset(view.arcs.nodeCount + 1, bucketWidth, isExact);
    return expander;
  }

  release(): void {
    this.dropSnapshot?.();
  }

  nodesLeft(keys: readonly Key[]): number[] {
    return keys.map((key) => this.store.nodes.get(key)).filter((node) => node !== undefined);
  }

  isBlocked(node: number): boolean {
    return this.blocked?.has(node) === true;
  }

  /** The graph as it is now, under the query's rules and blockers. */
  currentNetwork(): GraphNetwork<Key, Data> {
    return new GraphNetwork(this.store, this.query.rules, new Set(this.nodesLeft(this.query.blockers)));
  }

  /** Infinity if this query may not take the arc. */
  costOf(arc: number): number {
    const { arcs } = this.view;
    if (this.isBlocked(arcs.targetOf(arc))) return Infinity;
    return this.zones ? this.fareOf(arc) + this.tollAt(arcs.sourceOf(arc)) : this.fareOf(arc);
  }

  /** What an arc costs under the rules, whatever is at its ends. */
  fareOf(arc: number): number {
    const { view } = this;
    const cost = view.arcs.costOf(arc);
    return cost === Infinity ? cost : (this.query.rules?.costOf(view, arc) ?? cost);
  }

  /** What zones charge for leaving a node. */
  tollAt(node: number): number {
    return this.zones?.costOfLeaving(node, node === this.start) ?? 0;
  }

  /**
   * What the search is ordered by, for the step that it is about to offer. A watcher is told the true cost.
   * @param isStep False for the leg to a point on an edge that lies at its very node.
   */
  weightOf(cost: number, isStep = true): number {
    if (cost === Infinity || this.isExact) return cost;
    if (this.trace) this.trace.stepCost = cost;
    return this.query.algorithm === 'bfs' && isStep ? 1 : 0;
  }

  /**
   * The cheapest arc that this query may take from one node to another; NONE if there is none.
   * @param edge The only one that will do, if any.
   */
  arcBetween(from: number, to: number, edge: unknown): number {
    const { arcs, edges } = this.view;
    const allowed = arcs
      .outOf(from)
      .filter((arc) => arcs.targetOf(arc) === to && this.costOf(arc) < Infinity)
      .filter((arc) => edge === undefined || edges[arc >> 1] === edge);
    return allowed.sort((a, b) => this.costOf(a) - this.costOf(b))[0] ?? NONE;
  }

  private estimateTo(near: number, goals: readonly number[]): GraphEstimate | undefined {
    const { algorithm, rules } = this.query;
    if (algorithm === 'dijkstra' || algorithm === 'bfs') return undefined;
    if (goals.length === 0 || goals.length > MOST_ESTIMATED_GOALS) return undefined;
    const ratio = rules?.minCostRatio ?? 1;
    const lineWeight = algorithm === 'greedy' ? 1 : this.store.leastRatio.value * ratio;
    const landmarks = ratio > 0 ? this.tables?.landmarksFor([near, ...goals]) : undefined;
    if (lineWeight === 0 && landmarks === undefined) return undefined;
    return new GraphEstimate(this.view, near, goals, lineWeight, landmarks, ratio);
  }
}
