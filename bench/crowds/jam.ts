import { Grid, GridFinder } from 'pathwright';
import { Crowd } from 'pathwright/agents';
import { NavMesh, NavMeshFinder } from 'pathwright/navmesh';
import { timeOnce } from '../timing.js';
import { FRAME } from './flock.js';

const SIDE = 11;
const EACH_WAY = 30;
const FRAMES = 1800;

/** The milliseconds of each frame, as two groups meet at a door one cell wide and three long. */
export function timeJam(ground: 'grid' | 'mesh'): number[] {
  const grid = new Grid(2 * SIDE + 3, SIDE);
  for (const cell of grid.cellsWith('.'))
    if (cell.x >= SIDE && cell.x < SIDE + 3 && cell.y !== SIDE >> 1) grid.setTerrain(cell, '#');
  const finder =
    ground === 'grid' ? new GridFinder(grid) : new NavMeshFinder(NavMesh.fromGrid(grid, { radius: 0.3 }));
  const crowd = new Crowd({ finder });
  for (let i = 0; i < EACH_WAY; i++) {
    const [x, y] = [0.5 + Math.floor(i / (SIDE - 2)), 1.5 + (i % (SIDE - 2))];
    crowd.add({ x, y }).goTo({ x: grid.width - x, y });
    crowd.add({ x: grid.width - x, y }).goTo({ x, y });
  }
  return Array.from({ length: FRAMES }, () => timeOnce(() => crowd.step(FRAME)));
}
