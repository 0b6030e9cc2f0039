/** A path through a world, as a picture for each floor. Only the levels that it visits are drawn. */
import { LIMITS } from '../../formats/limits.js';
import { listed } from '../../formats/printable.js';
import { unionOf, type CellBox } from '../../formats/tiled/map.js';
import type { LoadedWorld, PlacedLevel } from '../../formats/world/loaded.js';
import { overlapOf } from '../../formats/world/sheet.js';
import { Grid } from '../../grid/grid.js';
import type { WorldPoint } from '../../world/map/point.js';
import { drawMap, fitsTerminal } from '../drawing.js';
import type { Sketch } from '../search/answer.js';
import type { Terminal } from '../terminal.js';
import { pointText } from '../wording.js';
import { levelAt } from './places.js';

/** The terrain of cells that are in none of a picture's levels. */
const NOTHING = ' ';
const MOST_PICTURES = 4;

export function drawFloors(terminal: Terminal, loaded: LoadedWorld, sketch: Sketch<WorldPoint>): void {
  const { start, goals, trail, blockers = [], labels = [] } = sketch;
  const cells = trail.length > 0 ? trail : [start ?? [], goals].flat();
  const visited = [...new Set(cells.flatMap((cell) => levelAt(loaded, cell) ?? []))].map((level) =>
    trimmed(loaded, level),
  );
  const whole = unionOf(visited);
  for (const levels of picturesOf(terminal, visited)) {
    const [{ z }] = levels;
    // Where there is room, all pictures begin at one column, so that what lies above a cell is drawn in line with it.
    const box = unionOf(levels);
    const x = fitsTerminal(terminal, { width: whole.width, height: 1 }) ? whole.x : box.x;
    const grid = new Grid(box.x + box.width - x, box.height, {
      origin: { x, y: box.y },
      costs: { [NOTHING]: Infinity },
      fill: NOTHING,
    });
    for (const level of levels) copyCells(loaded, level, grid);
    const here = <Cell extends WorldPoint>(all: readonly Cell[]): Cell[] =>
      all.filter((cell) => cell.z === z);
    const floor = levels.find((level) => level.charLayer)?.charLayer;
    const names = listed(
      levels.map(({ name }) => name).filter((name) => name !== floor),
      6,
    );
    terminal.print();
    terminal.print(
      [`Floor ${z}${floor ? ` (${floor})` : ''}`, terminal.colors.bold],
      `${names && `: ${names}`}, from ${pointText({ x, y: box.y, z })}`,
    );
    drawMap(terminal, grid, {
      start: start?.z === z ? start : undefined,
      goals: here(goals),
      trail: here(trail),
      blockers: here(blockers),
      labels: here(labels),
    });
  }
  terminal.print();
}

/** A grid-engine floor is as large as its map, but may hold only a bridge. Its open cells and their rim are enough. */
function trimmed({ world }: LoadedWorld, level: PlacedLevel): PlacedLevel {
  if (level.charLayer === undefined || level.z === 0) return level;
  const { x: left, y: top, z, width, height } = level;
  const rims: CellBox[] = [];
  for (let y = top; y < top + height; y++) {
    const row = Array.from({ length: width }, (_, x) => world.costAt({ x: left + x, y, z }) < Infinity);
    const [first, last] = [row.indexOf(true), row.lastIndexOf(true)];
    if (first >= 0) rims.push({ x: left + first - 1, y: y - 1, width: last - first + 3, height: 3 });
  }
  return rims.length > 0 ? { ...level, ...overlapOf(level, { ...unionOf(rims), z }) } : level;
}

/** Levels of one floor share a picture for as long as it fits the terminal. A floor of many pictures gets one overview. */
function picturesOf(terminal: Terminal, levels: readonly PlacedLevel[]): PlacedLevel[][] {
  const pictures: PlacedLevel[][] = [];
  for (const level of levels) {
    const shared = pictures.find(
      (others) => others[0].z === level.z && fitsTerminal(terminal, unionOf([...others, level])),
    );
    if (shared) shared.push(level);
    else pictures.push([level]);
  }
  return [...new Set(levels.map(({ z }) => z))].flatMap((z) => {
    const parts = pictures.filter(([first]) => first.z === z);
    const { width, height } = unionOf(parts.flat());
    return parts.length > MOST_PICTURES && width * height <= LIMITS.cells ? [parts.flat()] : parts;
  });
}

function copyCells(
  { world }: LoadedWorld,
  { x: left, y: top, z, width, height }: PlacedLevel,
  grid: Grid,
): void {
  const known = new Set<string>();
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      const cell = { x, y, z };
      const terrain = String(world.terrainAt(cell));
      if (!known.has(terrain)) grid.terrain.define(terrain, world.costAt(cell));
      known.add(terrain);
      grid.setTerrain(cell, terrain);
    }
  }
}
