import { flowField, Grid, GridFinder } from 'pathwright';
import { Crowd } from 'pathwright/agents';
import { seededRandom } from 'pathwright/random';

/** Agents that avoid each other on a flow field among pillars. The map grows with them, so they are as dense. */
export function horde(count: number): Crowd {
  const side = Math.ceil(Math.sqrt(4 * count));
  const grid = new Grid(side + 20, side);
  const random = seededRandom(1);
  for (let y = 2; y < side; y += 5) for (let x = 2; x < side; x += 5) grid.setTerrain({ x, y }, '#');
  const finder = new GridFinder(grid, { diagonals: 'no-corner-cutting' });
  const exits = Array.from({ length: side }, (_, y) => ({ x: grid.width - 1, y }));
  const field = flowField(finder, exits);
  const crowd = new Crowd({ finder });
  const cells = grid.cellsWith('.').filter(({ x }) => x < side);
  // Each cell is taken with the chance that leaves exactly `count` taken.
  cells.forEach((cell, i) => {
    if (random() * (cells.length - i) < count - crowd.agents.length)
      crowd.add(crowd.centreOf(cell)).follow(field);
  });
  return crowd;
}

/** Agents on a flow field that queue at one narrow door. */
export function crush(): Crowd {
  const grid = new Grid(40, 25);
  for (let y = 0; y < grid.height; y++) if (y !== 12 && y !== 13) grid.setTerrain({ x: 25, y }, '#');
  const finder = new GridFinder(grid, { diagonals: 'no-corner-cutting' });
  const field = flowField(finder, { x: 39, y: 12 });
  const crowd = new Crowd({ finder });
  for (const cell of grid.cellsWith('.')) if (cell.x < 24) crowd.add(crowd.centreOf(cell)).follow(field);
  return crowd;
}
