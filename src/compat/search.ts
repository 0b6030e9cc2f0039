import type { Ties } from '../cells/search/path-builder.js';
import { unexpected } from '../core/check.js';
import { DiagonalMovement, sidesNeededFor } from './diagonal-movement.js';
import { searchDirectly } from './direct-search.js';
import { engineFor } from './engine.js';
import { Grid } from './grid.js';
import { isBuiltIn, type HeuristicFunction } from './heuristic.js';
import { searchNodes, type NodeSource } from './node-search.js';
import { followsHeuristic, type Query, type Strategy } from './query.js';

/** What a finder asks for. They are read at every search, as programs change them on a finder they have made. */
export interface Settings {
  readonly diagonalMovement: DiagonalMovement;
  readonly heuristic: HeuristicFunction;
  readonly weight: number;
}

/** What sets the finders apart, once the ways to the same answer are left to the engine. */
export type Family = 'a-star' | 'ida-star' | 'jump-point' | 'best-first' | 'breadth-first' | 'dijkstra';

/** Up to this many cells, building or mending an engine's tables can cost more than they save. */
const SMALL_GRID = 128 * 128;
/** On a larger grid, an end this many steps away or nearer is tried for this many expansions without an engine. */
const [NEAR, NEAR_EXPANSIONS] = [32, 512];

/** The methods as they were written, to notice a program that replaces them. */
const { getNeighbors, isWalkableAt, isInside } = Grid.prototype;

/** The method depends on the grid and the query alone, so that earlier searches never change a path. */
export function search(
  family: Family,
  settings: Settings,
  startX: number,
  startY: number,
  endX: number,
  endY: number,
  grid: NodeSource,
): number[][] {
  const { diagonalMovement, heuristic, weight } = settings;
  const sidesNeeded = sidesNeededFor(diagonalMovement);
  // Of the originals, only A* walks a staircase near the straight line.
  const ties: Ties = family === 'a-star' ? 'straight' : 'few-turns';
  if (!(grid instanceof Grid) || grid.getNeighbors !== getNeighbors) {
    if (typeof grid?.getNeighbors !== 'function') throw unexpected('grid', grid, 'a Grid');
    const ends = [grid.getNodeAt(startX, startY), grid.getNodeAt(endX, endY)];
    if (!ends[0]) throw unexpected('The start', `(${startX}, ${startY})`, 'a cell of the grid');
    return searchNodes(grid, ends, diagonalMovement, family === 'breadth-first' ? 1 : Math.SQRT2, ties);
  }

  const start = grid.cellOf(startX, startY, 'The start');
  const end = grid.findCell(endX, endY, 'The end');
  if (end < 0) return [];
  const asksGrid = grid.isWalkableAt !== isWalkableAt || grid.isInside !== isInside;
  const strategy = strategyOf(family, settings);
  const query: Query = { grid, asksGrid, start, end, sidesNeeded, strategy, ties, heuristic, weight };
  if (asksGrid || followsHeuristic(query) || grid.width * grid.height <= SMALL_GRID)
    return searchDirectly(query) as number[][];
  const isNear = Math.abs(endX - startX) <= NEAR && Math.abs(endY - startY) <= NEAR;
  return searchDirectly(query, isNear ? NEAR_EXPANSIONS : 0) ?? engineFor(query).findPath(query);
}

function strategyOf(family: Family, { diagonalMovement, heuristic }: Settings): Strategy {
  if (family === 'breadth-first')
    return diagonalMovement === DiagonalMovement.Never ? 'shortest' : 'fewest-steps';
  if (family === 'dijkstra' || isBuiltIn(heuristic)) return 'shortest';
  return family === 'best-first' ? 'greedy' : 'guided';
}
