import { show } from '../../core/check.js';
import { nameOfFile } from '../draft.js';
import { ImportState } from '../import-state.js';
import { ProjectReader } from '../ldtk/read.js';
import type { Level } from '../level.js';
import { FILE_OPTIONS, type FileContent, type ReadOptions } from '../options.js';
import { identify, levelOf, type Identified } from '../read.js';
import { References, sourceOf } from '../source.js';
import { tiledDocument, TiledFiles } from '../tiled/read.js';
import { isTiledWorld, mapsOfWorld } from '../tiled/world-file.js';
import { join } from './join.js';
import { ldtkPieces } from './ldtk.js';
import type { LoadedWorld } from './loaded.js';
import { checkFiles, checkWorldOptions, WORLD_OPTIONS, type ReadWorldOptions } from './options.js';
import { chosenAmong, wholeBox, type Piece, type Pieces } from './pieces.js';
import { tiledPieces, type PlacedMap } from './tiled.js';

/**
 * Joins the levels of a file into one world: the maps of a Tiled `.world`, the levels of an LDtk project, or the floors
 * of a grid-engine map. Any other level becomes a world of one. It rejects as `readLevel` does.
 *
 * - All levels need square cells and tiles of one size. They may be isometric.
 * - A level that lies between cells moves to the nearest, and `source.notes` says so.
 * - Where levels overlap, a cell with a tile beats one without, and then the higher cost wins. So a wall in either blocks.
 * - An infinite map ends with the rectangle around its tiles.
 * - A level may have no walls if every layer that it fills is also filled in a level whose walls are known. Options need
 *   to match in only one level.
 * - A Tiled pattern matches files that end in `.tmx`, `.tmj`, `.json` or `.xml`. A map in the list keeps its place there.
 * - An LDtk level's `worldDepth` is its floor. In the linear layouts, levels lie end to end in their order. Each further
 *   world of a project begins one floor above the top of the one before.
 * - An LDtk reference becomes a link that costs 1, and leads the way that it points. It must start at an entity whose type
 *   or tag ends in a word such as Stairs, Ladder, Lift, Portal, Teleport, Door or Exit, and end at another or at a Spawn.
 *   A Door or Exit must lead to another level. A field called `destination`, `to` or `leadsTo` may lead to any entity.
 * - A name in `ge_charLayer` is one floor in every map. The floor on which most maps begin is 0, and has the maps that
 *   name none. An upper floor blocks wherever it has no tile.
 * - On a map with floors, an object with the properties `fromLayer` and `toLayer`, or `from` and `to`, is a
 *   {@link Transition} at each cell that it covers. Any object may name its floor in `ge_charLayer` or `charLayer`.
 *   Otherwise a wall blocks every floor, and a marker or route goes to the lowest on which one can stand there.
 */
export async function readWorld(content: FileContent, options: ReadWorldOptions = {}): Promise<LoadedWorld> {
  checkWorldOptions(options, [...FILE_OPTIONS, ...WORLD_OPTIONS]);
  const shared = { ...options, level: undefined };
  const source = identify(sourceOf(content, options.file), shared);
  const pieces = await piecesOf(source, options, shared);
  return join(pieces, options.transitions ?? [], source.format, source.place);
}

/** @param shared The options for each level. */
async function piecesOf(source: Identified, options: ReadWorldOptions, shared: ReadOptions): Promise<Pieces> {
  const { format, document, place } = source;
  const state = new ImportState(shared);
  if (format === 'ldtk') {
    const project = new ProjectReader(document, place, new References(options.load));
    return ldtkPieces(project, options.level, state, place);
  }
  if (format !== 'tiled') return only(lonePiece(await levelOf(source, shared), source), options, source);
  const files = new TiledFiles(shared);
  if (!isTiledWorld(document)) {
    const lone = { name: undefined, map: await files.readMap(document, place), place, pixel: { x: 0, y: 0 } };
    return only(await tiledPieces([lone], state, place), options, source);
  }
  const { maps, notes } = await mapsOfWorld(document, place, () => listFolder(options, source));
  // The name of a floor, such as `town/bridge`, stands for its map until that has been read.
  const names = new Set(maps.map(({ name }) => name));
  const mapOf = (name: string): string => (names.has(name) ? name : name.replace(/\/[^/]*$/, ''));
  const mapNames = options.level === undefined ? undefined : [options.level].flat().map(mapOf);
  async function* placed(): AsyncIterable<PlacedMap> {
    for (const { name, fileName, x, y } of chosenAmong(maps, mapNames, place)) {
      const file = await files.references.open('map', fileName, place);
      const document = tiledDocument(file, 'map');
      if (isTiledWorld(document)) throw place.error(`${show(fileName)} is a world, but expected a map`);
      yield { name, map: await files.readMap(document, file.place), place: file.place, pixel: { x, y } };
    }
  }
  return only({ ...(await tiledPieces(placed(), state, place)), notes }, options, source);
}

async function listFolder({ files }: ReadWorldOptions, { place }: Identified): Promise<readonly string[]> {
  if (files !== undefined) return checkFiles(typeof files === 'function' ? await files(place.file) : files);
  throw place.error(
    'its patterns choose maps by file name, and its folder cannot be listed from here; pass the names in the files option, such as files: ["map_0_0.tmj", "map_1_0.tmj"]',
  );
}

/** The pieces that the `level` option chooses. */
function only(all: Pieces, { level }: ReadWorldOptions, { place }: Identified): Pieces {
  const pieces = chosenAmong(all.pieces, level, place);
  const kept = new Set(pieces);
  return {
    ...all,
    pieces,
    transitions: all.transitions.filter(({ piece, to }) => kept.has(piece) && kept.has(to)),
  };
}

function lonePiece(level: Level, { place }: Identified): Pieces {
  const { name, markers, routes, grid, source } = level;
  const piece: Piece = {
    name: name || nameOfFile(place.file),
    level,
    place,
    pixel: { x: 0, y: 0 },
    z: 0,
    box: wholeBox(level),
    closedEdges: [],
    markers,
    routes,
  };
  const links = grid.links.map(({ from, to, ...options }) => ({
    from: { piece, cell: from },
    to: { piece, cell: to },
    options,
  }));
  return { pieces: [piece], links, transitions: [], wallRule: source?.wallRule ?? '', notes: [] };
}
