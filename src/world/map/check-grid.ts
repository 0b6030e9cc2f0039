import { CellMap } from '../../cells/map/cell-map.js';
import { unexpected } from '../../core/check.js';

/** Refuses a map whose cells would not line up with a world's. */
export function checkPlainGrid(name: string, grid: unknown): CellMap {
  if (!(grid instanceof CellMap)) throw unexpected(name, grid, 'a Grid');
  const { kind, lengths } = grid.lattice.tiling;
  const refuse = (fault: string): Error =>
    new TypeError(`${name} ${fault}, but a world is made of square cells, 1 by 1, and does not wrap`);
  if (kind !== 'square') throw refuse(`is a ${kind} grid`);
  if (grid.wrap !== 'none') throw refuse(`has wrap: "${grid.wrap}"`);
  if (lengths[0] !== 1 || lengths[2] !== 1) throw refuse(`has a cellSize of ${lengths[0]} by ${lengths[2]}`);
  return grid;
}
