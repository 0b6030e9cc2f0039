/** The conventions by which a Tiled map marks its walls. Each gives the rule that matched, or undefined. */
import { show } from '../../core/check.js';
import type { WallChoice } from '../error.js';
import { entriesOf, flagOf, meansCollision, meansWall, saysCollision, wallProperty } from '../names.js';
import type { Properties } from '../options.js';
import { counted } from '../printable.js';
import { tally } from '../selection.js';
import { nameIn } from './floors.js';
import { collidingShapes, isSolid, isTrigger } from './geometry.js';
import {
  TILE_ID_MASK,
  tileOf,
  tilesetOf,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledObjectLayer,
  type TiledTile,
} from './map.js';

export const SHAPE_RULE = 'tile collision shapes';

/** Every name by which the `layers` option can choose a layer. */
export function namesOf(layer: TiledLayer): string[] {
  return [layer.name, layer.path, ...layer.groups];
}

/** @param isWallName Which names count: on a tile layer, `Walls` may be only art. */
export function layerRule(layer: TiledLayer, isWallName = meansCollision): string | undefined {
  const property = wallProperty(layer.properties);
  if (property)
    return property.blocks ? `layer ${show(layer.path)} with property ${show(property.name)}` : undefined;
  const isMarked = isWallName(layer.name) || isWallName(layer.className) || layer.groups.some(meansCollision);
  return isMarked ? `layer ${show(layer.path)}` : undefined;
}

/** Whether a layer that is not empty is set aside for collision, which makes the other layers art. */
export function hasCollisionLayer({ tileLayers, objectLayers }: TiledMap): boolean {
  const isSetAside = (layer: TiledLayer): boolean =>
    [...namesOf(layer), layer.className].some(saysCollision) && layerRule(layer) !== undefined;
  return (
    objectLayers.some((layer) => isSetAside(layer) && layer.objects.some(isSolid)) ||
    tileLayers.some((layer) => isSetAside(layer) && layer.chunks.some(({ gids }) => gids.some(Boolean)))
  );
}

export function propertyRule(owner: 'tile' | 'object', properties: Properties): string | undefined {
  const property = wallProperty(properties);
  return property?.blocks ? `${owner} property ${show(property.name)}` : undefined;
}

/** Shapes count unless a property says that the tile does not collide. */
export function collidesByShape(tile: TiledTile | undefined): tile is TiledTile {
  return (
    tile !== undefined && collidingShapes(tile).length > 0 && wallProperty(tile.properties)?.blocks !== false
  );
}

/**
 * Gives the test for a layer's objects that are something other than walls, whatever the layer is called: triggers,
 * and those of another class where the walls have the class `collision`.
 */
export function exceptionsOn({ objects }: TiledObjectLayer): (object: TiledObject) => boolean {
  const wallsHaveClass = objects.some(({ className }) => saysCollision(className));
  return (object) => isTrigger(object) || (wallsHaveClass && object.className !== '');
}

export function objectRule(object: TiledObject, layer: TiledLayer, isException: boolean): string | undefined {
  if (wallProperty(object.properties)) return propertyRule('object', object.properties);
  if (meansWall(object.className)) return `object class ${show(object.className)}`;
  if (/^(collision|wall)s?[\W_\d]*$/i.test(object.name)) return 'objects named as walls';
  if (isException) return undefined;
  // A tile object with a name or a class is a thing in the game, such as a coin, whose shape is its hit box.
  const isScenery =
    object.name === '' && object.className === '' && collidesByShape(tileOf(object.tileset, object.gid));
  return layerRule(layer, meansWall) ?? (isScenery ? SHAPE_RULE : undefined);
}

/** Whether the map is made for grid-engine, which blocks cells that have no tile at all. */
export function usesGridEngine({ tilesets, tileLayers }: TiledMap): boolean {
  if (tileLayers.some(({ properties }) => nameIn(properties, 'ge_charLayer'))) return true;
  return tilesets.some(({ tiles }) =>
    [...tiles.values()].some(({ properties }) =>
      Object.keys(properties).some((name) => /^ge_(collide|cost)/i.test(name)),
    ),
  );
}

export function wallChoices(map: TiledMap): WallChoice[] {
  const layers: WallChoice[] = [];
  const ids = new Map<number, number>();
  for (const { path, chunks } of map.tileLayers) {
    let tiles = 0;
    for (const [gid, count] of chunks.flatMap(({ gids }) => tally(gids))) {
      const id = gid & TILE_ID_MASK;
      if (id === 0) continue;
      ids.set(id, count + (ids.get(id) ?? 0));
      tiles += count;
    }
    layers.push({ label: `layer ${show(path)} (${counted(tiles, 'tile')})`, walls: { layers: [path] } });
  }
  for (const { path, objects } of map.objectLayers) {
    layers.push({
      label: `layer ${show(path)} (${counted(objects.length, 'object')})`,
      walls: { layers: [path] },
    });
  }
  const tiles = [...ids]
    .sort((a, b) => b[1] - a[1])
    .map(([id, count]) => ({ id, count, tile: tileOf(tilesetOf(map.tilesets, id), id) }));
  const owners = [...tiles.map(({ tile }) => tile), ...map.objectLayers.flatMap(({ objects }) => objects)];
  const flags = owners.flatMap((owner) =>
    entriesOf(owner?.properties ?? {})
      .filter(([, value]) => flagOf(value))
      .map(([name]) => name),
  );
  return [
    ...layers,
    ...[...new Set(flags)].map((property) => ({ label: `property ${show(property)}`, walls: { property } })),
    ...tiles.map(({ id, count, tile }) => ({
      label: `tile ${id}${tile?.className ? ` ${show(tile.className)}` : ''} (${counted(count, 'cell')})`,
      walls: { values: [id] },
    })),
  ];
}
