import type { Ties } from '../cells/search/path-builder.js';
import type { Grid } from './grid.js';
import type { HeuristicFunction } from './heuristic.js';

/** The least length; the fewest steps, and of those the least length; or A* or greed by the caller's heuristic. */
export type Strategy = 'shortest' | 'fewest-steps' | 'guided' | 'greedy';

/** One call of `findPath`, checked. */
export interface Query {
  readonly grid: Grid;
  /** Whether the grid's `isWalkableAt` must be asked, as a program has replaced it or `isInside`. */
  readonly asksGrid: boolean;
  /** The numbers of two cells. */
  readonly start: number;
  readonly end: number;
  readonly sidesNeeded: number;
  readonly strategy: Strategy;
  readonly ties: Ties;
  readonly heuristic: HeuristicFunction;
  readonly weight: number;
}

export function followsHeuristic({ strategy }: Query): boolean {
  return strategy === 'guided' || strategy === 'greedy';
}

/** For the fewest steps, all the diagonals of a path add less than one step, so they only break ties. */
export function diagonalLengthOf({ grid, strategy }: Query): number {
  return strategy === 'fewest-steps' ? 1 + 1 / (grid.width * grid.height + 1) : Math.SQRT2;
}
