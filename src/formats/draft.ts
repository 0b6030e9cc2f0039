import type { Heading } from '../cells/geometry/lattice.js';
import { checkCost, checkSpelling } from '../cells/map/terrain.js';
import { show } from '../core/check.js';
import type { Point } from '../geometry/point.js';
import type { Grid } from '../grid/grid.js';
import type { HexGrid } from '../hex/hex-grid.js';
import type { FilePlace, WallChoice } from './error.js';
import type { ImportState } from './import-state.js';
import { COLOR, createLevel, styleForCost, type Level } from './level.js';
import { LIMITS } from './limits.js';
import { fold, meansWall } from './names.js';
import type { CellContent, ImportOptions, LevelFormat } from './options.js';
import { listed } from './printable.js';
import { unknownWalls, type WallRules } from './selection.js';
import { UNNAMED } from './source.js';
import { UnreadProperties } from './unread.js';

/** A side by which a cell at the edge of a level cannot be left. It matters once another level adjoins. */
export interface ClosedEdge {
  readonly cell: Point;
  readonly side: Heading;
  /** Whether it cannot be entered there either. */
  readonly isWall: boolean;
}

/**
 * A level while it is imported. Layers are painted over each other: a wall beats any cost, a higher cost a
 * lower one, and any stated cost beats a terrain that has only a name.
 */
export class LevelDraft {
  readonly level: Level;
  readonly options: ImportOptions;
  readonly walls: WallRules;
  readonly unread = new UnreadProperties();
  /** The rules that marked walls so far. */
  readonly rules = new Set<string>();
  readonly notes = new Set<string>();
  readonly closedEdges: ClosedEdge[] = [];
  /** The brushes of plain floor and a plain wall. A brush is an index into the grid's terrains. */
  readonly floor: number;
  readonly wall: number;
  private readonly ranks: number[] = [];
  private readonly brushes = new Map<string, number>();

  constructor(
    readonly grid: Grid | HexGrid,
    readonly place: FilePlace,
    private readonly state: ImportState,
  ) {
    this.level = createLevel(grid, { name: nameOfFile(place.file) });
    this.options = state.options;
    this.walls = state.walls;
    this.floor = this.define('.', 1, -2);
    this.wall = this.define('#', Infinity, Infinity);
  }

  /** What the `costs` option says about a value, by its number or its name. */
  givenCost({ value, name }: Pick<CellContent, 'value' | 'name'>): number | undefined {
    const { names, costs, usedCosts } = this.state;
    names.add(name).add(String(value));
    const key = [fold(String(value)), fold(name)].find(
      (key, index) => (key !== '' || index === 0) && costs.has(key),
    );
    if (key === undefined) return undefined;
    usedCosts.add(key);
    if (costs.get(key) === Infinity) this.rules.add('the costs option');
    return costs.get(key);
  }

  /** The brush for a cost (undefined if none is stated) and a name (empty if there is none). */
  brush(cost: number | undefined, name = '', color?: string): number {
    if (cost === undefined && name === '') return this.floor;
    const isPlainWall = cost === Infinity && (name === '' || meansWall(name));
    if (isPlainWall) return this.wall;
    const key = `${cost} ${name}`;
    let brush = this.brushes.get(key);
    if (brush === undefined) {
      const symbol = this.state.symbolFor(cost, name);
      if (this.state.symbolCount > LIMITS.terrains)
        throw this.place.tooLarge(`there are over the limit of ${LIMITS.terrains} terrains`);
      this.brushes.set(key, (brush = this.define(symbol, cost ?? 1, cost ?? -1, name, color)));
    }
    return brush;
  }

  /** The number of a cell, row by row from 0; -1 outside the grid. */
  cellAt(x: number, y: number): number {
    return this.grid.lattice.cellAt(x - this.grid.origin.x, y - this.grid.origin.y);
  }

  paint(cell: number, brush: number): void {
    const { cells } = this.grid.terrain;
    if (cell >= 0 && this.ranks[brush] >= this.ranks[cells[cell]]) cells[cell] = brush;
  }

  /** As `paint`, but makes a wall if a function in the `walls` option says so. */
  paintTested(cell: number, brush: number, content: CellContent): void {
    const { walls } = this;
    const isWall = walls.tests.length > 0 && walls.passesTest(content, this.grid.lattice.pointOf(cell));
    this.paint(cell, isWall ? this.wall : brush);
  }

  /** Makes a wall of every cell that `isFilled` has 0 for. */
  blockEmpty(isFilled: Uint8Array): void {
    for (let cell = isFilled.indexOf(0); cell >= 0; cell = isFilled.indexOf(0, cell + 1))
      this.paint(cell, this.wall);
  }

  get hasWalls(): boolean {
    const { cells, costs } = this.grid.terrain;
    return this.grid.passages.walls.size > 0 || cells.some((brush: number) => costs[brush] === Infinity);
  }

  /** Whether something has said what the walls are. */
  get isSettled(): boolean {
    const { walls } = this;
    if (!walls.usual) return !walls.mustMatch || this.hasWalls;
    return this.rules.size > 0 || (walls.choosesAny && this.hasWalls);
  }

  /**
   * Stops, with what could be the walls, unless they are settled.
   * @param mayBeOpen Whether other levels show that this one simply has no walls.
   */
  checkWalls(choices: () => WallChoice[], mayBeOpen = false): void {
    const { walls, place } = this;
    const doubt = this.unread.doubt(this.grid, walls, place);
    if ((mayBeOpen || this.isSettled) && !doubt) return;
    this.settleCosts();
    const problem = walls.usual ? 'nothing marks the walls' : `walls: ${walls.text} matches nothing`;
    throw doubt ?? unknownWalls(place, problem, choices());
  }

  finish(format: LevelFormat, levels: readonly string[] = []): Level {
    const { level, notes, grid, walls } = this;
    const unused = this.settleCosts();
    for (const note of [...walls.notes, ...this.unread.notes]) notes.add(note);
    if (walls.option !== 'none' && !this.hasWalls) notes.add('no cell is a wall');
    if (unused.length > 0) notes.add(`costs names ${listed(unused.map(show))}, which no cell holds`);
    const outside = level.markers.filter((marker) => !grid.contains(marker));
    if (outside.length > 0)
      notes.add(`markers lie outside the map: ${listed(outside.map(({ name }) => show(name)))}`);
    level.source = {
      format,
      file: this.place.file,
      wallRule: listed([...this.rules, ...walls.description]),
      notes: [...notes],
      levels,
    };
    return level;
  }

  /** Applies the costs that name a terrain of our own making, such as `floor`, and gives the keys that fit nothing. */
  settleCosts(): string[] {
    const { grid, state } = this;
    const { costs = {} } = this.options;
    const keys = Object.keys(costs);
    return keys.filter((key) => {
      if (state.usedCosts.has(fold(key))) return false;
      const called = grid.terrain.called(key);
      for (const index of called) grid.setCost(grid.terrain.names[index], costs[key]);
      if (state.terrains.has(fold(key))) return false;
      const known = [...state.names, ...grid.terrain.words];
      if (!known.some((name) => fold(name) === fold(key))) checkSpelling(key, known, keys);
      return true;
    });
  }

  private define(symbol: string, cost: number, rank: number, name = '', color = ''): number {
    const style = styleForCost(cost);
    const isWater = /^water$/i.test(name);
    this.grid.terrain.define(symbol, checkCost(`The cost of ${show(symbol)}`, cost));
    this.level.terrains.set(symbol, {
      name: name || style.name,
      color: COLOR.test(color) ? color.toLowerCase() : isWater ? '#8fbfe0' : style.color,
    });
    this.state.terrains.add(fold(name || style.name));
    const brush = this.grid.terrain.indexOf(symbol, 'symbol');
    this.ranks[brush] = rank;
    return brush;
  }
}

/** A file's name without its folder and extensions. */
export function nameOfFile(file: string): string {
  return file === UNNAMED ? '' : (file.split(/[\\/]/).at(-1) ?? '').replace(/(\.level)?\.\w+$/, '');
}
