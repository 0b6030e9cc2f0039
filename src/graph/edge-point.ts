import type { Edge } from './edge.js';
import type { Position } from './positions.js';

/**
 * A place part way along an edge, where a search may start or end. `graph.nearestOnEdge` and `graph.pointOnEdge`
 * make them, without changing the graph.
 *
 * One-way edges and all of a query's options still hold. A point at the very end of an edge counts as that node.
 */
export class EdgePoint<Key = string | number, Data = unknown> {
  /** Keeps plain objects of the same shape, which could be keys, from passing for one. */
  declare private readonly brand: never;

  /** @internal */
  constructor(
    readonly edge: Edge<Key, Data>,
    /** The share of the edge that lies before it: 0 at `edge.from`, and 1 at `edge.to`. */
    readonly along: number,
    /** Where it was when it was made; undefined if an end of the edge has no position. */
    readonly position: Position | undefined,
  ) {}
}

/** What `graph.nearestOnEdge` gives. */
export type NearestEdgePoint<Key = string | number, Data = unknown> = EdgePoint<Key, Data> & {
  readonly position: Position;
  /** From the point that was asked about. */
  readonly distance: number;
};
