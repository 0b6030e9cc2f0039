/** Where LDtk draws the pictures of a level. Auto layers need no rules here, as the file lists the tiles they gave. */
import * as v from 'valibot';
import type { FilePlace } from '../error.js';
import type { LevelFields } from '../ldtk/fields.js';
import { joinPath } from '../source.js';
import { cosmetic, count, finite, listOf, positive, shaped } from '../syntax.js';
import {
  among,
  pointIn,
  stampOf,
  type ArtLayer,
  type MeasureImage,
  type Picture,
  type Stamp,
  type TileArt,
} from './art.js';

const pair = v.tuple([finite, finite]);
const tiles = listOf(
  v.object({
    px: pair,
    src: cosmetic(v.optional(pair), undefined),
    t: v.optional(count, 0),
    f: cosmetic(count, 0),
    a: cosmetic(finite, 1),
  }),
);
const entity = v.object({
  px: pair,
  __pivot: cosmetic(pair, [0, 0]),
  width: cosmetic(finite, 0),
  height: cosmetic(finite, 0),
  __tile: cosmetic(
    v.nullable(v.object({ tilesetUid: finite, x: finite, y: finite, w: positive, h: positive })),
    null,
  ),
});
const layerFields = v.object({
  __identifier: v.string(),
  __type: v.string(),
  __gridSize: positive,
  __opacity: cosmetic(finite, 1),
  __pxTotalOffsetX: v.optional(finite, 0),
  __pxTotalOffsetY: v.optional(finite, 0),
  __tilesetDefUid: v.nullish(finite),
  __tilesetRelPath: cosmetic(v.string(), ''),
  visible: cosmetic(v.boolean(), true),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: listOf(entity),
});
const tileset = v.object({
  uid: finite,
  relPath: cosmetic(v.string(), ''),
  tileGridSize: cosmetic(count, 0),
});
const projectFields = v.object({ defs: v.optional(v.object({ tilesets: listOf(tileset) }), {}) });

const FLIP_ACROSS = 1;
const FLIP_DOWN = 2;

/** @param instances The level's layers as its file has them, top first. */
export async function ldtkArt(
  project: unknown,
  level: LevelFields,
  instances: readonly unknown[],
  place: FilePlace,
  measure: MeasureImage,
): Promise<TileArt> {
  const { tilesets } = shaped(projectFields, project, place).defs;
  const imageAt = async (reference = ''): Promise<string | undefined> => {
    const path = joinPath(place.file, reference);
    return reference !== '' && (await measure(path)) ? path : undefined;
  };
  const layers: ArtLayer[] = [];
  const pictures = new Map<string, Picture>();
  const backdrop = await imageAt(level.bgRelPath);
  if (backdrop && level.__bgPos) {
    const { topLeftPx: corner, scale, cropRect } = level.__bgPos;
    const [x, y, width, height] = cropRect;
    const box = { x: corner[0], y: corner[1], width: width * scale[0], height: height * scale[1] };
    const stamp = stampOf({ image: backdrop, x, y, width, height }, (at) => pointIn(box, at));
    layers.push({ name: 'Background', opacity: 1, tints: [], stampsIn: among([stamp]) });
  }
  for (const instance of instances.toReversed()) {
    const layer = shaped(layerFields, instance, place);
    const { __identifier: name, __pxTotalOffsetX: left, __pxTotalOffsetY: top } = layer;
    const placedTiles = [...layer.gridTiles, ...layer.autoLayerTiles];
    const size = tilesets.find(({ uid }) => uid === layer.__tilesetDefUid)?.tileGridSize || layer.__gridSize;
    const image = placedTiles.length > 0 ? await imageAt(layer.__tilesetRelPath) : undefined;
    const stamps: Stamp[] = [];
    for (const { px, src, t: id, f: flips, a: opacity } of placedTiles) {
      if (!image || !src) continue;
      const picture = { image, x: src[0], y: src[1], width: size, height: size };
      // On an IntGrid layer, a number is a value and not a tile.
      if (layer.__type !== 'IntGrid') pictures.set(`${id} ${name}`, picture);
      const box = { ...picture, x: left + px[0], y: top + px[1] };
      stamps.push(
        stampOf(
          picture,
          ({ x, y }) =>
            pointIn(box, { x: flips & FLIP_ACROSS ? 1 - x : x, y: flips & FLIP_DOWN ? 1 - y : y }),
          opacity,
        ),
      );
    }
    for (const { px, __pivot: pivot, __tile: tile, ...own } of layer.entityInstances) {
      const image = tile && (await imageAt(tilesets.find(({ uid }) => uid === tile.tilesetUid)?.relPath));
      if (!image) continue;
      const scale = Math.min(own.width / tile.w, own.height / tile.h) || 1;
      const [width, height] = [tile.w * scale, tile.h * scale];
      const box = { x: left + px[0] - pivot[0] * width, y: top + px[1] - pivot[1] * height, width, height };
      stamps.push(
        stampOf({ image, x: tile.x, y: tile.y, width: tile.w, height: tile.h }, (at) => pointIn(box, at)),
      );
    }
    if (layer.visible) layers.push({ name, opacity: layer.__opacity, tints: [], stampsIn: among(stamps) });
  }
  return {
    background: level.__bgColor || undefined,
    layers,
    pictureOf: ({ layer, value }) => pictures.get(`${value} ${layer}`),
  };
}
