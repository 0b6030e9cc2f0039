/** The fields of LDtk's JSON that matter to navigation. Any others are ignored. */
import * as v from 'valibot';
import { cosmetic, count, finite, listOf, positive, unchecked, whole } from '../syntax.js';

const pair = v.tuple([finite, finite]);
const tiles = listOf(v.object({ px: pair, t: v.optional(count, 0) }));

const entity = v.object({
  __identifier: v.string(),
  iid: v.optional(v.string(), ''),
  __tags: listOf(v.string()),
  __pivot: v.optional(pair),
  defUid: v.optional(finite),
  px: pair,
  width: v.optional(finite),
  height: v.optional(finite),
  fieldInstances: listOf(v.object({ __identifier: v.string(), __value: v.optional(v.unknown()) })),
});

export const layerFields = v.object({
  __identifier: v.string(),
  __type: v.string(),
  __cWid: count,
  __cHei: count,
  __gridSize: positive,
  __pxTotalOffsetX: v.optional(finite, 0),
  __pxTotalOffsetY: v.optional(finite, 0),
  __tilesetDefUid: v.nullish(finite),
  layerDefUid: v.optional(finite),
  intGridCsv: v.optional(unchecked),
  /** What files before 0.8 have in place of `intGridCsv`. */
  intGrid: v.nullish(v.array(v.object({ coordId: count, v: finite }))),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: listOf(entity),
});
export type LdtkLayerFields = v.InferOutput<typeof layerFields>;

export const levelFields = v.object({
  identifier: v.string(),
  worldX: v.optional(finite, 0),
  worldY: v.optional(finite, 0),
  worldDepth: v.optional(whole, 0),
  pxWid: v.optional(count, 0),
  pxHei: v.optional(count, 0),
  __neighbours: listOf(v.object({ dir: v.string() })),
  externalRelPath: v.nullish(v.string()),
  layerInstances: v.nullish(unchecked),
  __bgColor: cosmetic(v.string(), ''),
  bgRelPath: cosmetic(v.string(), ''),
  __bgPos: cosmetic(
    v.nullable(
      v.object({ topLeftPx: pair, scale: pair, cropRect: v.tuple([finite, finite, finite, finite]) }),
    ),
    null,
  ),
});
export type LevelFields = v.InferOutput<typeof levelFields>;

const world = { worldLayout: v.nullish(v.string()), levels: listOf(levelFields) };

const intGridValue = v.object({
  value: v.optional(count),
  identifier: v.nullish(v.string()),
  color: v.nullish(v.string()),
  groupUid: v.nullish(finite),
});
const intGridGroup = v.object({ uid: finite, identifier: v.nullish(v.string()) });
const customData = v.object({ tileId: count, data: v.string() });
const enumTag = v.object({ enumValueId: v.string(), tileIds: v.array(count) });
const layerDefinition = v.object({
  uid: finite,
  intGridValues: listOf(intGridValue),
  intGridValuesGroups: listOf(intGridGroup),
});
const tilesetDefinition = v.object({
  uid: finite,
  enumTags: listOf(enumTag),
  customData: listOf(customData),
});
const entityDefinition = v.object({
  uid: finite,
  width: v.optional(finite),
  height: v.optional(finite),
  pivotX: v.optional(finite),
  pivotY: v.optional(finite),
});
const definitions = v.object({
  layers: listOf(layerDefinition),
  tilesets: listOf(tilesetDefinition),
  entities: listOf(entityDefinition),
});

export const projectFields = v.object({
  jsonVersion: v.optional(v.string(), ''),
  ...world,
  worlds: listOf(v.object({ identifier: v.string(), ...world })),
  defs: v.optional(definitions, {}),
});
export type ProjectFields = v.InferOutput<typeof projectFields>;
