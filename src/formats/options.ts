import type { Heading } from '../cells/geometry/lattice.js';
import { checkCosts } from '../cells/map/terrain.js';
import {
  checkChoice,
  checkFlag,
  checkFunction,
  checkObject,
  checkOptions,
  unexpected,
} from '../core/check.js';
import type { Point } from '../geometry/point.js';

/** A file's bytes, in UTF-8, or its text. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/**
 * Gives a file that a level refers to. `path` is already joined to the folder of the file that names it, which may be a
 * URL. Throw or give undefined if there is no such file.
 */
export type LoadFile = (path: string) => FileContent | undefined | Promise<FileContent | undefined>;

/** The kinds of file that hold a level. `'matrix'` is a JSON array of rows. */
export const LEVEL_FORMATS = ['pathwright', 'tiled', 'ldtk', 'csv', 'matrix', 'text', 'moving-ai'] as const;

/**
 * One of {@link LEVEL_FORMATS}. Files are UTF-8, with or without a byte order mark, and with any line ends. {@link
 * Walls} says what blocks in each format.
 *
 * **`'tiled'`** is a JSON or XML map in any encoding, with its groups, chunks, external tilesets and templates.
 *
 * - A direction may be a pair, such as `up-left`. `oneway` may list several, as in `up,left`.
 * - On an isometric or oblique map, up is towards smaller y.
 * - `ge_cost` is at least 1. A tile's `color` property colours its terrain.
 * - Properties also count inside a class property whose name speaks of movement, such as `physics`, `nav` or `terrain`.
 * - A tall picture's marker is at its foot. Pictures and text with no name or class are left out.
 * - An object's `cost` is not read.
 * - An infinite map covers all of its chunks, and its empty cells are open. With the map property `emptyIsOutside`, it
 *   ends where its tiles do, and empty cells block.
 * - If every tile layer has an offset, the commonest goes into the level's `layout`, and the cells keep their
 *   coordinates. On an orthogonal map, any other offset moves its layer by the nearest whole number of cells.
 * - A layer with `ge_charLayer` is the top layer of one grid-engine floor. An object is on every floor, unless it or
 *   its layer names one in `ge_charLayer` or `charLayer`.
 *
 * **`'ldtk'`** is a project, with embedded or external levels and any number of worlds, or a lone `.ldtkl`.
 *
 * - Only the chosen level's file is loaded. The grid is that of the finest layer that holds walls.
 * - An entity's marker is at its pivot.
 * - A lone `.ldtkl` has no names for its values, so reading stops if its collision layer holds several.
 * - A tile's custom data takes the properties of a Tiled tile, except `color` and `ge_charLayer`. Write a JSON object,
 *   or items such as `solid` and `cost = 3` on lines or between commas. The `costs` option also prices enum tags.
 *
 * **`'csv'`** is a table with commas, semicolons, tabs, bars or spaces between its cells. **`'matrix'`** is a JSON
 * array of rows, an object that holds one, or `{ "width": 3, "data": [...] }`.
 *
 * - In a table of 0s and 1s, 1 is the wall. Reading stops at a sign that it is not: a -1 or flip bits, as in Tiled's
 *   export, or a file or JSON field named as floor or art, such as `canWalk` or `town_Ground`. A storey's name, such as
 *   `floor1`, is no such sign.
 * - If the `costs` option blocks 0 or prices 1, the other of the two is floor.
 * - A digit is a cost only in a table that has no 0.
 * - The flip bits in Tiled's export are masked off.
 * - Empty rows and trailing separators are left out, unless the map has empty cells inside it or nothing else that
 *   could be floor. Then every row with a separator is a row of the map.
 *
 * **`'text'`** has a character for each cell, as `Grid.fromText` reads it. `S` and `G` become markers. In a map with no
 * `.`, a space is floor, at the edges too.
 *
 * **`'moving-ai'`** is a `.map` file, with its rule of no corner cutting. `readScenarios` and `loadScenarios` read
 * `.scen` files.
 */
export type LevelFormat = (typeof LEVEL_FORMATS)[number];

/** Custom properties by name, with booleans and numbers as such. */
export type Properties = Readonly<Record<string, unknown>>;

/** Which cells are walls. Names match in any letter case. */
export interface WallSelection {
  /** Everything in these layers, by name or path. Beside `property`, `values` or `floor`: where to look. */
  readonly layers?: readonly string[];
  /** Tiles and objects that have this property set to true; in LDtk, also tiles with this enum tag. */
  readonly property?: string;
  /** Tiled's global tile ids or tile classes, IntGrid values or their names, CSV values, text symbols. */
  readonly values?: readonly (number | string)[];
  /** Every value but these. An empty Tiled or LDtk cell holds no value: add `empty` to block it. */
  readonly floor?: readonly (number | string)[];
  /** Objects or entities with one of these names, classes or tags. */
  readonly objects?: readonly string[];
  /** Cells with no tile on any layer of a Tiled map, or with 0 on every IntGrid layer of an LDtk level. */
  readonly empty?: boolean;
  /** Properties of tiles that speak of moving, but make no difference here. Reading does not stop for them. */
  readonly harmless?: readonly string[];
}

/** What one layer holds in a cell. */
export interface CellContent {
  /** The layer's name; empty in a file without layers. */
  readonly layer: string;
  /** A global tile id without its flip bits, an IntGrid value, a CSV value or a text symbol. */
  readonly value: number | string;
  /** The tile's class, or the name of the IntGrid value; else empty. */
  readonly name: string;
  readonly properties: Properties;
}

/** Says whether something makes its cell a wall. It is asked about each layer that is not empty there. */
export type WallTest = (content: CellContent, cell: Point) => boolean;

/** One way to tell walls. `'usual'` stands for the conventions. */
export type WallRule = WallSelection | WallTest | 'usual';

/**
 * The `walls` option. It replaces the conventions below, but costs and one-way properties still apply. With a list, a
 * wall is whatever any of its rules chooses, and `'usual'` stands for the conventions. An option that matches nothing
 * is refused. An addition to `'usual'` that matches nothing only gets a note, so one list can serve all your levels, as
 * long as each has the layers that it names. `'ask'` is for a tool that lets people choose: reading always stops, with
 * an error whose `choices` are all that could be the walls.
 *
 * **Names** match in any letter case. A _collision name_ has the word Collision, Collider or Collide in it, or ends in
 * Solid, Blocked, Obstacles, Impassable or Unwalkable. A _wall property_ is `collides`, `ge_collide`, `collision`,
 * `solid`, `blocked`, `obstacle`, `impassable` or `wall` set to true, or `walkable`, `passable`, `navigable` or
 * `canWalk` set to false. Reading stops for a Tiled tile whose `collides` is neither true nor false.
 *
 * **In Tiled,** a wall is:
 *
 * - A tile or object with a wall property, or whose class has a collision name.
 * - A tile with collision shapes, unless a property of the tile or the shape says that it does not collide.
 * - Anything on a layer, hidden or not, that has a collision name or a wall property, itself or through a group.
 * - An object whose class or layer is Wall, or whose own name is Collision or Wall.
 * - A cell with no tile at all, in a map with grid-engine's `ge_` properties.
 * - A tile whose layer or class is named Wall, unless it is only art. It is art if the map has a Collision or Collider
 *   layer that is not empty. It is also art if a quarter of the layer's tiles have a wall property or shapes, or lie in
 *   cells that other rules block.
 *
 * A tile with a cost or a direction stays walkable, whatever its layer or class is called. Its shapes still block,
 * unless it has a direction, or a cost of its own other than 1.
 *
 * A trigger is no wall, even on a collision layer or among a tile's shapes. That is an object with `isSensor` set, or
 * whose class (or else name) ends in a word such as Event, Trigger, Sensor or Portal. Where a layer's walls have the
 * class `collision`, its objects of any other class are not walls either.
 *
 * A tile with collision shapes blocks at least one cell. On a map that is not orthogonal, it blocks only its own. Its
 * shapes and offset are scaled as Tiled scales its picture. A tile object with a name or class, such as a coin, has its
 * shapes as a hit box, and they block nothing: give it a wall property to make it a wall. An object that is thin enough
 * to slip between two cells becomes a wall between them.
 *
 * **In LDtk,** a wall is:
 *
 * - An IntGrid value that is named Wall or has a collision name, itself or through its group.
 * - In a layer with such a name, a value such as `brick_wall`. If the layer has none, its unnamed values are walls, or
 *   its only value.
 * - An entity with such a name, tag or layer, or with a wall property as a field.
 * - A tile with such an enum tag or layer, or with a wall property in its custom data. Tiles named Wall are only art if
 *   an IntGrid layer marks the walls.
 *
 * In both editors, a thing that a property or a tag makes solid, such as a chest, is a marker as well as a wall. One
 * named Player, Hero, Start or Spawn is only a marker.
 *
 * **In a table,** a wall is 1 among 0s and 1s. Or it is `#`, `X` or `wall`, among cells that are `.`, `0`, `floor`,
 * empty or a digit. In a Tiled export whose file has a collision name, it is anything but -1.
 */
export type Walls = WallRule | readonly WallRule[] | 'none' | 'ask';

/** What a game's own properties mean for a tile. */
export interface TileMovement {
  /** The cost of entering; Infinity blocks. */
  readonly cost?: number;
  /** The sides from which it cannot be entered. */
  readonly noEntry?: readonly Heading[];
  /** The sides by which it cannot be left. */
  readonly noExit?: readonly Heading[];
}

/** Where a file is, and how to get the files that it refers to. */
export interface FileOptions {
  /** The file's path: errors name it, and references start from its folder. */
  readonly file?: string;
  readonly load?: LoadFile;
  /** For the defaults of a Tiled map's classes: the path of its `.tiled-project`, or a function that finds it. */
  readonly project?: string | ((file: string) => string | undefined | Promise<string | undefined>);
}

/** How to turn a file into a level. */
export interface ImportOptions extends Pick<FileOptions, 'project'> {
  /** By default the content decides. */
  readonly format?: LevelFormat;
  /** Which level of an LDtk project (`name` or `world/name`), or floor of a grid-engine map. Default: the first. */
  readonly level?: string;
  /** Replaces the conventions that mark walls, or in a list with `'usual'` adds to them. */
  readonly walls?: Walls;
  /**
   * Reads a game's own properties. It is asked about each kind of tile on a Tiled or LDtk layer. Undefined leaves the
   * tile as it is, a cost opens a wall, and Infinity makes one.
   *
   * Reading stops at an open tile with a property that speaks of moving and is not known, unless this function answers
   * for it, `costs` prices it, or `walls` names the property or leaves out `'usual'`. The level's notes list all other
   * properties that were not read.
   */
  readonly movement?: (tile: CellContent) => TileMovement | undefined;
  /**
   * The cost of entering a cell, by value or name as in {@link WallSelection.values}. Infinity blocks. A name that the
   * level lacks gets a note, and one that looks like a slip throws.
   */
  readonly costs?: Readonly<Record<string, number>>;
}

/** The options of `readLevel`. */
export interface ReadOptions extends FileOptions, ImportOptions {}

export const FILE_OPTIONS = ['file', 'load'];
export const IMPORT_OPTIONS = ['format', 'level', 'walls', 'costs', 'movement', 'project'];

export function checkReadOptions(options: ReadOptions, known: readonly string[]): void {
  checkOptions('options', options, known);
  checkFunction('load', options.load);
  checkFunction('movement', options.movement);
  if (typeof options.project !== 'function') checkText('project', options.project);
  checkText('file', options.file);
  checkText('level', options.level);
  if (options.format !== undefined) checkChoice('format', options.format, LEVEL_FORMATS);
  if (options.walls !== undefined) checkWalls(options.walls);
  checkCosts(options.costs);
}

function checkText(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'string') throw unexpected(name, value, 'a string');
}

const WALLS = `"none", "ask", "usual", a function, an object such as { layers: ["Walls"] }, or a list of the last three`;

/** The `walls` option as a list. */
export function rulesIn(walls: Walls = 'usual'): readonly WallRule[] {
  return walls === 'none' || walls === 'ask' ? [] : [walls].flat();
}

function checkWalls(walls: Walls): void {
  const rules = rulesIn(walls);
  for (const rule of rules) if (rule !== 'usual' && typeof rule !== 'function') checkSelection(rule);
  if (typeof walls !== 'string' && rules.every((rule) => typeof rule === 'object' && !selectsAny(rule)))
    throw new TypeError(`walls selects nothing; expected ${WALLS}`);
}

export function selectsAny(selection: WallSelection): boolean {
  return Object.values({ ...selection, harmless: undefined }).some(Boolean);
}

function checkSelection(walls: WallSelection): void {
  checkObject('walls', walls, WALLS);
  checkOptions('walls', walls, ['layers', 'property', 'values', 'floor', 'objects', 'empty', 'harmless']);
  checkText('walls.property', walls.property);
  checkFlag('walls.empty', walls.empty);
  if (walls.values && walls.floor)
    throw new TypeError('walls has both values and floor; expected one of them');
  for (const key of ['layers', 'objects', 'values', 'floor', 'harmless'] as const) {
    const kinds = key === 'values' || key === 'floor' ? ['number', 'string'] : ['string'];
    const list: unknown = walls[key];
    if (list === undefined || (Array.isArray(list) && list.every((item) => kinds.includes(typeof item))))
      continue;
    throw unexpected(`walls.${key}`, list, `an array of ${kinds.join('s or ')}s`);
  }
}
