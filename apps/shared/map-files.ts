import type { Diagonals, Link, Wrap } from 'pathwright';
import {
  readLevel,
  readTileArt,
  type ImportOptions,
  type Level,
  type MeasureImage,
  type TileArt,
  type Walls,
} from 'pathwright/formats';

/**
 * A map from another editor, with all that it takes to read it again and to draw it. Drafts keep these, so later
 * releases must go on reading the fields.
 */
export interface MapFiles {
  /** The path of the map itself. */
  readonly file: string;
  /** The map, its tilesets and its images, by the paths that the readers ask for. */
  readonly files: ReadonlyMap<string, Blob>;
  /** They hold no functions. */
  readonly options: ImportOptions;
  /** What the flags of `pathwright edit` change in every reading of it. */
  readonly changes?: {
    readonly wrap?: Wrap;
    readonly diagonals?: Diagonals;
    readonly links: readonly Link[];
  };
}

export function withWalls(map: MapFiles, walls: Walls | undefined): MapFiles {
  return { ...map, options: { ...map.options, walls } };
}

function contentOf({ files }: MapFiles, path: string): Promise<ArrayBuffer> | undefined {
  return files.get(path)?.arrayBuffer();
}

export async function readMap(map: MapFiles): Promise<Level> {
  const { file, options } = map;
  return readLevel((await contentOf(map, file)) ?? '', {
    ...options,
    file,
    load: (path) => contentOf(map, path),
  });
}

/** Undefined for a format that has no art, such as CSV. No fault in the art may stop a level from opening. */
export async function readArt(map: MapFiles, measure: MeasureImage): Promise<TileArt | undefined> {
  const { file, options } = map;
  const content = (await contentOf(map, file)) ?? '';
  return readTileArt(content, {
    file,
    level: options.level,
    load: (path) => contentOf(map, path),
    measure,
  }).catch(() => undefined);
}

/** The map with each image that it uses and `find` has. They are copied, as a file on disk may change or go. */
export async function withImages(map: MapFiles, find: (path: string) => File | undefined): Promise<MapFiles> {
  const files = new Map(map.files);
  await readArt(map, async (path) => {
    const bytes = await find(path)
      ?.arrayBuffer()
      .catch(() => undefined);
    if (bytes) files.set(path, new Blob([bytes]));
    return undefined;
  });
  return { ...map, files };
}
