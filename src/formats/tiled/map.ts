import { checkNoOptions } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import { boxAround } from '../../geometry/polygon.js';
import type { Properties } from '../options.js';

/** The bits of a global tile id that are left once its flips and turns are masked off. */
export const TILE_ID_MASK = 0x0fffffff;

/** A rectangle of cells. */
export interface CellBox extends Point {
  readonly width: number;
  readonly height: number;
}

/** A Tiled map as its file has it, with tilesets and templates loaded and cells decoded. */
export interface TiledMap {
  readonly orientation: 'orthogonal' | 'isometric' | 'oblique' | 'staggered' | 'hexagonal';
  readonly infinite: boolean;
  /** As declared, which says nothing about an infinite map. */
  readonly width: number;
  readonly height: number;
  /** The cells that the map covers: for an infinite map, all of its chunks. */
  readonly bounds: CellBox;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly staggerAxis: 'x' | 'y';
  readonly staggerIndex: 'odd' | 'even';
  readonly hexSideLength: number;
  readonly skew: Point;
  /** Such as `'right-down'`. */
  readonly renderOrder: string;
  /** As `#rrggbb` or `#aarrggbb`; else empty. */
  readonly backgroundColor: string;
  readonly properties: Properties;
  /** In rising order of `firstGid`. */
  readonly tilesets: readonly TiledTileset[];
  /** Bottom first, taken out of their groups. */
  readonly tileLayers: readonly TiledTileLayer[];
  readonly objectLayers: readonly TiledObjectLayer[];
  readonly imageLayers: readonly TiledImageLayer[];
}

/** An image file that a map draws from. */
export interface TiledImage {
  /** Joined to the folder of the file that names it. */
  readonly path: string;
  /** The colour that stands for no pixel, as `rrggbb` with or without a `#`; else empty. */
  readonly transparentColor: string;
}

/** A tileset, embedded or external. */
export interface TiledTileset {
  readonly name: string;
  readonly firstGid: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The sheet that its tiles are cut from; undefined for a collection of images. */
  readonly image: TiledImage | undefined;
  /** The pixels round the sheet's tiles, and between them. */
  readonly margin: number;
  readonly spacing: number;
  readonly tileOffset: Point;
  readonly objectAlignment: string;
  /** Whether tile layers draw its tiles at the size of a cell. */
  readonly fitsGrid: boolean;
  /** Whether a tile that is drawn at another size keeps its shape, centred. */
  readonly keepsAspect: boolean;
  /** By local id. Only the tiles that the file says something about. */
  readonly tiles: ReadonlyMap<number, TiledTile>;
}

/** One tile of a tileset. Sizes are in pixels. */
export interface TiledTile {
  readonly className: string;
  readonly width: number;
  readonly height: number;
  /** In a collection of images: its own, and the pixel there at which the tile starts. */
  readonly image: (TiledImage & Point) | undefined;
  /** Its own, over the defaults of its class. */
  readonly properties: Properties;
  readonly ownProperties: Properties;
  /** Collision shapes, measured from the tile's top left. */
  readonly shapes: readonly TiledObject[];
}

/** What layers of every kind share. */
export interface TiledLayer {
  readonly name: string;
  /** The names of its groups, outermost first. */
  readonly groups: readonly string[];
  /** The groups and the name, joined by `/`. */
  readonly path: string;
  readonly className: string;
  /** False if it or one of its groups is hidden. */
  readonly visible: boolean;
  /** Its place among the layers of every kind, from 0 at the bottom. */
  readonly order: number;
  /** From 0 to 1, with those of its groups multiplied in. */
  readonly opacity: number;
  /** The colours that it and its groups are multiplied by, each as `#rrggbb` or `#aarrggbb`. */
  readonly tints: readonly string[];
  /** In pixels, with those of its groups added. */
  readonly offset: Point;
  /** Its own, over those of its groups. */
  readonly properties: Properties;
}

/** A rectangle of tiles. */
export interface TiledChunk extends CellBox {
  /** Global tile ids with their flip bits, row by row; 0 is empty. See {@link TILE_ID_MASK}. */
  readonly gids: Uint32Array;
}

/** A layer of tiles. A finite map's has one chunk. */
export interface TiledTileLayer extends TiledLayer {
  readonly chunks: readonly TiledChunk[];
}

/** A layer of objects. */
export interface TiledObjectLayer extends TiledLayer {
  readonly objects: readonly TiledObject[];
  /** Whether objects are drawn from the top of the map down, and not in the order of the list. */
  readonly isTopDown: boolean;
}

/** A layer that shows one image. */
export interface TiledImageLayer extends TiledLayer {
  readonly image: TiledImage | undefined;
}

/** An object, in pixels, with what it inherits from its template and its tile filled in. */
export interface TiledObject extends Point {
  readonly id: number;
  readonly name: string;
  readonly className: string;
  readonly shape: 'rectangle' | 'point' | 'ellipse' | 'capsule' | 'polygon' | 'polyline' | 'text' | 'tile';
  readonly width: number;
  readonly height: number;
  readonly visible: boolean;
  /** Degrees clockwise about (x, y). */
  readonly rotation: number;
  /** Of a polygon or polyline, from (x, y). */
  readonly points: readonly Point[];
  /** Of a tile object, with its flip bits; else 0. One from a template counts in the template's tileset. */
  readonly gid: number;
  readonly tileset: TiledTileset | undefined;
  /** The path of its template, as written. */
  readonly template: string | undefined;
  readonly properties: Properties;
}

/** The tileset that a global tile id belongs to. */
export function tilesetOf(
  tilesets: readonly TiledTileset[],
  gid: number,
  ...extra: []
): TiledTileset | undefined {
  checkNoOptions('tilesetOf', extra);
  const id = gid & TILE_ID_MASK;
  return tilesets.findLast(({ firstGid }) => firstGid <= id);
}

/** What a tileset says about a global tile id, if anything. */
export function tileOf(tileset: TiledTileset | undefined, gid: number, ...extra: []): TiledTile | undefined {
  checkNoOptions('tileOf', extra);
  return tileset?.tiles.get((gid & TILE_ID_MASK) - tileset.firstGid);
}

/** The smallest box around all of these. */
export function unionOf(boxes: readonly CellBox[]): CellBox {
  const corners = boxes.flatMap((box) => [box, { x: box.x + box.width, y: box.y + box.height }]);
  const { minX, minY, maxX, maxY } = boxAround(corners);
  return { x: minX, y: minY, width: maxX - minX, height: maxY - minY };
}
