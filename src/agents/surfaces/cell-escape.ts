import { NONE } from '../../core/frontier.js';
import { grown } from '../../core/grow.js';
import type { CellGround } from './cell-ground.js';
import { leastBy } from './vector.js';

/**
 * The cells from a blocked one to the nearest that is open, over edges with no wall on them; undefined if there is
 * no such way.
 * @param isWay Which blocked cells it may cross.
 * @param distanceTo Settles ties between cells that are as many steps away.
 */
export function wayToOpen(
  ground: CellGround,
  start: number,
  isWay: (node: number) => boolean,
  distanceTo: (node: number) => number,
): number[] | undefined {
  const { lattice, network } = ground;
  // One more than each cell's parent, so that only the pages that are used take memory.
  let parents = new Int32Array(network.nodeCount);
  parents[start] = start + 1;
  let ring = [start];
  for (let steps = 0; ring.length > 0 && !(ground.isEndless && steps > ground.widestLook); steps++) {
    const end = leastBy(ring, (node) => (network.isOpen(node) ? distanceTo(node) : Infinity));
    if (end !== undefined) {
      const way = [end];
      for (let node = end; node !== start; way.push(node)) node = parents[node] - 1;
      return way.reverse();
    }
    const outer: number[] = [];
    for (const node of ring) {
      for (let direction = 0; direction < lattice.directions; direction++) {
        const next = lattice.crossesEdge(direction) ? ground.neighbour(node, direction) : NONE;
        if (next === NONE || parents[next] > 0 || ground.hasWall(node, direction)) continue;
        if (!network.isOpen(next) && !isWay(next)) continue;
        while (next >= parents.length) parents = grown(parents);
        parents[next] = node + 1;
        outer.push(next);
      }
    }
    ring = outer;
  }
  return undefined;
}
