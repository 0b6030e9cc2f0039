import type { Ties } from '../cells/search/path-builder.js';
import { solve } from '../states/solve.js';
import type { DiagonalMovement } from './diagonal-movement.js';
import type { Grid } from './grid.js';
import type { Node } from './node.js';

/** All that PathFinding.js's A* asks of a grid. */
export type NodeSource = Pick<Grid, 'getNodeAt' | 'getNeighbors'>;

/** A node, and the step that led to it. */
interface Arrival {
  readonly node: Node;
  readonly dx: number;
  readonly dy: number;
}

/** So little that it only settles ties, yet more than the search takes for rounding. */
const TURN_COST = 1e-8;

/** For a grid with steps of its own, such as portals, which would make any estimate wrong. */
export function searchNodes(
  grid: NodeSource,
  [start, end]: readonly Node[],
  movement: DiagonalMovement,
  diagonalLength: number,
  ties: Ties,
): number[][] {
  if (end === undefined) return [];
  const turnCost = ties === 'few-turns' ? TURN_COST : 0;
  const { path } = solve(
    {
      start: { node: start, dx: 0, dy: 0 },
      // Only the best arrival at a node is kept: that misses the odd turn, but adds no states.
      key: ({ node }: Arrival) => `${node.x} ${node.y}`,
      successors: (last: Arrival) =>
        grid.getNeighbors(last.node, movement).map((node) => {
          const dx = node.x - last.node.x;
          const dy = node.y - last.node.y;
          const length = dx === 0 || dy === 0 ? 1 : diagonalLength;
          return {
            state: { node, dx, dy },
            cost: length + (dx === last.dx && dy === last.dy ? 0 : turnCost),
          };
        }),
      isGoal: ({ node }: Arrival) => node.x === end.x && node.y === end.y,
    },
    { maxExpansions: Infinity },
  );
  return path.map(({ node }) => [node.x, node.y]);
}
