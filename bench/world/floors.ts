import type { Grid, GridFinder, Point, Terrain } from 'pathwright';
import { seededRandom } from 'pathwright/random';
import { World, WorldFinder, type WorldPoint } from 'pathwright/world';
import { MOVING_AI } from '../grids/ours.js';
import { loadSpeedMap } from '../grids/speed-maps.js';
import { medianOf, timeOnce } from '../timing.js';

const FLOORS = 5;
const STAIRS = 4;
const TRIPS = 40;
const STAIR_COST = 3;

/** The classes that the packed grid is made with. */
interface Library {
  readonly Grid: typeof Grid;
  readonly GridFinder: typeof GridFinder;
}

interface Building {
  addLink(foot: WorldPoint, top: WorldPoint): void;
  setTerrain(at: WorldPoint, terrain: Terrain): void;
  costOf(from: WorldPoint, to: WorldPoint): number;
}

function asWorld(matrix: number[][], { Grid }: Library): Building {
  const world = new World();
  for (let z = 0; z < FLOORS; z++) world.paste(Grid.fromMatrix(matrix), { x: 0, y: 0, z });
  const finder = new WorldFinder(world, MOVING_AI);
  return {
    addLink: (foot, top) => world.addLink(foot, top, { cost: STAIR_COST }),
    setTerrain: (at, terrain) => world.setTerrain(at, terrain),
    costOf: (from, to) => finder.find(from, to).cost,
  };
}

/** The floors one below another, with a row of wall after each. */
function asPackedGrid(matrix: number[][], { Grid, GridFinder }: Library): Building {
  const floor = [...matrix, matrix[0].map(() => 1)];
  const grid = Grid.fromMatrix(Array.from({ length: FLOORS }, () => floor).flat());
  const finder = new GridFinder(grid, MOVING_AI);
  const packed = ({ x, y, z }: WorldPoint): Point => ({ x, y: y + z * floor.length });
  return {
    addLink: (foot, top) => grid.addLink(packed(foot), packed(top), { cost: STAIR_COST }),
    setTerrain: (at, terrain) => grid.setTerrain(packed(at), terrain),
    costOf: (from, to) => finder.find(packed(from), packed(to)).cost,
  };
}

/**
 * Mean milliseconds for a trip and the edits before it: on a world, and on the same floors packed into one grid. Each
 * round of edits builds walls on open cells, and takes away those of the round before.
 */
export function timeFloors(ours: Library, packer: Library, edits: number): [number, number] {
  const { matrix, problems } = loadSpeedMap('Berlin_0_256', 400);
  const random = seededRandom(7);
  const below = (count: number): number => Math.floor(random() * count);
  const street = (z = below(FLOORS)): WorldPoint => {
    const { x, y } = problems[below(problems.length)].from;
    return { x, y, z };
  };
  const stairs = Array.from({ length: STAIRS * (FLOORS - 1) }, (_, i) => street(i % (FLOORS - 1)));
  const trips = Array.from({ length: TRIPS }, () => ({
    from: street(),
    to: street(),
    walls: [] as WorldPoint[],
  }));
  for (const { walls } of trips) {
    while (2 * walls.length < edits) {
      const at = { x: below(matrix[0].length), y: below(matrix.length), z: below(FLOORS) };
      if (matrix[at.y][at.x] === 0) walls.push(at);
    }
  }
  const [world, grid] = [asWorld(matrix, ours), asPackedGrid(matrix, packer)].map((building) => {
    for (const foot of stairs) building.addLink(foot, { x: foot.x, y: foot.y, z: foot.z + 1 });
    const costs: number[] = [];
    const pass = (): void =>
      trips.forEach(({ from, to, walls }, i) => {
        for (const at of trips[(i + TRIPS - 1) % TRIPS].walls) building.setTerrain(at, 0);
        for (const at of walls) building.setTerrain(at, 1);
        costs[i] = building.costOf(from, to);
      });
    return { time: medianOf(() => timeOnce(pass)) / TRIPS, costs };
  });
  if (world.costs.some((cost, i) => Math.abs(cost - grid.costs[i]) > 1e-6))
    throw new Error('The world and the packed grid differ in the cost of a trip');
  return [world.time, grid.time];
}
