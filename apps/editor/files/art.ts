import type { TileArt } from 'pathwright/formats';
import { readArt, type MapFiles } from '../../shared/map-files.js';

/** A map's tile art, ready to draw. */
export interface Art extends TileArt {
  /** By path. */
  readonly images: ReadonlyMap<string, ImageBitmap>;
  /** The paths of the images that were not given, or that the browser cannot decode. */
  readonly missing: readonly string[];
}

const decoded = new WeakMap<Blob, Promise<ImageBitmap | undefined>>();

function decode(file: Blob): Promise<ImageBitmap | undefined> {
  const image = decoded.get(file) ?? createImageBitmap(file).catch(() => undefined);
  decoded.set(file, image);
  return image;
}

/** Undefined for a format that has no art. */
export async function loadArt(map: MapFiles): Promise<Art | undefined> {
  const images = new Map<string, ImageBitmap>();
  const missing: string[] = [];
  const art = await readArt(map, async (path) => {
    const file = map.files.get(path);
    const image = file && (await decode(file));
    if (image) images.set(path, image);
    else missing.push(path);
    return image;
  });
  return art && { ...art, images, missing };
}
