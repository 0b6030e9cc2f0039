import type { Link } from '../../cells/map/passages.js';
import { readTileArt } from '../../formats/art/read.js';
import type { ImportOptions } from '../../formats/options.js';
import { readLevel } from '../../formats/read.js';
import { findTiledProject, readLocalFile } from '../../node/load.js';
import type { Input } from '../files.js';
import type { LevelFlags } from '../flags.js';
import { changedAsAsked, wallsOf } from '../level.js';

/** A map from another editor: what the page needs to draw it, and to read it with any walls. */
export interface ServedMap {
  readonly file: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly options: ImportOptions;
  /** What the flags change once it is read. */
  readonly changes: Pick<LevelFlags, 'wrap' | 'diagonals'> & { readonly links: readonly Link[] };
}

/** A map can name any file as its image, but the page is given only images. */
export function isImage(path: string): boolean {
  return /\.(png|jpe?g|gif|webp|bmp|avif)$/i.test(path);
}

/** Reads a map and its art, to learn which files they take. */
export async function mapOf(
  { file, content }: Input,
  flags: LevelFlags,
  isOnDisk: boolean,
): Promise<ServedMap> {
  const { format, level, cost: costs, wrap, diagonals } = flags;
  const files = new Map([[file, content]]);
  const load = async (path: string): Promise<Uint8Array> => {
    const bytes = files.get(path) ?? (await readLocalFile(path));
    files.set(path, bytes);
    return bytes;
  };
  let { project } = flags;
  const findProject = async (): Promise<string | undefined> =>
    (project ??= isOnDisk ? await findTiledProject(file) : undefined);
  const read = await readLevel(content, { file, format, level, load, walls: 'none', project: findProject });
  const measure = async (path: string): Promise<undefined> =>
    void (isImage(path) && (await load(path).catch(() => undefined)));
  if (read.source?.format === 'tiled' || read.source?.format === 'ldtk')
    await readTileArt(content, { file, level, load, measure }).catch(() => undefined);
  const ownLinks = read.grid.links.length;
  const links = changedAsAsked(read, flags, file).grid.links.slice(ownLinks);
  const options = { format, level, costs, project, walls: wallsOf(flags) };
  return { file, files, options, changes: { wrap, diagonals, links } };
}
