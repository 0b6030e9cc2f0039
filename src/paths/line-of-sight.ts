import { checkOptions } from '../core/check.js';
import type { NetworkFinder } from '../fields/arguments.js';
import type { Point } from '../geometry/point.js';
import { LineTester, SIGHT_OPTIONS, type SightOptions } from './line-tester.js';

/**
 * Whether the finder's mover can go in a straight line from the centre of one cell to the centre of another. Each
 * edge that the line crosses must be a legal step, and the last cell must be open. So one-way cells, walls between
 * cells and `canStep` all count.
 *
 * - Where the line passes exactly through a corner, the diagonal step must be legal. For a mover without diagonals,
 *   both ways round the corner must be.
 * - Where it passes through a hex's corner or along its edge, the ways on both sides must be legal.
 * - A large body is swept along the line as a whole rectangle, with the `radius` added around it.
 * - On a wrapped map the line goes the shorter way round. It never takes a link.
 */
export function lineOfSight(
  finder: NetworkFinder<Point>,
  from: Point,
  to: Point,
  options: SightOptions = {},
): boolean {
  checkOptions('The line', options, SIGHT_OPTIONS);
  const lines = new LineTester(finder, options, 'lineOfSight');
  const start = lines.network.nodeOf(from, 'from');
  const end = lines.network.nodeOf(to, 'to');
  return start === end || lines.shortestSpans(start, end).some((span) => lines.isClear(start, span));
}
