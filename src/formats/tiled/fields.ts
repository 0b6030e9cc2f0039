/** The fields of Tiled's JSON that matter to navigation, or to drawing its tiles. Any others are ignored. */
import * as v from 'valibot';
import { isRecord } from '../../core/check.js';
import { cosmetic, count, finite, listOf, point, positive, unchecked, whole } from '../syntax.js';

const text = v.optional(v.string());
const look = cosmetic(v.string(), '');
const record = v.custom<Record<string, unknown>>(isRecord, 'an object');

const property = v.object({ name: v.string(), value: v.optional(v.unknown()), propertytype: text });
export type PropertyFields = v.InferOutput<typeof property>;

/** A list of names and values since Tiled 1.2; an object before. */
const propertyList = v.pipe(
  v.union([v.array(property), record], 'a list of properties'),
  v.transform((list): PropertyFields[] =>
    Array.isArray(list) ? list : Object.entries(list).map(([name, value]) => ({ name, value })),
  ),
);
const properties = v.nullish(propertyList, []);

const member = v.object({ ...property.entries, propertyType: text });

export const projectFields = v.object({
  objectTypesFile: v.optional(v.string(), ''),
  propertyTypes: listOf(v.object({ name: v.string(), members: v.optional(v.array(member)) })),
});

/** The classes of tiles and objects, which had a file of their own before Tiled 1.9. */
export const objectTypesFields = v.array(v.object({ name: v.string(), properties }));

/** No field has a default, as one that is left out may come from a template. */
const objectFields = v.object({
  id: v.optional(whole),
  name: text,
  type: text,
  class: text,
  x: v.optional(finite),
  y: v.optional(finite),
  width: v.optional(finite),
  height: v.optional(finite),
  rotation: v.optional(finite),
  gid: v.optional(count),
  visible: cosmetic(v.optional(v.boolean()), undefined),
  point: v.optional(v.boolean()),
  ellipse: v.optional(v.boolean()),
  capsule: v.optional(v.boolean()),
  text: v.optional(v.unknown()),
  polygon: v.optional(v.array(point)),
  polyline: v.optional(v.array(point)),
  template: text,
  properties,
});
export type ObjectFields = v.InferOutput<typeof objectFields>;

const tile = {
  type: text,
  class: text,
  width: v.optional(finite),
  height: v.optional(finite),
  image: look,
  transparentcolor: look,
  x: cosmetic(finite, 0),
  y: cosmetic(finite, 0),
  imagewidth: v.optional(finite),
  imageheight: v.optional(finite),
  properties,
  objectgroup: v.nullish(v.object({ objects: listOf(objectFields) })),
};

/** Before Tiled 1.2, tiles are keyed by their id. */
const tiles = v.pipe(
  v.unknown(),
  v.transform((all) =>
    isRecord(all)
      ? Object.entries(all).map(([id, fields]) => ({ ...(fields as object), id: Number(id) }))
      : all,
  ),
  v.array(v.object({ id: count, ...tile })),
);

export const tilesetFields = v.object({
  name: v.optional(v.string(), ''),
  tilewidth: finite,
  tileheight: finite,
  tileoffset: v.optional(point, { x: 0, y: 0 }),
  objectalignment: v.optional(v.string(), 'unspecified'),
  tilerendersize: text,
  fillmode: text,
  image: look,
  transparentcolor: look,
  margin: cosmetic(count, 0),
  spacing: cosmetic(count, 0),
  tiles: v.optional(tiles, []),
  tileproperties: v.optional(v.record(v.string(), propertyList), {}),
});

const tilesetEntry = v.looseObject({ firstgid: v.optional(count, 1), source: text });
export type TilesetEntry = v.InferOutput<typeof tilesetEntry>;

export const templateFields = v.object({ object: objectFields, tileset: v.optional(tilesetEntry) });

const data = v.union([v.string(), unchecked], 'an array of tile ids, or base64 text');

export const layerFields = v.object({
  type: v.string(),
  name: v.optional(v.string(), ''),
  class: v.optional(v.string(), ''),
  visible: v.optional(v.boolean(), true),
  opacity: cosmetic(finite, 1),
  tintcolor: look,
  draworder: look,
  image: look,
  transparentcolor: look,
  offsetx: v.optional(finite, 0),
  offsety: v.optional(finite, 0),
  properties,
  width: v.optional(count),
  height: v.optional(count),
  encoding: v.optional(v.picklist(['csv', 'base64'])),
  compression: v.optional(v.picklist(['', 'zlib', 'gzip', 'zstd'])),
  data: v.optional(data),
  chunks: v.optional(v.array(v.object({ x: whole, y: whole, width: count, height: count, data }))),
  objects: listOf(objectFields),
  layers: v.optional(unchecked, []),
});
export type TiledLayerFields = v.InferOutput<typeof layerFields>;

const lowerCase = v.pipe(v.string(), v.toLowerCase());
const truthy = v.pipe(v.union([v.boolean(), v.number()]), v.toBoolean());

export const mapFields = v.object({
  orientation: v.optional(
    v.pipe(lowerCase, v.picklist(['orthogonal', 'isometric', 'oblique', 'staggered', 'hexagonal'])),
    'orthogonal',
  ),
  infinite: v.optional(truthy, false),
  width: count,
  height: count,
  tilewidth: positive,
  tileheight: positive,
  staggeraxis: v.optional(v.pipe(lowerCase, v.picklist(['x', 'y'])), 'y'),
  staggerindex: v.optional(v.pipe(lowerCase, v.picklist(['odd', 'even'])), 'odd'),
  hexsidelength: v.optional(finite, 0),
  renderorder: look,
  backgroundcolor: look,
  skewx: v.optional(finite, 0),
  skewy: v.optional(finite, 0),
  class: v.optional(v.string(), ''),
  properties,
  tilesets: listOf(tilesetEntry),
  layers: v.optional(unchecked, []),
});
export type MapFields = v.InferOutput<typeof mapFields>;
