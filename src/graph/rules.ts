import { checkFunction, checkNumber, show, unexpected } from '../core/check.js';
import { TOLERANCE } from '../core/frontier.js';
import type { Edge, StoredEdge } from './edge.js';
import type { GraphView } from './store.js';

/**
 * How one mover, or one query, sees the edges. `from` and `to` give the direction of travel. The functions
 * are asked afresh in every search, and never about an edge that is closed or leads the other way.
 */
export interface EdgeRules<Key, Data = unknown> {
  /** False forbids the edge. */
  readonly filter?: (edge: Edge<Key, Data>, from: Key, to: Key) => boolean;
  /** What the edge costs in place of `edge.cost`: 0 or more, or Infinity to forbid it. A closed edge stays closed. */
  readonly cost?: (edge: Edge<Key, Data>, from: Key, to: Key) => number;
  /**
   * A promise that `cost` gives at least this times `edge.cost`. Give 1 if it only adds. That lets the search aim
   * at the goal. The default, 0, promises nothing. If the search meets a cost that breaks the promise, it throws.
   */
  readonly minCostRatio?: number;
}

export const RULE_OPTIONS = ['filter', 'cost', 'minCostRatio'] as const;

/** Checked rules, by arc number. */
export interface ArcRules<Key, Data> {
  /** What an open arc costs; Infinity if it is forbidden. */
  readonly costOf: (view: GraphView<Key, Data>, arc: number) => number;
  /** No arc costs less than this times its cost in the graph. */
  readonly minCostRatio: number;
  /** Whether costs change, beyond arcs being forbidden. */
  readonly recosts: boolean;
}

/** Both filters must pass, and the query's `cost` replaces the mover's. Undefined if there are no rules. */
export function compileRules<Key, Data>(
  mover: EdgeRules<Key, Data>,
  query: EdgeRules<Key, Data> = {},
): ArcRules<Key, Data> | undefined {
  const moverFilter = checkFunction('filter', mover.filter);
  const queryFilter = checkFunction('filter', query.filter);
  const cost = checkFunction('cost', query.cost ?? mover.cost);
  const promised = query.minCostRatio ?? (query.cost ? 0 : (mover.minCostRatio ?? 0));
  checkNumber('minCostRatio', promised, 0);
  if (!moverFilter && !queryFilter && !cost) return undefined;

  const ask = (edge: Edge<Key, Data>, from: Key, to: Key): number => {
    if (moverFilter && !moverFilter(edge, from, to)) return Infinity;
    if (queryFilter && !queryFilter(edge, from, to)) return Infinity;
    if (!cost) return edge.cost;
    const value = cost(edge, from, to);
    const least = promised * edge.cost;
    if (typeof value === 'number' && value >= least * TOLERANCE) return value;
    const expected = `a number, ${least} or more${least > 0 ? ` (minCostRatio is ${promised})` : ''}`;
    throw unexpected(`cost(edge) from ${show(from)} to ${show(to)}`, value, expected);
  };
  const costOf = ({ arcs, keys, edges }: GraphView<Key, Data>, arc: number): number => {
    const edge = edges[arc >> 1] as StoredEdge<Key, Data>;
    const { cost: latest, followsLength } = edge;
    const from = keys[arcs.sourceOf(arc)];
    const to = keys[arcs.targetOf(arc)];
    if (latest === arcs.costOf(arc)) return ask(edge, from, to);
    // In a snapshot, the functions must be shown what the edge cost then.
    edge.noteCost(arcs.costOf(arc), followsLength);
    try {
      return ask(edge, from, to);
    } finally {
      edge.noteCost(latest, followsLength);
    }
  };
  return { costOf, minCostRatio: cost ? promised : 1, recosts: cost !== undefined };
}
