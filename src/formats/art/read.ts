import { unexpected } from '../../core/check.js';
import { ProjectReader } from '../ldtk/read.js';
import { FILE_OPTIONS, type FileContent, type FileOptions } from '../options.js';
import { formatOfDocument } from '../read.js';
import { openSource, References } from '../source.js';
import { isXml, jsonOf } from '../syntax.js';
import { readTiledMap } from '../tiled/read.js';
import type { MeasureImage, TileArt } from './art.js';
import { ldtkArt } from './ldtk.js';
import { tiledArt } from './tiled.js';

/** The options of {@link readTileArt}. */
export interface TileArtOptions extends Pick<FileOptions, 'file' | 'load'> {
  /** Which level of an LDtk project. Default: the first. */
  readonly level?: string;
  /** Gives the size of an image, and is asked once about each that the level uses. Undefined leaves its tiles out. */
  readonly measure: MeasureImage;
}

/**
 * Reads which picture a Tiled map or an LDtk level shows where, for drawing it as its own editor does.
 * Animated tiles keep their own picture, image layers do not repeat, and parallax is ignored.
 */
export async function readTileArt(content: FileContent, options: TileArtOptions): Promise<TileArt> {
  const source = openSource(content, options, [...FILE_OPTIONS, 'level', 'measure']);
  const { file, load, level } = options;
  if (typeof options.measure !== 'function') throw unexpected('measure', options.measure, 'a function');
  const sizes = new Map<string, ReturnType<MeasureImage>>();
  const measure: MeasureImage = (path) => {
    if (!sizes.has(path)) sizes.set(path, options.measure(path));
    return sizes.get(path);
  };
  const document = isXml(source) ? undefined : jsonOf(source);
  if (formatOfDocument(document, source) !== 'ldtk')
    return tiledArt(await readTiledMap(content, { file, load }), measure);
  const project = new ProjectReader(document, source.place, new References(load));
  const { fields } = project.entryNamed(level);
  const { instances } = await project.layersOf(fields);
  return ldtkArt(document, fields, instances, source.place, measure);
}
