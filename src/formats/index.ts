export type { ArtLayer, ImageSize, MeasureImage, Picture, Stamp, TileArt } from './art/art.js';
export { readTileArt, type TileArtOptions } from './art/read.js';
export { LevelError, type LevelErrorCode, type LevelErrorDetails, type WallChoice } from './error.js';
export type { LdtkEntity, LdtkLayer, LdtkLevel, LdtkProject, LdtkTile } from './ldtk/project.js';
export { readLdtkProject } from './ldtk/read.js';
export {
  createLevel,
  styleOf,
  type Level,
  type LevelSource,
  type Marker,
  type Obstacle,
  type Route,
  type TerrainStyle,
  type Waypoint,
  type WaypointEdge,
  type Waypoints,
} from './level.js';
export { LIMITS } from './limits.js';
export { findMarker, markersNamed, roleOf, type Marked } from './markers.js';
export { readMovingAiMap } from './moving-ai.js';
export {
  LEVEL_FORMATS,
  type CellContent,
  type FileContent,
  type FileOptions,
  type ImportOptions,
  type LevelFormat,
  type LoadFile,
  type Properties,
  type ReadOptions,
  type TileMovement,
  type WallRule,
  type Walls,
  type WallSelection,
  type WallTest,
} from './options.js';
export { pixelAt, positionAt } from './positions.js';
export { printable } from './printable.js';
export { readScenarios, type Scenario } from './scenarios.js';
export { readCsv } from './table/csv.js';
export type { Table } from './table/table.js';
export {
  TILE_ID_MASK,
  tileOf,
  tilesetOf,
  type CellBox,
  type TiledChunk,
  type TiledImage,
  type TiledImageLayer,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledObjectLayer,
  type TiledTile,
  type TiledTileLayer,
  type TiledTileset,
} from './tiled/map.js';
export { readTiledMap } from './tiled/read.js';
export { readDomain, type Domain, type DomainOptions } from './domain/read.js';
export { packLevel, unpackLevel } from './json/pack.js';
export { parseLevel } from './json/parse.js';
export { stringifyLevel } from './json/stringify.js';
export { listLevels, readLevel } from './read.js';
export type { LoadedWorld, PlacedLevel, WorldMarker, WorldRoute } from './world/loaded.js';
export type { ReadWorldOptions, Transition, WorldImportOptions } from './world/options.js';
export { readWorld } from './world/read.js';
export { EXPORT_FORMATS, exportLevel, type Exported, type ExportFormat } from './export.js';
export { finderFor, graphOf } from './finder.js';
export { renderSvg, type SvgOptions } from './svg/render.js';
