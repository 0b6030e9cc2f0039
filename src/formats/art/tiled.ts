/** Where Tiled draws the pictures of a map. */
import type { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import type { Point } from '../../geometry/point.js';
import { boxAround } from '../../geometry/polygon.js';
import { rectangle } from '../shapes.js';
import { FLIP_DIAGONAL, flipped, ObjectPlacer, pictureIn, placed } from '../tiled/geometry.js';
import { gridOf, gridOffset, layoutOf } from '../tiled/layout.js';
import {
  TILE_ID_MASK,
  tileOf,
  tilesetOf,
  type TiledImage,
  type TiledLayer,
  type TiledMap,
  type TiledObjectLayer,
  type TiledTileLayer,
  type TiledTileset,
} from '../tiled/map.js';
import {
  among,
  boundsOf,
  pointIn,
  stampOf,
  type ArtLayer,
  type MeasureImage,
  type Picture,
  type Stamp,
  type TileArt,
} from './art.js';

/** On a hex map this bit turns a tile by 120 degrees, and that of the diagonal flip by 60. */
const TURN_120 = 0x10000000;

export async function tiledArt(map: TiledMap, measure: MeasureImage): Promise<TileArt> {
  const grid = gridOf(map);
  const layout = layoutOf(map, grid);
  const placer = new ObjectPlacer(map, grid, layout);
  const pictures = new Map<number, Picture | undefined>();
  const layers: (ArtLayer & { order: number })[] = [];
  const add = (
    { name, opacity, tints, order, visible }: TiledLayer,
    stampsIn: ArtLayer['stampsIn'],
  ): void => {
    if (visible) layers.push({ name, opacity, tints: tints.map(cssColor), order, stampsIn });
  };
  for (const layer of map.tileLayers) {
    const stamps = new Map<number, Stamp>();
    for (const gid of gidsOn(layer)) {
      const tileset = tilesetOf(map.tilesets, gid);
      const picture = tileset && (await tilePicture(tileset, gid, measure));
      pictures.set(gid & TILE_ID_MASK, picture);
      if (picture) stamps.set(gid, tileStamp(map, layout, tileset, gid, picture));
    }
    add(layer, cellStamps(map, layout, layer, stamps));
  }
  for (const layer of map.objectLayers.filter(({ visible }) => visible))
    add(layer, among(await objectStamps(layer, placer, measure)));
  for (const layer of map.imageLayers.filter(({ visible }) => visible)) {
    const picture = await wholePicture(layer.image, measure);
    if (picture) add(layer, among([stampOf(picture, (at) => pointIn({ ...picture, ...layer.offset }, at))]));
  }
  return {
    background: map.backgroundColor ? cssColor(map.backgroundColor) : undefined,
    layers: layers.sort((a, b) => a.order - b.order),
    pictureOf: ({ value }) => pictures.get(Number(value)),
  };
}

/** Tiled writes the alpha first, and sometimes no `#`. */
function cssColor(color: string): string {
  return color.replace(/^#?(..)?(.{6})$/, '#$2$1');
}

function gidsOn({ chunks }: TiledTileLayer): Set<number> {
  const used = new Set<number>();
  for (const { gids } of chunks)
    for (let cell = 0; cell < gids.length; cell++) if (gids[cell] !== gids[cell - 1]) used.add(gids[cell]);
  used.delete(0);
  return used;
}

async function wholePicture(
  image: TiledImage | undefined,
  measure: MeasureImage,
): Promise<Picture | undefined> {
  const size = image && (await measure(image.path));
  if (!size) return undefined;
  const transparentColor = image.transparentColor ? cssColor(image.transparentColor) : undefined;
  return { image: image.path, transparentColor, x: 0, y: 0, width: size.width, height: size.height };
}

/** As in Tiled, the image itself says how many columns a sheet has, whatever the tileset says. */
async function tilePicture(
  tileset: TiledTileset,
  gid: number,
  measure: MeasureImage,
): Promise<Picture | undefined> {
  const tile = tileOf(tileset, gid);
  const whole = await wholePicture(tile?.image ?? tileset.image, measure);
  if (!whole) return undefined;
  if (tile?.image) {
    const { x, y } = tile.image;
    const [width, height] = [Math.min(tile.width, whole.width - x), Math.min(tile.height, whole.height - y)];
    return { ...whole, x, y, width, height };
  }
  const { tileWidth: width, tileHeight: height, margin, spacing } = tileset;
  const id = (gid & TILE_ID_MASK) - tileset.firstGid;
  const columns = Math.floor((whole.width - margin + spacing) / (width + spacing));
  const x = margin + (id % columns) * (width + spacing);
  const y = margin + Math.floor(id / columns) * (height + spacing);
  return y + height <= whole.height ? { ...whole, x, y, width, height } : undefined;
}

/** A tile in a cell whose centre is at (0, 0). It stands on the bottom left corner of the box round the cell. */
function tileStamp(
  map: TiledMap,
  layout: PixelLayout,
  tileset: TiledTileset,
  gid: number,
  picture: Picture,
): Stamp {
  const { tileWidth, tileHeight } = layout.options;
  const { width, height } = tileset.fitsGrid ? { width: tileWidth, height: tileHeight } : picture;
  const isHex = map.orientation === 'hexagonal';
  const flips = isHex ? gid & ~FLIP_DIAGONAL : gid;
  const degrees = isHex ? (gid & FLIP_DIAGONAL ? 60 : 0) + (gid & TURN_120 ? 120 : 0) : 0;
  const box = pictureIn({ x: -tileWidth / 2, y: tileHeight / 2 - height, width, height }, tileset, flips);
  const centred = { ...box, x: -box.width / 2, y: -box.height / 2 };
  const centre = pointIn(box, { x: 0.5, y: 0.5 });
  return stampOf(picture, (at) => placed(pointIn(centred, flipped(at, flips)), degrees, centre));
}

/** A layer may have millions of tiles, so their stamps are made only when they are asked for. */
function cellStamps(
  map: TiledMap,
  layout: PixelLayout,
  { chunks, offset }: TiledTileLayer,
  stamps: ReadonlyMap<number, Stamp>,
): ArtLayer['stampsIn'] {
  if (stamps.size === 0) return () => [];
  const base = gridOffset(map);
  const shift = { x: offset.x - base.x, y: offset.y - base.y };
  const reach = boxAround(
    [...stamps.values()].map(boundsOf).flatMap(({ minX, minY, maxX, maxY }) => [
      { x: minX + shift.x, y: minY + shift.y },
      { x: maxX + shift.x, y: maxY + shift.y },
    ]),
  );
  const order = map.orientation === 'orthogonal' ? map.renderOrder : '';
  const [across, down] = [order.startsWith('left') ? -1 : 1, order.endsWith('up') ? -1 : 1];
  return (area) => {
    const [width, height] = [area.width + reach.maxX - reach.minX, area.height + reach.maxY - reach.minY];
    const centres = rectangle(area.x - reach.maxX, area.y - reach.maxY, width, height);
    const { minX, minY, maxX, maxY } = boxAround(centres.map((pixel) => layout.toCell(pixel)));
    const found: { centre: Point; stamp: Stamp }[] = [];
    for (const chunk of chunks) {
      const [left, right] = [Math.max(minX - 1, chunk.x), Math.min(maxX + 2, chunk.x + chunk.width)];
      const [top, bottom] = [Math.max(minY - 1, chunk.y), Math.min(maxY + 2, chunk.y + chunk.height)];
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const stamp = stamps.get(chunk.gids[(y - chunk.y) * chunk.width + x - chunk.x]);
          if (stamp) found.push({ centre: layout.toPixel({ x, y }), stamp });
        }
      }
    }
    found.sort((a, b) => down * (a.centre.y - b.centre.y) || across * (a.centre.x - b.centre.x));
    const moved = found.map(({ centre, stamp }): Stamp => {
      const [a, b, c] = stamp.corners.map(({ x, y }) => ({
        x: x + centre.x + shift.x,
        y: y + centre.y + shift.y,
      }));
      return { ...stamp, corners: [a, b, c] };
    });
    return among(moved)(area);
  };
}

async function objectStamps(
  layer: TiledObjectLayer,
  placer: ObjectPlacer,
  measure: MeasureImage,
): Promise<Stamp[]> {
  const objects = layer.objects.filter(({ visible }) => visible);
  const stamps: Stamp[] = [];
  for (const object of layer.isTopDown
    ? objects.sort((a, b) => placer.project(a).y - placer.project(b).y)
    : objects) {
    const picture = object.tileset && (await tilePicture(object.tileset, object.gid, measure));
    if (!picture) continue;
    const [corner, right = corner, , below = corner] = placer.outline(object, layer).points;
    stamps.push(
      stampOf(picture, (at) => {
        const { x, y } = flipped(at, object.gid);
        return {
          x: corner.x + x * (right.x - corner.x) + y * (below.x - corner.x),
          y: corner.y + x * (right.y - corner.y) + y * (below.y - corner.y),
        };
      }),
    );
  }
  return stamps;
}
