import { checkFlag, checkNumber, show, unexpected } from '../../core/check.js';
import { EditLog } from '../../core/edit-log.js';
import { NONE } from '../../core/frontier.js';
import type { Point } from '../../geometry/point.js';
import { Lattice, type Heading, type Stagger, type Tiling, type Wrap } from '../geometry/lattice.js';
import { Passages, readLinkOptions, type Link, type LinkOptions } from './passages.js';
import { checkCost, checkSpelling, TerrainTable, type Terrain, type TerrainCosts } from './terrain.js';
import { drawText, type TextOptions } from './text.js';

/** Options of every map made of cells. */
export interface MapOptions {
  /** Adds terrains, or changes the default costs. See {@link TerrainCosts}. */
  readonly costs?: TerrainCosts;
  /**
   * The terrain that fills a map made from a size. The default is `'.'`, and the map then has the default costs of
   * `fromText`. If it is a number, the map has those of `fromMatrix`.
   */
  readonly fill?: Terrain;
  /** The point of the top-left cell, which may be negative. The default is (0, 0). */
  readonly origin?: Point;
  /**
   * Makes a mover that leaves one side of the map enter the other. If staggered rows or columns wrap, there must be
   * an even number of them.
   */
  readonly wrap?: Wrap;
}

export const MAP_OPTIONS = ['costs', 'fill', 'origin', 'wrap'] as const;

/** What square, staggered and hex grids share: a terrain for each cell, and the ways between cells. */
export abstract class CellMap {
  readonly width: number;
  readonly height: number;
  readonly origin: Point;
  readonly wrap: Wrap;
  readonly stagger: Stagger | undefined;
  /** The directions in which a cell has neighbours, clockwise. */
  readonly headings: readonly Heading[];
  /** @internal */
  readonly lattice: Lattice;
  /** @internal */
  readonly terrain: TerrainTable;
  /** @internal */
  readonly passages = new Passages();
  /** @internal */
  readonly edits = new EditLog();
  /** @internal The revision of the latest edit that may have opened a way, changes of a cell's terrain aside. */
  openedAt = 0;

  protected constructor(tiling: Tiling, width: number, height: number, options: MapOptions) {
    const { fill = '.' } = options;
    const lattice = (this.lattice = new Lattice(tiling, width, height, options.origin, options.wrap));
    this.width = width;
    this.height = height;
    this.origin = lattice.origin;
    this.wrap = lattice.wrap;
    this.stagger = tiling.stagger;
    this.headings = tiling.headings;
    this.terrain = new TerrainTable(lattice.cellCount, typeof fill === 'number', options.costs);
    this.terrain.cells.fill(this.terrain.indexOf(fill, 'fill'));
  }

  /** Rises with every edit. */
  get revision(): number {
    return this.edits.revision;
  }

  /** Whether the point is one of the map's cells. */
  contains(point: Point): boolean {
    return this.lattice.contains(point);
  }

  /** The next cell in a direction, open or not; undefined outside the map. */
  neighbour(point: Point, heading: Heading): Point | undefined {
    const { lattice } = this;
    const cell = lattice.neighbour(this.cellOf(point), lattice.directionOf(heading, 'heading'));
    return cell === NONE ? undefined : lattice.pointOf(cell);
  }

  /** A number on a map made of numbers, else a string. */
  terrainAt(point: Point): Terrain {
    return this.terrain.terrainOf(this.terrain.cells[this.cellOf(point)]);
  }

  /** The cost of the cell's terrain; Infinity if it blocks. */
  costAt(point: Point): number {
    return this.terrain.costs[this.terrain.cells[this.cellOf(point)]];
  }

  /**
   * Edits a cell. Finders mend their tables around it, so this is cheap. The terrain must already have a cost;
   * `setCost` adds one.
   */
  setTerrain(point: Point, terrain: Terrain): void {
    const cell = this.cellOf(point);
    const index = this.terrain.indexOf(terrain, 'terrain');
    const { cells, leftAt } = this.terrain;
    if (cells[cell] === index) return;
    this.edits.add(cell);
    leftAt[cells[cell]] = this.revision;
    cells[cell] = index;
  }

  /**
   * Changes a terrain's cost, or adds a terrain. Changing a cost makes finders rebuild their tables. A new name
   * that looks like a typing mistake for a known one throws.
   */
  setCost(terrain: Terrain, cost: number): void {
    const indices = this.terrain.findAll(terrain);
    if (indices.length === 0) {
      if (typeof terrain === 'string') checkSpelling(terrain, this.terrain.words);
      return this.addTerrain(terrain, cost);
    }
    checkCost(`The cost of ${show(terrain)}`, cost);
    this.edits.addAll();
    if (indices.some((index) => this.terrain.costs[index] === Infinity)) this.openedAt = this.revision;
    for (const index of indices) this.terrain.define(this.terrain.names[index], cost);
  }

  /** Adds a terrain, however like another its name is. */
  addTerrain(terrain: Terrain, cost: number): void {
    if (typeof terrain !== 'string') checkNumber('terrain', terrain);
    if (this.terrain.findAll(terrain).length > 0) throw unexpected('terrain', terrain, 'a new terrain');
    this.terrain.define(String(terrain), checkCost(`The cost of ${show(terrain)}`, cost));
  }

  /** The cost of every terrain the map knows, used or not. */
  get costs(): TerrainCosts {
    return Object.fromEntries(this.terrain.names.map((name, index) => [name, this.terrain.costs[index]]));
  }

  /** The cells of one terrain, row by row: `grid.cellsWith('S')[0]` is a text map's start. */
  cellsWith(terrain: Terrain): Point[] {
    const { cells } = this.terrain;
    const found: number[] = [];
    for (const index of this.terrain.indicesOf(terrain, 'terrain')) {
      for (let cell = cells.indexOf(index); cell >= 0; cell = cells.indexOf(index, cell + 1))
        found.push(cell);
    }
    return found.sort((a, b) => a - b).map((cell) => this.lattice.pointOf(cell));
  }

  /** Lets a mover enter the cell only while it travels in one of these directions. `undefined` lifts the rule. */
  setOneWay(point: Point, headings: Heading | readonly Heading[] | undefined): void {
    const cell = this.cellOf(point);
    let allowed = 0;
    for (const heading of [headings ?? []].flat())
      allowed |= 1 << this.lattice.directionOf(heading, 'heading');
    this.logOpening(cell);
    this.passages.setOneWay(cell, headings === undefined ? undefined : allowed);
  }

  /** Every cell that has a one-way rule. */
  get oneWayCells(): { at: Point; headings: Heading[] }[] {
    return Array.from(this.passages.oneWay, ([cell, allowed]) => ({
      at: this.lattice.pointOf(cell),
      headings: this.headings.filter((_, direction) => (allowed >> direction) & 1),
    }));
  }

  /**
   * Builds a thin wall on the edge that two cells share. `false` removes it.
   *
   * For a diagonal step, such a wall closes one of the two ways round the corner. Not even `diagonals: 'always'`
   * passes through an unbroken wall.
   */
  setWallBetween(a: Point, b: Point, isWall = true): void {
    const { lattice, passages } = this;
    const [first, second] = [lattice.cellOf(a, 'a'), lattice.cellOf(b, 'b')];
    checkFlag('isWall', isWall);
    const directions = [...this.headings.keys()].filter(
      (direction) => lattice.crossesEdge(direction) && lattice.neighbour(first, direction) === second,
    );
    if (directions.length === 0) {
      throw new RangeError(`(${a.x}, ${a.y}) and (${b.x}, ${b.y}) share no edge for a wall to stand on`);
    }
    this.logOpening(first, second);
    for (const direction of directions) {
      passages.setWall(first, direction, isWall);
      passages.setWall(second, lattice.opposite(direction), isWall);
    }
  }

  /** Each wall between two cells, once. */
  get wallsBetween(): [Point, Point][] {
    const { lattice, passages } = this;
    const walls: [Point, Point][] = [];
    for (const cell of passages.walls.keys()) {
      for (let direction = 0; 2 * direction < lattice.directions; direction++) {
        if (!passages.hasWall(cell, direction)) continue;
        walls.push([lattice.pointOf(cell), lattice.pointOf(lattice.neighbour(cell, direction))]);
      }
    }
    return walls;
  }

  /**
   * Sets what an open cell costs when it is entered from one side, in place of its terrain's cost.
   * Infinity closes that side, and undefined lifts the rule.
   */
  setSideCost(point: Point, side: Heading, cost: number | undefined): void {
    const { lattice } = this;
    const cell = this.cellOf(point);
    const direction = lattice.opposite(lattice.directionOf(side, 'side'));
    if (cost !== undefined) checkCost('cost', cost);
    if (this.passages.sideCosts.get(cell)?.[direction] === Infinity) this.logOpening(cell);
    else this.edits.add(cell);
    this.passages.setSideCost(cell, direction, cost);
  }

  /** Every cost that `setSideCost` has set. */
  get sideCosts(): { at: Point; side: Heading; cost: number }[] {
    const { lattice, headings } = this;
    return [...this.passages.sideCosts].flatMap(([cell, costs]) =>
      costs.flatMap((cost, direction) =>
        cost ? { at: lattice.pointOf(cell), side: headings[lattice.opposite(direction)], cost } : [],
      ),
    );
  }

  /** Joins any two cells. Keep the returned link to remove it, or to recognise it in a result. */
  addLink(from: Point, to: Point, options: LinkOptions = {}): Link {
    const { lattice } = this;
    const [first, second] = [lattice.cellOf(from, 'from'), lattice.cellOf(to, 'to')];
    const link = Object.freeze({
      from: Object.freeze(lattice.pointOf(first)),
      to: Object.freeze(lattice.pointOf(second)),
      ...readLinkOptions(options),
    });
    this.logOpening(first, second);
    this.passages.addLink(link, first, second);
    return link;
  }

  /** Takes a link that `addLink` or `links` gave. */
  removeLink(link: Link): void {
    if (!this.passages.links.has(link)) throw unexpected('link', link, "one of this map's links");
    const [first, second] = [this.cellOf(link.from), this.cellOf(link.to)];
    this.logOpening(first, second);
    this.passages.removeLink(link, first, second);
  }

  /** Every link on the map. */
  get links(): Link[] {
    return [...this.passages.links];
  }

  /** Each cell's terrain, row by row, as `fromArray` takes it. */
  toArray(): Terrain[] {
    const terrains = this.terrain.names.map((_, index) => this.terrain.terrainOf(index));
    return Array.from(this.terrain.cells, (index) => terrains[index]);
  }

  /** The map as `fromText` reads it, with a path drawn on it if one is given. */
  toText(options: TextOptions = {}): string {
    return drawText(this.lattice, this.terrain, this.passages, options);
  }

  /** Logs an edit that may open a way. */
  private logOpening(...cells: number[]): void {
    for (const cell of cells) this.edits.add(cell);
    this.openedAt = this.revision;
  }

  private cellOf(point: Point): number {
    return this.lattice.cellOf(point, 'point');
  }
}
