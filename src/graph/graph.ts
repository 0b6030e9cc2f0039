import {
  checkFlag,
  checkFunction,
  checkNoOptions,
  checkNotNegative,
  checkNumber,
  checkOptions,
  show,
  unexpected,
} from '../core/check.js';
import { NONE } from '../core/frontier.js';
import { checkCost, StoredEdge, type Edge, type EdgeOptions } from './edge.js';
import { EdgePoint, type NearestEdgePoint } from './edge-point.js';
import { checkPosition, type Position } from './positions.js';
import { GraphStore } from './store.js';

/** What {@link Graph.nearest} and {@link Graph.nearestOnEdge} take. */
export interface NearestOptions<Part> {
  /** Look no farther than this. */
  readonly maxDistance?: number;
  /** Take only a node or an edge that passes, such as one in sight. The position is its nearest. */
  readonly filter?: (part: Part, position: Position) => boolean;
}

/** What {@link Graph.linkVisible} takes. */
export interface LinkOptions<Key, Data = unknown> {
  /** Test only pairs this close. Without it, every pair is tested. */
  readonly maxDistance?: number;
  /** Link only these nodes, to any others: for waypoints that were just added. */
  readonly nodes?: Iterable<Key>;
  /** The data of every new edge. */
  readonly data?: Data;
}

const EDGE_OPTIONS = ['cost', 'oneWay', 'data'];

function checkNearest<Part>(
  point: Position,
  options: NearestOptions<Part>,
): NearestOptions<Part> & { maxDistance: number } {
  checkPosition('point', point);
  checkOptions('options', options, ['maxDistance', 'filter']);
  const { maxDistance = Infinity, filter } = options;
  return {
    maxDistance: checkNotNegative('maxDistance', maxDistance),
    filter: checkFunction('filter', filter),
  };
}

/** The inside of a graph, for finders. Throws if `graph` is none. */
export let storeOf: <Key, Data>(graph: Graph<Key, Data>) => GraphStore<Key, Data>;

/**
 * Nodes under your own keys, and edges between them: rooms and doors, waypoints, roads. Keys are compared as a
 * `Map` compares them.
 *
 * You may edit it at any time, and its finders notice. The exception is from inside a filter or any other function
 * that a search calls. An unknown node, a negative or NaN cost, an edge of another graph or an unknown option
 * throws an error that names the value, and changes nothing.
 */
export class Graph<Key = string | number, Data = unknown> {
  private readonly store = new GraphStore<Key, Data>();

  static {
    storeOf = (graph) => {
      if (graph instanceof Graph) return graph.store;
      throw unexpected('graph', graph, 'a Graph');
    };
  }

  constructor(...extra: []) {
    checkNoOptions('Graph', extra, 'it starts empty, and each edge has its own cost and oneWay');
  }

  get nodeCount(): number {
    return this.store.nodes.size;
  }

  get edgeCount(): number {
    return this.store.edgeCount;
  }

  /** Rises with every edit. */
  get revision(): number {
    return this.store.log.revision;
  }

  /** Adds a node under a key that is not yet taken. The position is copied. */
  addNode(key: Key, position?: Position, ...extra: []): void {
    checkNoOptions('addNode', extra);
    if (key === undefined || key === null || Number.isNaN(key)) {
      throw unexpected('key', key, 'a string, a number or an object');
    }
    if (this.hasNode(key)) throw new RangeError(`key is ${show(key)}, but the graph already has that node`);
    if (position !== undefined) checkPosition('position', position);
    this.store.addNode(key, position);
  }

  /** Gives a node a new position. Edges with the default cost follow; the others keep theirs. */
  moveNode(key: Key, position: Position): void {
    const node = this.store.nodeOf(key, 'key');
    checkPosition('position', position);
    this.store.moveNode(node, position);
  }

  /** Removes a node and its edges. */
  removeNode(key: Key): void {
    this.store.removeNode(this.store.nodeOf(key, 'key'));
  }

  hasNode(key: Key): boolean {
    return this.store.nodes.has(key);
  }

  /** Undefined for a node that was added without a position. */
  positionOf(key: Key): Position | undefined {
    return this.store.positions.get(this.store.nodeOf(key, 'key'));
  }

  /** Every key, oldest first. */
  nodes(): Key[] {
    return [...this.store.nodes.keys()];
  }

  /** Joins two nodes, beside any edges that join them already. */
  addEdge(from: Key, to: Key, options: EdgeOptions<Data> = {}): Edge<Key, Data> {
    const { store } = this;
    checkOptions('options', options, EDGE_OPTIONS);
    return store.addEdge(
      store.nodeOf(from, 'from'),
      store.nodeOf(to, 'to'),
      options.cost === undefined ? undefined : checkCost('cost', options.cost),
      checkFlag('oneWay', options.oneWay),
      options.data as Data,
    );
  }

  /** Re-costs an edge. Infinity closes it. */
  setCost(edge: Edge<Key, Data>, cost: number): void {
    this.store.setCost(this.store.stored(edge, 'edge'), checkCost('cost', cost));
  }

  /** Gives an edge the default cost: its length, or 1 if an end has no position. */
  resetCost(edge: Edge<Key, Data>): void {
    this.store.setCost(this.store.stored(edge, 'edge'), undefined);
  }

  removeEdge(edge: Edge<Key, Data>): void {
    this.store.removeEdge(this.store.stored(edge, 'edge'));
  }

  /** False once the edge has been removed. */
  hasEdge(edge: Edge<Key, Data>): boolean {
    return edge instanceof StoredEdge && this.store.edges[edge.id] === edge;
  }

  edges(): Edge<Key, Data>[] {
    return this.store.edges.filter((edge) => edge !== undefined);
  }

  /** The edges that start or end at a node, oldest first. */
  edgesAt(key: Key): Edge<Key, Data>[] {
    return this.store.edgesAt(this.store.nodeOf(key, 'key'));
  }

  /** The edges that join two nodes, in either direction, oldest first. */
  edgesBetween(a: Key, b: Key): Edge<Key, Data>[] {
    const { store } = this;
    store.nodeOf(b, 'b');
    return store.edgesAt(store.nodeOf(a, 'a')).filter(({ from, to }) => (from === a ? to : from) === b);
  }

  /**
   * A cost that no path between two nodes can beat. It is the straight line between them, times the least cost per
   * unit of length of any open edge. Searches aim by it, so they stay exact when an edge is cheaper than its
   * length, and costs may be in any unit.
   */
  estimate(from: Key, to: Key): number {
    const { store } = this;
    return (
      store.leastRatio.value * store.positions.distance(store.nodeOf(from, 'from'), store.nodeOf(to, 'to'))
    );
  }

  /**
   * The node nearest to a point, or undefined if none qualifies. It uses a spatial index, and ignores nodes with no
   * position.
   */
  nearest(point: Position, options: NearestOptions<Key> = {}): Key | undefined {
    const { keys, positions, nodeIndex } = this.store;
    const { maxDistance, filter } = checkNearest(point, options);
    const passes = (node: number): boolean => !filter || filter(keys[node], positions.get(node) as Position);
    const best = nodeIndex.nearest(point, maxDistance, passes);
    return best === NONE ? undefined : keys[best];
  }

  /**
   * The nearest point on any open edge, taken as the straight line between its ends; undefined if none qualifies.
   * A search may start or end there.
   */
  nearestOnEdge(
    point: Position,
    options: NearestOptions<Edge<Key, Data>> = {},
  ): NearestEdgePoint<Key, Data> | undefined {
    const { edgeShapes, edgeIndex } = this.store;
    const edges = this.store.edges as StoredEdge<Key, Data>[];
    const { maxDistance, filter } = checkNearest(point, options);
    const passes = (id: number): boolean =>
      edges[id].cost < Infinity &&
      (!filter || filter(edges[id], edgeShapes.positionAt(id, edgeShapes.along)));
    const best = edgeIndex.nearest(point, maxDistance, passes);
    if (best === NONE) return undefined;
    const distance = edgeShapes.distanceTo(best, [point.x, point.y, point.z ?? 0]);
    return Object.assign(this.pointOnEdge(edges[best], edgeShapes.along), { distance }) as NearestEdgePoint<
      Key,
      Data
    >;
  }

  /** The point this share of the way from `edge.from` to `edge.to`. A search may start or end there. */
  pointOnEdge(edge: Edge<Key, Data>, along: number, ...extra: []): EdgePoint<Key, Data> {
    checkNoOptions('pointOnEdge', extra);
    const { edgeShapes } = this.store;
    const { id } = this.store.stored(edge, 'edge');
    if (checkNumber('along', along, 0) > 1) throw unexpected('along', along, 'a share from 0 to 1');
    return new EdgePoint(edge, along, edgeShapes.has(id) ? edgeShapes.positionAt(id, along) : undefined);
  }

  /**
   * Adds a two-way edge between each pair of nodes that can see each other and have no edge yet. It ignores nodes
   * with no position.
   * @param canSee Is asked once for each pair. If it throws, nothing is added.
   * @returns The new edges.
   */
  linkVisible(
    canSee: (a: Position, b: Position) => boolean,
    options: LinkOptions<Key, Data> = {},
  ): Edge<Key, Data>[] {
    if (typeof canSee !== 'function') throw unexpected('canSee', canSee, 'a function');
    checkOptions('options', options, ['maxDistance', 'nodes', 'data']);
    const { store } = this;
    const { arcs, positions } = store;
    const { maxDistance = Infinity } = options;
    const radius = checkNotNegative('maxDistance', maxDistance);
    const pairs: [number, number][] = [];
    const done = new Set<number>();
    for (const node of options.nodes ? store.nodesOf(options.nodes, 'nodes') : store.nodes.values()) {
      const position = positions.get(node);
      if (position === undefined || done.has(node)) continue;
      done.add(node);
      const joined = new Set(arcs.outOf(node).map((arc) => arcs.targetOf(arc)));
      const others: number[] = [];
      store.nodeIndex.around(position, radius, (other) => {
        if (!done.has(other) && !joined.has(other)) others.push(other);
        return radius;
      });
      for (const other of others.sort((a, b) => a - b)) {
        if (canSee(position, positions.get(other) as Position)) pairs.push([node, other]);
      }
    }
    return pairs.map(([from, to]) => store.addEdge(from, to, undefined, false, options.data as Data));
  }
}
