import { isRecord, show } from '../core/check.js';
import { isLevelDocument, levelOfDocument } from './json/parse.js';
import { ldtkLevel } from './ldtk/level.js';
import { ProjectReader } from './ldtk/read.js';
import type { Level } from './level.js';
import { isMovingAi, movingAiLevel } from './moving-ai.js';
import {
  FILE_OPTIONS,
  IMPORT_OPTIONS,
  type FileContent,
  type FileOptions,
  type LevelFormat,
  type ReadOptions,
} from './options.js';
import { openSource, References, type Source } from './source.js';
import { isXml } from './syntax.js';
import { csvTable } from './table/csv.js';
import { tableLevel } from './table/level.js';
import { matrixIn, rowsOf } from './table/matrix.js';
import { tableOf } from './table/table.js';
import { textLevel } from './text.js';
import { floorsOf } from './tiled/floors.js';
import { tiledLevel } from './tiled/level.js';
import { tiledDocument, TiledFiles } from './tiled/read.js';
import { isTiledWorld } from './tiled/world-file.js';

/**
 * Reads a level in any format: Tiled, LDtk, CSV, a JSON matrix, text, Moving AI, or Pathwright's own.
 * It rejects with a `LevelError` for a file at fault, and with a `TypeError` or `RangeError` for bad options.
 */
export async function readLevel(content: FileContent, options: ReadOptions = {}): Promise<Level> {
  const source = openSource(content, options, [...FILE_OPTIONS, ...IMPORT_OPTIONS]);
  const file = identify(source, options);
  if (isTiledWorld(file.document))
    throw source.place.error(
      'this is a Tiled world; read it with loadWorld or readWorld, or open one of its maps',
      { code: 'is-world' },
    );
  return levelOf(file, options);
}

/**
 * The names that the `level` option takes: the levels of an LDtk project, or the floors of a grid-engine map. Other
 * files have none. It loads no level's own file, and does not stop at unclear walls.
 */
export async function listLevels(
  content: FileContent,
  options: FileOptions & Pick<ReadOptions, 'format'> = {},
): Promise<string[]> {
  const source = openSource(content, options, [...FILE_OPTIONS, 'format', 'project']);
  const { format, document, place } = identify(source, options);
  if (format === 'ldtk')
    return new ProjectReader(document, place, new References(options.load)).entries.map(({ name }) => name);
  if (format !== 'tiled' || isTiledWorld(document)) return [];
  return floorsOf(await new TiledFiles(options).readMap(document, place), place).map(({ name }) => name);
}

/** A file whose format is known, with its document if it is JSON or XML. */
export interface Identified extends Source {
  readonly format: LevelFormat;
  readonly document: unknown;
}

export function identify(source: Source, options: ReadOptions): Identified {
  const format = options.format ?? formatOfText(source, options);
  const isPlainText = format === 'text' || format === 'csv' || format === 'moving-ai';
  const document = isPlainText ? undefined : tiledDocument(source, 'map');
  const known = format ?? formatOfDocument(document, source);
  if (known !== 'tiled' && typeof options.project === 'string')
    throw source.place.error('the project option is for Tiled maps only');
  return { ...source, format: known, document };
}

export async function levelOf(source: Identified, options: ReadOptions): Promise<Level> {
  const { format, document, place } = source;
  if (format === 'tiled')
    return tiledLevel(await new TiledFiles(options).readMap(document, place), place, options);
  if (format === 'ldtk')
    return ldtkLevel(new ProjectReader(document, place, new References(options.load)), place, options);
  if (options.movement)
    throw place.error('the file has no tiles for the movement option; use the costs option');
  if (options.level !== undefined) throw place.unknownLevel(options.level, []);
  if (format === 'pathwright') return levelOfDocument(document, place, options);
  if (format === 'moving-ai') return movingAiLevel(source, options);
  if (format === 'csv') return tableLevel(csvTable(source), format, place, options);
  if (format === 'text') return textLevel(source, options);
  const rows = rowsOf(document, place);
  if (rows === undefined)
    throw place.error('this is not a Tiled map, an LDtk project, a Pathwright level or an array of rows');
  if (typeof rows[0] === 'string') return textLevel({ text: rows.join('\n'), place }, options);
  const numbered = (rows as unknown[][]).map((cells, index) => ({ number: index + 1, cells }));
  const [key] = (isRecord(document) && matrixIn(document)) || [];
  return tableLevel(tableOf(numbered, place), format, place, options, key);
}

/** Undefined for JSON, whose format shows only once it is parsed. */
function formatOfText(source: Source, { file = '', costs = {} }: ReadOptions): LevelFormat | undefined {
  const { text } = source;
  if (isXml(source)) return 'tiled';
  if (/^\s*(\{\s*("|\}|$)|\[\s*([["{\d-]|\]\s*$|$))/.test(text)) return undefined;
  if (isMovingAi(source)) return 'moving-ai';
  if (/\.[ct]sv$/i.test(file)) return 'csv';
  if (/\.(json|tmj|world|ldtkl?)$/i.test(file)) return undefined;
  const lines = text
    .slice(0, 2 ** 16)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const separators = [',', ';', '\t'].filter((separator) => !(separator in costs));
  const isRow = (line: string): boolean =>
    separators.some((separator) => line.includes(separator)) ||
    (!(' ' in costs) && /^(-?\d+|[.#SG])( +(-?\d+|[.#SG]))+$/.test(line) && !/^[#SG ]+$/.test(line));
  const rows = lines.filter(isRow).length;
  if (2 * rows > lines.length || (2 * rows === lines.length && isRow(lines.at(-1) ?? ''))) return 'csv';
  return 'text';
}

export function formatOfDocument(document: unknown, { place }: Source): LevelFormat {
  if (!isRecord(document)) return 'matrix';
  if (isLevelDocument(document)) return 'pathwright';
  if ('jsonVersion' in document || 'layerInstances' in document || 'defs' in document) return 'ldtk';
  if (document.type === 'tileset' || document.type === 'template') {
    throw place.error(`type is ${show(document.type)}, but expected a Tiled map`);
  }
  return 'layers' in document || 'tilesets' in document || isTiledWorld(document) ? 'tiled' : 'matrix';
}
