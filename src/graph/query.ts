import type { Approach, Exhausted, Found, Unreachable } from '../core/result.js';
import type { SearchOptions } from '../core/search.js';
import type { Zone } from '../core/zones.js';
import type { EdgePoint } from './edge-point.js';
import type { Edge } from './edge.js';
import type { EdgeRules } from './rules.js';

/**
 * `'auto'` is A* with whatever `prepare()` has measured, and `'astar'` is A* without it. They and `'dijkstra'`
 * give the cheapest path, `'bfs'` the one with fewest edges, and `'greedy'` any path, quickly.
 */
export type GraphAlgorithm = 'auto' | 'astar' | 'dijkstra' | 'bfs' | 'greedy';

/**
 * One kind of mover on a graph. If a query has rules too, both filters apply, and the query's `cost` replaces the
 * mover's.
 */
export interface GraphFinderOptions<Key, Data = unknown> extends EdgeRules<Key, Data> {
  readonly algorithm?: GraphAlgorithm;
}

/** A node, any of several nodes, or any node that passes a test. */
export type GraphGoal<Key> = Key | readonly Key[] | ((key: Key) => boolean);

/** As a {@link GraphGoal}, but with points on edges too. */
export type EdgePointGoal<Key, Data = unknown> =
  GraphGoal<Key> | EdgePoint<Key, Data> | readonly (Key | EdgePoint<Key, Data>)[];

/** Options of one query. */
export interface GraphSearchOptions<Key, Data = unknown> extends SearchOptions, EdgeRules<Key, Data> {
  /** Nodes that may not be entered. A mover may still leave a blocked start. */
  readonly blockers?: Iterable<Key>;
  /** Zones of control: nodes that end a move, or cost extra to leave. */
  readonly zones?: Iterable<Zone<Key>>;
  /**
   * If no goal is reached, gives the way to the node that is nearest to one in a straight line. The goals need
   * positions. The status is then `'partial'`, or `'exhausted'` if the budget ran out.
   */
  readonly closest?: boolean;
}

/**
 * Why there is no path.
 * - `'no-route'`: no allowed edges lead to a goal.
 * - `'goal-blocked'`: every goal is among the blockers.
 * - `'no-goal'`: the list of goals is empty.
 * - `'node-removed'`: the start, or every goal, was removed between slices.
 * - `'edge-removed'`: the same, for the edge that a start or a goal lay on.
 */
export type GraphReason = 'no-route' | 'goal-blocked' | 'no-goal' | 'node-removed' | 'edge-removed';

/** The nodes from the start to the end, and the edges between: `edges[i]` leads to `path[i + 1]`. */
export type GraphResult<Key, Data = unknown, Place = Key> = (
  Found<Place> | Approach<Place, GraphReason> | Unreachable<Place, GraphReason> | Exhausted<Place>
) & { readonly edges: Edge<Key, Data>[] };

/** A start or a goal on an edge stands at its end of the path. Its edge, which is gone along in part, is in `edges`. */
export type EdgePointResult<Key, Data = unknown> = GraphResult<Key, Data, Key | EdgePoint<Key, Data>>;
