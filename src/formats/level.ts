import type { Diagonals } from '../cells/geometry/diagonals.js';
import { PixelLayout } from '../cells/geometry/pixel-layout.js';
import type { Terrain } from '../cells/map/terrain.js';
import { checkNoOptions, checkOptions, isRecord, unexpected } from '../core/check.js';
import type { Point } from '../geometry/point.js';
import type { Grid } from '../grid/grid.js';
import type { HexGrid } from '../hex/hex-grid.js';
import type { LevelFormat } from './options.js';

/**
 * A map with all that a level file says about it. It is plain data around a grid: edit any of it in place.
 *
 * Markers and routes are at cells. Waypoints and obstacles are at positions, in units of one cell, with cell
 * (x, y) covering x to x + 1 and y to y + 1. `pixelAt` and `positionAt` convert such positions.
 */
export interface Level {
  name: string;
  grid: Grid | HexGrid;
  /** Where the cells lie in the game's pixels. */
  layout: PixelLayout;
  /** The level's own movement rule, if it has one. Hexes ignore it. */
  diagonals: Diagonals | undefined;
  /** Names and colours by terrain, with a numeric terrain as text. The grid holds the costs, and takes these names. */
  terrains: Map<string, TerrainStyle>;
  markers: Marker[];
  routes: Route[];
  waypoints: Waypoints;
  /** Outlines for a navigation mesh. They block no cells: an import has already blocked those under them. */
  obstacles: Obstacle[];
  /** How it was read; undefined for a level made in code. It is not saved. */
  source: LevelSource | undefined;
}

/** How a terrain is shown to people. */
export interface TerrainStyle {
  name: string;
  /** As `#rrggbb`. */
  color: string;
}

/** A named cell. It is a point, so a finder takes it as it is. */
export interface Marker {
  /** Need not be unique. */
  name: string;
  /** A class, such as `'spawn'` or `'goal'`. */
  kind?: string;
  x: number;
  y: number;
}

/** Cells to visit in order, such as a patrol. */
export interface Route {
  name: string;
  points: Point[];
  /** Whether the last point leads back to the first. */
  closed: boolean;
}

/** A graph as data. See `graphOf`. */
export interface Waypoints {
  nodes: Waypoint[];
  edges: WaypointEdge[];
}

/** A node of the waypoint graph, at a position. */
export interface Waypoint {
  id: string;
  x: number;
  y: number;
}

/** An edge between two waypoints, by id. Its cost defaults to the distance. */
export interface WaypointEdge {
  from: string;
  to: string;
  cost?: number;
  oneWay?: boolean;
}

/** A polygon of positions. */
export interface Obstacle {
  name?: string;
  points: Point[];
}

/** What a reader found, for showing to the user. Pass the texts through `printable` for a terminal. */
export interface LevelSource {
  readonly format: LevelFormat;
  readonly file: string;
  /** The rules that decided what is a wall, such as `tile property "collides"`. */
  readonly wallRule: string;
  /** Whatever was assumed or left out. */
  readonly notes: readonly string[];
  /** What the `level` option can choose among in this file. */
  readonly levels: readonly string[];
}

const PARTS = [
  'name',
  'layout',
  'diagonals',
  'terrains',
  'markers',
  'routes',
  'waypoints',
  'obstacles',
  'source',
];

/** A level around a grid, which it shares rather than copies. */
export function createLevel(grid: Grid | HexGrid, parts: Partial<Omit<Level, 'grid'>> = {}): Level {
  if (!grid?.lattice) throw unexpected('grid', grid, 'a Grid or a HexGrid');
  checkOptions('The level', parts, PARTS);
  const { name = '', layout = defaultLayout(grid), diagonals, terrains = new Map(), source } = parts;
  const { markers = [], routes = [], waypoints = { nodes: [], edges: [] }, obstacles = [] } = parts;
  if (parts.terrains || !grid.terrain.styles) grid.terrain.styles = terrains;
  return { name, grid, layout, diagonals, terrains, markers, routes, waypoints, obstacles, source };
}

export function checkLevel(level: Pick<Level, 'grid'>): void {
  if (level?.grid?.lattice) return;
  if (isRecord(level) && 'world' in level)
    throw new TypeError(
      'level is a whole world, but expected one level; for paths, use new WorldFinder(loaded.world)',
    );
  throw unexpected('level', level, 'a level (is an await or createLevel missing?)');
}

function defaultLayout(grid: Grid | HexGrid): PixelLayout {
  if (grid.kind === 'hex') {
    const [tileWidth, tileHeight] = grid.orientation === 'pointy' ? [28, 32] : [32, 28];
    return new PixelLayout(grid, { tileWidth, tileHeight });
  }
  const tileWidth = grid.kind === 'staggered' ? 64 : (32 * grid.cellSize.width) / grid.cellSize.height;
  return new PixelLayout(grid, { tileWidth, tileHeight: 32 });
}

export const COLOR = /^#[\da-fA-F]{6}$/;

/** A terrain's name and colour. One that the level does not list gets them from its cost. */
export function styleOf(
  level: Pick<Level, 'grid' | 'terrains'>,
  terrain: Terrain,
  ...extra: []
): TerrainStyle {
  checkLevel(level);
  checkNoOptions('styleOf', extra);
  const { grid, terrains } = level;
  const index = grid.terrain.indexOf(terrain, 'terrain');
  return terrains.get(grid.terrain.names[index]) ?? styleForCost(grid.terrain.costs[index]);
}

export function styleForCost(cost: number): TerrainStyle {
  if (cost === Infinity) return { name: 'wall', color: '#39414f' };
  if (cost === 1) return { name: 'floor', color: '#f4f1e8' };
  const color = cost < 1 ? '#d9e4ea' : cost < 3 ? '#e3d9b0' : cost < 6 ? '#cdb682' : '#b08f5e';
  return { name: `cost ${cost}`, color };
}
