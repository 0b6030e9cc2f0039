import {
  Grid,
  PixelLayout,
  type Diagonals,
  type GridOptions,
  type Heading,
  type Link,
  type PixelLayoutOptions,
  type Point,
  type Terrain,
  type TerrainCosts,
} from 'pathwright';
import {
  createLevel,
  roleOf,
  styleOf,
  type Level,
  type Marker,
  type Obstacle,
  type Route,
  type TerrainStyle,
  type Walls,
  type Waypoints,
} from 'pathwright/formats';
import { HexGrid, type HexGridOptions } from 'pathwright/hex';

/**
 * A level as plain data: quick to paint, to compare and to send to a worker. Only `cells` is ever changed in
 * place, so whether anything else has changed shows in its identity.
 */
export interface LevelData {
  readonly shape: GridShape;
  /** Row by row, an index into `parts.terrains`. */
  readonly cells: Uint16Array;
  readonly parts: LevelParts;
}

export type GridShape = {
  readonly width: number;
  readonly height: number;
  readonly layout: PixelLayoutOptions;
  /** Once it has been resized: by how many cells that has moved its content, which its tile art must follow. */
  readonly moved?: Point;
} & (
  | { readonly kind: 'square'; readonly options: GridOptions }
  | { readonly kind: 'hex'; readonly options: HexGridOptions }
);

/** One entry of the palette. */
export interface Swatch extends TerrainStyle {
  readonly key: Terrain;
  readonly cost: number;
}

export interface LevelParts {
  readonly name: string;
  readonly diagonals: Diagonals | undefined;
  /** Starts with FLOOR and WALL. */
  readonly terrains: readonly Swatch[];
  readonly markers: Marker[];
  readonly links: readonly Link[];
  readonly oneWayCells: readonly { at: Point; headings: Heading[] }[];
  readonly wallsBetween: readonly [Point, Point][];
  readonly sideCosts: readonly { at: Point; side: Heading; cost: number }[];
  readonly routes: Route[];
  readonly waypoints: Waypoints;
  readonly obstacles: Obstacle[];
  /** Set by a stroke that gives an imported map other walls, so that Undo takes the choice back with them. */
  readonly walls?: Walls;
}

export const FLOOR = 0;
export const WALL = 1;

/** Past these, a stroke no longer fits in a frame and the overview no longer fits in a canvas. */
export const MOST_CELLS = 2048 * 2048;
export const LONGEST_SIDE = 4096;

export function checkExtent(width: number, height: number): void {
  if (width * height <= MOST_CELLS && Math.max(width, height) <= LONGEST_SIDE) return;
  const limit = `${MOST_CELLS.toLocaleString('en-US')} cells, and ${LONGEST_SIDE.toLocaleString('en-US')} along a side`;
  throw new RangeError(`The level is ${width} × ${height}, but the editor takes at most ${limit}.`);
}

export function levelDataOf(level: Level): LevelData {
  const { grid, name, diagonals, markers, routes, waypoints, obstacles } = level;
  const { width, height, origin, wrap, links, oneWayCells, wallsBetween, sideCosts } = grid;
  checkExtent(width, height);
  const extent = { width, height, layout: level.layout.options };
  const shape: GridShape =
    grid.kind === 'hex'
      ? {
          ...extent,
          kind: 'hex',
          options: { origin, wrap, orientation: grid.orientation, offset: grid.offset },
        }
      : {
          ...extent,
          kind: 'square',
          options: { origin, wrap, cellSize: grid.cellSize, stagger: grid.stagger },
        };
  const keys = grid.toArray();
  const terrains = paletteOf(level, new Set(keys));
  const indices = new Map(terrains.map(({ key }, index) => [key, index]));
  const cells = new Uint16Array(keys.length).map((_, cell) => indices.get(keys[cell]) ?? FLOOR);
  const passages = { links, oneWayCells, wallsBetween, sideCosts };
  return {
    shape,
    cells,
    parts: { name, diagonals, terrains, markers, routes, waypoints, obstacles, ...passages },
  };
}

/** Every terrain that the level uses, names or prices, with a floor and a wall in front. */
function paletteOf(level: Level, used: ReadonlySet<Terrain>): Swatch[] {
  const { costs } = level.grid;
  const isNumeric = [...used].some((key) => typeof key === 'number');
  const defaults = new Grid(1, 1, { fill: isNumeric ? 0 : '.' }).costs;
  const swatches = Object.keys(costs).map((name): Swatch => {
    const key = isNumeric && String(Number(name)) === name ? Number(name) : name;
    return { key, cost: costs[name], ...styleOf(level, key) };
  });
  const own = swatches.filter(
    ({ key, cost }) => used.has(key) || level.terrains.has(String(key)) || cost !== defaults[key],
  );
  const basics = (['.', '#'] as const).map(
    (symbol) =>
      own.find(({ key }) => key === symbol) ??
      own.find(({ key, cost }) => cost === defaults[symbol] && key !== '.' && key !== '#') ??
      (swatches.find(({ key }) => key === symbol) as Swatch),
  );
  return [...new Set([...basics, ...own])];
}

/** A grid of this shape with one terrain and no passages. */
export function blankGrid(
  shape: GridShape,
  ground: { costs?: TerrainCosts; fill?: Terrain } = {},
): Grid | HexGrid {
  return shape.kind === 'hex'
    ? new HexGrid(shape.width, shape.height, { ...shape.options, ...ground })
    : new Grid(shape.width, shape.height, { ...shape.options, ...ground });
}

export function levelOf({ shape, cells, parts }: LevelData): Level {
  const { name, diagonals, terrains, markers, routes, waypoints, obstacles } = parts;
  const fill = terrains.find(({ key }) => typeof key === 'number') ?? terrains[FLOOR];
  const costs = Object.fromEntries(terrains.map(({ key, cost }) => [key, cost]));
  const grid = blankGrid(shape, { costs, fill: fill.key });
  copyCells(grid, terrains, cells, new Uint16Array(cells.length).fill(terrains.indexOf(fill)));
  for (const { from, to, ...options } of parts.links) grid.addLink(from, to, options);
  for (const { at, headings } of parts.oneWayCells) grid.setOneWay(at, headings);
  for (const [a, b] of parts.wallsBetween) grid.setWallBetween(a, b);
  for (const { at, side, cost } of parts.sideCosts) grid.setSideCost(at, side, cost);
  return createLevel(grid, {
    ...{ name, diagonals, markers, routes, waypoints, obstacles },
    layout: new PixelLayout(grid, shape.layout),
    terrains: new Map(terrains.map(({ key, name, color }) => [String(key), { name, color }])),
  });
}

/** Makes a grid that holds `before` hold `cells`. */
export function copyCells(
  grid: Grid | HexGrid,
  terrains: readonly Swatch[],
  cells: Uint16Array,
  before: Uint16Array,
): void {
  const { width, origin } = grid;
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === before[cell]) continue;
    const point = { x: origin.x + (cell % width), y: origin.y + Math.floor(cell / width) };
    grid.setTerrain(point, terrains[cells[cell]].key);
  }
}

export type EndRole = 'spawn' | 'goal';

/** The marker that the Start or End tool moves: the first with that role. */
export function endOf({ markers }: Pick<LevelParts, 'markers'>, end: EndRole): Marker | undefined {
  return markers.find((marker) => roleOf(marker) === end);
}

/** Where a path may run: from the Start to whichever of the Ends is nearest by path. */
export interface Endpoints {
  readonly from: Point;
  readonly goals: readonly Point[];
}

/** The cells of the first spawn and of every goal, as `pathwright find` takes them. Those off the level are left out. */
export function endpointsOf({
  shape,
  parts,
}: Omit<LevelData, 'cells'>): Pick<Endpoints, 'goals'> & { from?: Point } {
  const { x: left, y: top } = shape.options.origin ?? { x: 0, y: 0 };
  const cellsOf = (role: EndRole): Point[] =>
    parts.markers
      .filter((marker) => roleOf(marker) === role)
      .map(({ x, y }) => ({ x, y }))
      .filter(({ x, y }) => x >= left && y >= top && x < left + shape.width && y < top + shape.height);
  return { from: cellsOf('spawn').at(0), goals: cellsOf('goal') };
}

export function isSamePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}
