import type { Diagonals } from '../../cells/geometry/diagonals.js';
import type { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import type { Area, WorldPoint } from '../../world/map/point.js';
import type { World } from '../../world/map/world.js';
import type { Level, LevelSource, Marker, Route } from '../level.js';

/** A file's levels, joined into one world. */
export interface LoadedWorld {
  name: string;
  world: World;
  /** In the order of the file. Those of a Tiled pattern follow the list, row by row. */
  levels: PlacedLevel[];
  /** Those of every level, at cells of the world. `findMarker` takes `'Door'`, or `'Cellar/Door'`. */
  markers: WorldMarker[];
  /** Those of every level, at cells of the world. */
  routes: WorldRoute[];
  /** Where the world's cells lie in the pixels of the editor's world view, on any floor. */
  layout: PixelLayout;
  /** The movement rule of a lone level that has one. */
  diagonals: Diagonals | undefined;
  source: LevelSource;
}

/**
 * A level, or one floor of a grid-engine map, with the rectangle of the world's cells that it covers. To draw an
 * orthogonal map, put its corner at `x` and `y` times the size of a tile.
 */
export interface PlacedLevel extends Area {
  /** Unique: such as `Cellar`, LDtk's `World/Cellar`, or `town/bridge` for a floor of a map in a Tiled world. */
  readonly name: string;
  /** What `ge_charLayer` calls its floor, in a grid-engine map. */
  readonly charLayer: string | undefined;
  /** Add this to a cell of `level` to get the cell of the world. */
  readonly offset: WorldPoint;
  /** The levels on its floor that it touches or overlaps. A wall may still part them. */
  readonly neighbours: readonly string[];
  /** As it was read, in its own coordinates, with its obstacles. Editing it does not change the world. */
  readonly level: Level;
}

/** A named cell of a world. It is a point, so a finder takes it as it is. */
export interface WorldMarker extends Marker {
  z: number;
  /** The name of the level that it is in. */
  level: string;
}

/** Cells of a world to visit in order, such as a patrol. */
export interface WorldRoute extends Route {
  points: WorldPoint[];
  /** The name of the level that it is in. */
  level: string;
}
