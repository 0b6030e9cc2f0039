import { checkChoice, checkFlag, checkNoOptions, checkOptions, show } from '../core/check.js';
import { complete, Job, type Work } from '../core/job.js';
import type { Finder, Network } from '../core/network.js';
import { QueryDriver, type MapProblem } from '../core/query-driver.js';
import { FrontierPool, Search, SEARCH_OPTIONS } from '../core/search.js';
import { copyZones, readZones } from '../core/zones.js';
import type { GraphQuery } from './attempt.js';
import { EdgePointProblem } from './edge-point-problem.js';
import { EdgePoint } from './edge-point.js';
import { storeOf, type Graph } from './graph.js';
import type { Stop } from './legs.js';
import { GraphNetwork } from './network.js';
import { prepareGraph, type PreparedGraph } from './prepared.js';
import { GraphProblem } from './problem.js';
import type {
  EdgePointGoal,
  EdgePointResult,
  GraphAlgorithm,
  GraphFinderOptions,
  GraphGoal,
  GraphResult,
  GraphSearchOptions,
} from './query.js';
import { compileRules, RULE_OPTIONS, type EdgeRules } from './rules.js';
import type { GraphStore } from './store.js';

const ALGORITHMS = ['auto', 'astar', 'dijkstra', 'bfs', 'greedy'] as const;
const QUERY_OPTIONS = [...SEARCH_OPTIONS, ...RULE_OPTIONS, 'blockers', 'zones', 'closest'];

/** One kind of mover on a graph. It sees edits to the graph without being told. */
export class GraphFinder<Key = string | number, Data = unknown> implements Finder<
  Key,
  GraphResult<Key, Data>
> {
  /** What flow fields, range and the other whole-map answers read. */
  readonly network: Network<Key>;
  private readonly store: GraphStore<Key, Data>;
  private readonly rules: EdgeRules<Key, Data>;
  private readonly algorithm: GraphAlgorithm;
  private readonly pool = new FrontierPool();
  private prepared: PreparedGraph | undefined = undefined;

  constructor(
    readonly graph: Graph<Key, Data>,
    options: GraphFinderOptions<NoInfer<Key>, NoInfer<Data>> = {},
  ) {
    this.store = storeOf(graph);
    checkOptions('options', options, [...RULE_OPTIONS, 'algorithm']);
    this.algorithm = checkChoice('algorithm', options.algorithm ?? 'auto', ALGORITHMS);
    this.rules = { ...options };
    this.network = new GraphNetwork(this.store, compileRules(this.rules));
  }

  /**
   * Whether `prepare()` has run and its landmarks are in use. They rest while any two nodes are joined more
   * cheaply than they were then; searches are slower meanwhile, and still exact.
   */
  get isPrepared(): boolean {
    this.prepared?.sync.refresh();
    return this.prepared?.cache.holds ?? false;
  }

  /**
   * The cheapest path from a node to a goal.
   *
   * The search aims at its goals by {@link Graph.estimate}, unless the goal is a test or there are more than 16. A
   * goal on another island needs no search, except the first time after the edit that split it off.
   */
  find(from: Key, to: GraphGoal<Key>, options?: GraphSearchOptions<Key, Data>): GraphResult<Key, Data>;
  /** The cheapest path that starts or ends on an edge. A part of an edge costs its share of the whole. */
  find(
    from: Key | EdgePoint<Key, Data>,
    to: EdgePointGoal<Key, Data>,
    options?: GraphSearchOptions<Key, Data>,
  ): EdgePointResult<Key, Data>;
  find(
    from: Stop<Key, Data>,
    to: EdgePointGoal<Key, Data>,
    options?: GraphSearchOptions<Key, Data>,
  ): EdgePointResult<Key, Data> {
    return this.begin(from, to, options).finish();
  }

  /**
   * The same search as {@link GraphFinder.find}, to run in slices. You may edit the graph between them. If that
   * makes the search start over, `maxExpansions` counts all its attempts.
   */
  begin(
    from: Key,
    to: GraphGoal<Key>,
    options?: GraphSearchOptions<Key, Data>,
  ): Search<Key, GraphResult<Key, Data>>;
  begin(
    from: Key | EdgePoint<Key, Data>,
    to: EdgePointGoal<Key, Data>,
    options?: GraphSearchOptions<Key, Data>,
  ): Search<Key | EdgePoint<Key, Data>, EdgePointResult<Key, Data>>;
  /** The first again, because a caller such as `queue.find` takes its types from the last. */
  // eslint-disable-next-line @typescript-eslint/unified-signatures
  begin(
    from: Key,
    to: GraphGoal<Key>,
    options?: GraphSearchOptions<Key, Data>,
  ): Search<Key, GraphResult<Key, Data>>;
  begin(
    from: Stop<Key, Data>,
    to: EdgePointGoal<Key, Data>,
    options: GraphSearchOptions<Key, Data> = {},
  ): Search<Stop<Key, Data>, EdgePointResult<Key, Data>> {
    const { store, algorithm } = this;
    checkOptions('options', options, QUERY_OPTIONS);
    this.checkStop(from, 'start');
    // A key may itself be an array or a function.
    const isKey = store.nodes.has(to as Key);
    const test = !isKey && typeof to === 'function' ? (to as (key: Key) => boolean) : undefined;
    const isList = !isKey && Array.isArray(to);
    const goals = (test ? [] : isList ? [...to] : [to]) as Stop<Key, Data>[];
    goals.forEach((goal, i) => this.checkStop(goal, isList ? `goal[${i}]` : 'goal'));
    const wantsClosest = checkFlag('closest', options.closest);
    if (wantsClosest && test)
      throw new TypeError('The goal is a test, but closest needs nodes to measure from');
    if (wantsClosest) for (const goal of goals) this.checkPositioned(goal);
    const blockers = options.blockers === undefined ? [] : store.nodesOf(options.blockers, 'blockers');
    const zones = options.zones === undefined ? undefined : copyZones(options.zones);
    readZones(this.network, zones);
    const query = {
      start: from,
      goals,
      test,
      blockers: blockers.map((node) => store.keys[node]),
      zones,
      rules: compileRules(this.rules, options),
      algorithm,
      wantsClosest,
    };
    const prepared = algorithm === 'auto' ? this.prepared : undefined;
    const isOnEdges = from instanceof EdgePoint || goals.some((goal) => goal instanceof EdgePoint);
    const problem: MapProblem<Stop<Key, Data>, EdgePointResult<Key, Data>> = isOnEdges
      ? new EdgePointProblem(store, query, prepared)
      : new GraphProblem(store, query as GraphQuery<Key, Data>, prepared);
    return new Search(new QueryDriver(problem), this.pool, options);
  }

  /**
   * Spends time once to answer faster. Answers stay exact after any edit, with no call from you. It builds two
   * tables.
   *
   * **Chains** let a search cross a road between two junctions in one step, and skip dead ends. They serve searches
   * from one node to another with no rules, blockers, zones or `closest`. After an edit, only the edited chain is
   * walked edge by edge again.
   *
   * **Landmarks** are 16 distances for each node of the largest island. They aim a search far better than positions
   * do, and need no positions. They serve searches for up to 16 goals; a search with a `cost` function also needs a
   * `minCostRatio`. They stay in use while edges close, get dearer or go back to their old cost. They are set aside
   * while any two nodes are joined more cheaply than they were.
   */
  prepare(...extra: []): void {
    checkNoOptions('prepare', extra);
    complete(this.preparing());
  }

  /** The work of {@link GraphFinder.prepare}, to run in slices. Searches and edits may go on meanwhile. */
  beginPrepare(...extra: []): Job {
    checkNoOptions('beginPrepare', extra);
    return new Job(this.preparing());
  }

  private *preparing(): Work {
    this.prepared = yield* prepareGraph(this.store);
  }

  private checkStop(stop: Stop<Key, Data>, name: string): void {
    if (stop instanceof EdgePoint) this.store.stored(stop.edge, name);
    else this.store.nodeOf(stop, name);
  }

  private checkPositioned(goal: Stop<Key, Data>): void {
    if ((goal instanceof EdgePoint ? goal.position : this.graph.positionOf(goal)) !== undefined) return;
    const name = goal instanceof EdgePoint ? `on the edge from ${show(goal.edge.from)}` : show(goal);
    throw new TypeError(`closest needs a position, but goal ${name} has none`);
  }
}
