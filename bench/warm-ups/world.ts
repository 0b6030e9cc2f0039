import { Grid, reachable } from 'pathwright';
import { seededRandom } from 'pathwright/random';
import { World, WorldFinder, type WorldPoint } from 'pathwright/world';

const SIDE = 48;

/** Runs jump points and the general search on pasted floors and on generated ground. */
export default function warmUp(): void {
  const random = seededRandom(1);
  const point = (z = Math.floor(2 * random())): WorldPoint => ({
    x: Math.floor(random() * SIDE),
    y: Math.floor(random() * SIDE),
    z,
  });
  const cells = Array.from({ length: SIDE * SIDE }, () => (random() < 0.15 ? 1 : random() < 0.05 ? 2 : 0));
  const grid = Grid.fromArray(cells, SIDE, { costs: { 2: 3 } });
  const pasted = new World();
  for (const z of [0, 1]) pasted.paste(grid, { x: 0, y: 0, z });
  for (const world of [pasted, new World({ chunkSize: SIDE, generate: () => grid })]) {
    for (let i = 0; i < 4; i++) world.addLink(point(0), point(1));
    for (const options of [{}, { diagonals: 'no-corner-cutting' }, { turnCost: 1 }] as const) {
      const finder = new WorldFinder(world, options);
      for (let i = 0; i < 40; i++) finder.find(point(), point());
      reachable(finder, point(), 10);
    }
  }
}
