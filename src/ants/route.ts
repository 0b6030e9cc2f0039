import { checkInteger, show, unexpected } from '../core/check.js';
import { TOLERANCE } from '../core/frontier.js';
import { Graph, type Edge } from '../graph/index.js';
import { Colony, type ColonyOptions, type Trail } from './colony.js';
import { RouteWalker, type AntWalk } from './route-walker.js';

/** The best route so far, or why there is none. */
export type Route<Key, Data = unknown> = {
  /** The nodes from the start to the goal; empty if there is no route. */
  readonly path: Key[];
  /** `edges[i]` leads to `path[i + 1]`. */
  readonly edges: Edge<Key, Data>[];
  /** Infinity if there is no route. */
  readonly cost: number;
} & (
  | { readonly status: 'found' }
  | { readonly status: 'unreachable'; readonly reason: 'no-route' | 'node-removed' }
);

/** The pheromone on one edge. */
export interface EdgeTrail<Key, Data = unknown> extends Trail<Key> {
  readonly edge: Edge<Key, Data>;
}

/** No level falls below this, so that every edge keeps some chance. */
const FLOOR = 0.02;
/** After this many rounds without a better route, the trails are wiped. */
const PATIENCE = 20;

/**
 * An ant colony that keeps looking for a cheap route between two nodes, and adapts as edges close, open and change
 * cost. Routes are not proven cheapest: `GraphFinder` does that, and faster.
 *
 * Ants prefer edges that are cheap and, where nodes have positions, that lead towards the goal. Each walk has its
 * meanders cut out before it is judged. After 20 rounds with no better route the trails are wiped, which is how a
 * new shortcut gets found.
 *
 * An ant backs out of dead ends, so `'unreachable'` is certain. Its reason is `'no-route'`, or `'node-removed'` if
 * an end is gone.
 */
export class AntRoute<Key = string | number, Data = unknown> {
  /** How many rounds have run. */
  rounds = 0;
  private readonly colony: Colony;
  /** The edges whose level is above the floor. */
  private readonly levels = new Map<Edge<Key, Data>, number>();
  private revision: number;
  private walker: RouteWalker<Key, Data>;
  private bestWalk: AntWalk<Key, Data> | undefined;
  /** The cost of the best route since the last wipe or edit, and how many rounds ago it was found. */
  private recentCost = Infinity;
  private idleRounds = 0;

  constructor(
    private readonly graph: Graph<Key, Data>,
    private readonly from: Key,
    private readonly to: Key,
    options: ColonyOptions = {},
  ) {
    if (!(graph instanceof Graph)) throw unexpected('graph', graph, 'a Graph');
    for (const [name, key] of Object.entries({ from, to })) {
      if (!graph.hasNode(key))
        throw new RangeError(`${name} is ${show(key)}, but the graph has no such node`);
    }
    this.colony = new Colony(options);
    this.revision = graph.revision;
    this.walker = new RouteWalker(graph, to, this.colony);
    this.bestWalk = this.sendAnt();
  }

  /** The best route so far, true to the graph as it stands. When one breaks, a scout finds another at once. */
  get best(): Route<Key, Data> {
    this.refresh();
    const walk = this.bestWalk;
    if (walk) return { status: 'found', path: [...walk.path], edges: [...walk.edges], cost: walk.cost };
    const reason = this.hasEnds ? 'no-route' : 'node-removed';
    return { status: 'unreachable', reason, path: [], edges: [], cost: Infinity };
  }

  /** Runs one round, and gives the best route so far. */
  step(): Route<Key, Data> {
    return this.run(1);
  }

  /** Runs more rounds, by default 100, and gives the best route so far. */
  run(rounds = 100): Route<Key, Data> {
    checkInteger('rounds', rounds, 0);
    this.refresh();
    for (let left = rounds; left > 0; left--) this.sendAnts();
    this.rounds += rounds;
    return this.best;
  }

  /** The trails above the least level, for drawing. */
  trails(): EdgeTrail<Key, Data>[] {
    this.refresh();
    return Array.from(this.levels, ([edge, level]) => ({ from: edge.from, to: edge.to, level, edge }));
  }

  private get hasEnds(): boolean {
    return this.graph.hasNode(this.from) && this.graph.hasNode(this.to);
  }

  /** Trails outlast an edit, so ants that meet a closed edge stray only until they find the trail again. */
  private refresh(): void {
    const { graph, bestWalk } = this;
    if (this.revision === graph.revision) return;
    this.revision = graph.revision;
    this.walker = new RouteWalker(graph, this.to, this.colony);
    const costOf = (edge: Edge<Key, Data>): number => (graph.hasEdge(edge) ? edge.cost : Infinity);
    for (const edge of this.levels.keys()) if (costOf(edge) === Infinity) this.levels.delete(edge);
    const cost = bestWalk?.edges.reduce((sum, edge) => sum + costOf(edge), 0) ?? Infinity;
    if (cost !== bestWalk?.cost) this.recentCost = Infinity;
    this.bestWalk = bestWalk && cost < Infinity && this.hasEnds ? { ...bestWalk, cost } : this.sendAnt();
  }

  private sendAnt(): AntWalk<Key, Data> | undefined {
    return this.hasEnds ? this.walker.walk(this.from, (edge) => this.levels.get(edge) ?? FLOOR) : undefined;
  }

  private sendAnts(): void {
    // If the scout failed, so would every ant.
    if (this.bestWalk === undefined) return this.reinforce([]);
    let walk = this.sendAnt() as AntWalk<Key, Data>;
    for (let ant = 1; ant < this.colony.ants; ant++) {
      const other = this.sendAnt() as AntWalk<Key, Data>;
      if (other.cost < walk.cost) walk = other;
    }
    if (walk.cost < this.bestWalk.cost * TOLERANCE) this.bestWalk = walk;

    this.idleRounds = walk.cost < this.recentCost * TOLERANCE ? 0 : this.idleRounds + 1;
    this.recentCost = Math.min(this.recentCost, walk.cost);
    if (this.idleRounds >= PATIENCE) {
      this.levels.clear();
      this.recentCost = Infinity;
    }
    this.reinforce(walk.edges);
  }

  /** Evaporates every trail, and strengthens these edges. */
  private reinforce(edges: readonly Edge<Key, Data>[]): void {
    const { levels } = this;
    const { evaporation } = this.colony;
    for (const [edge, level] of levels) {
      if (level * (1 - evaporation) > FLOOR) levels.set(edge, level * (1 - evaporation));
      else levels.delete(edge);
    }
    for (const edge of edges) levels.set(edge, Math.min(1, (levels.get(edge) ?? FLOOR) + evaporation));
  }
}
