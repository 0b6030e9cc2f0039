/** All of the game's pathfinding: one flow field, and a check before each tower. */
import {
  CostLayer,
  flowField,
  PixelLayout,
  wouldSeal,
  type CellFinder,
  type FlowField,
  type Point,
} from 'pathwright';
import { finderFor, roleOf, type Level } from 'pathwright/formats';
import { TILE } from './tuning.js';

/** The most cells along a side. */
export const LONGEST_SIDE = 100;

export class Maze {
  readonly spawns: Point[];
  readonly exits: Point[];
  readonly layout: PixelLayout;
  /** Shared by every creep. It notices each tower by itself. */
  readonly field: FlowField<Point>;
  private readonly finder: CellFinder;
  /** Towers block cells here, so the level stays as it was loaded. */
  private readonly towers: CostLayer;

  /** Throws a `RangeError`, worded for the player, if the level cannot be played. */
  constructor(readonly level: Level) {
    const { grid } = level;
    if (Math.max(grid.width, grid.height) > LONGEST_SIDE) {
      throw new RangeError(
        `It is ${grid.width} by ${grid.height} cells, and the most is ${LONGEST_SIDE} each way.`,
      );
    }
    this.spawns = cellsFor('spawn', level);
    this.exits = cellsFor('goal', level);
    this.layout = layoutFor(level);
    this.towers = new CostLayer(grid);
    this.finder = finderFor(level, { layers: [this.towers] });
    this.field = flowField(this.finder, this.exits);
    for (const spawn of this.spawns) {
      const distance = this.field.distanceAt(spawn);
      const name = `the spawn at (${spawn.x}, ${spawn.y})`;
      if (distance === Infinity) throw new RangeError(`No way leads from ${name} to a goal.`);
      if (distance === 0) throw new RangeError(`There is no ground between ${name} and a goal.`);
    }
  }

  /** Whether a tower on `cell` would leave one of `from` with no way out. */
  cutsOff(cell: Point, from: readonly Point[]): boolean {
    return wouldSeal(this.finder, [cell], { from, to: this.exits });
  }

  setBlocked(cell: Point, isBlocked: boolean): void {
    this.towers.set(cell, isBlocked ? Infinity : 0);
  }
}

function cellsFor(role: 'spawn' | 'goal', { markers, grid }: Level): Point[] {
  const cells = markers.filter((marker) => roleOf(marker) === role).map(({ x, y }) => ({ x, y }));
  if (cells.length === 0) {
    throw new RangeError(
      `It has no ${role}. Add a marker named “${role}”, or ${role[0].toUpperCase()} in a text map.`,
    );
  }
  const buried = cells.find((cell) => grid.costAt(cell) === Infinity);
  if (buried) throw new RangeError(`The ${role} at (${buried.x}, ${buried.y}) is inside a wall.`);
  return cells;
}

/** Seen from above, with the centres of neighbouring cells one tile apart. */
function layoutFor({ grid }: Level): PixelLayout {
  const side = grid.kind === 'staggered' ? TILE * Math.SQRT2 : TILE;
  const size = { tileWidth: side, tileHeight: side };
  if (grid.kind === 'hex')
    size[grid.orientation === 'pointy' ? 'tileHeight' : 'tileWidth'] *= 2 / Math.sqrt(3);
  return new PixelLayout(grid, size);
}
