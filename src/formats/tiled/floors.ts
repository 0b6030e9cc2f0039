/** In grid-engine, a layer with `ge_charLayer` is the top of one floor, and floors do not block each other. */
import { show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import type { LevelDraft } from '../draft.js';
import type { FilePlace } from '../error.js';
import { fold, propertyOf } from '../names.js';
import type { Properties } from '../options.js';
import { listed } from '../printable.js';
import { cellsUnder, checkWork } from '../shapes.js';
import { isSolid, ObjectPlacer } from './geometry.js';
import type { TiledLayer, TiledMap, TiledObject } from './map.js';

export interface Floor {
  readonly name: string;
  /** The map with this floor's tile layers, and without the objects that name another floor. */
  readonly map: TiledMap;
}

/** The first of these properties that holds a name. */
export function nameIn(properties: Properties, ...keys: string[]): string | undefined {
  return keys
    .map((key) => propertyOf(properties, key))
    .find((value): value is string => typeof value === 'string' && value !== '');
}

/** Lowest first; none for a map without floors. As in grid-engine, only the first floor of a name counts. */
export function floorsOf(map: TiledMap, place: FilePlace): Floor[] {
  const tops = map.tileLayers.flatMap(({ properties }, index) => {
    const name = nameIn(properties, 'ge_charLayer');
    return name === undefined ? [] : [{ name, end: index + 1 }];
  });
  const names = tops.map(({ name }) => name);
  return tops.flatMap(({ name, end }, index) => {
    if (floorIndex(names, name, place) !== index) return [];
    const isHere = (object: TiledObject, layer: TiledLayer): boolean => {
      const stated =
        nameIn(object.properties, 'ge_charLayer', 'charLayer') ??
        nameIn(layer.properties, 'ge_charLayer', 'charLayer');
      return stated === undefined || floorIndex(names, stated, placeOf(object, layer, place)) === index;
    };
    const objectLayers = map.objectLayers.map((layer) => ({
      ...layer,
      objects: layer.objects.filter((object) => isHere(object, layer)),
    }));
    const tileLayers = map.tileLayers.slice(tops[index - 1]?.end ?? 0, end);
    return [{ name, map: { ...map, tileLayers, objectLayers } }];
  });
}

export function floorIndex(names: readonly string[], name: string, place: FilePlace): number {
  const index = names.findIndex((other) => fold(other) === fold(name));
  if (index >= 0) return index;
  const known = names.length > 0 ? `expected one of ${listed(names.map(show))}` : 'no layer has ge_charLayer';
  throw place.error(`there is no floor ${show(name)}; ${known}`);
}

export function placeOf(object: TiledObject, layer: TiledLayer, map: FilePlace): FilePlace {
  return map.at(`layer ${show(layer.path)}, object ${object.id}`);
}

/** A cell that moves whoever steps to it from one floor to another, each by its index. */
export interface MapTransition {
  readonly cell: Point;
  readonly from: number;
  readonly to: number;
}

/**
 * grid-engine leaves transitions to the game's code, so games that keep them in the map use objects with the properties
 * `fromLayer` and `toLayer`, or `from` and `to`. The short names count where one names a floor, or on a LayerTransition.
 */
export function transitionsOf(map: TiledMap, floors: readonly string[], draft: LevelDraft): MapTransition[] {
  const { grid, level } = draft;
  const placer = new ObjectPlacer(map, grid, level.layout);
  const isFloor = (name: string): boolean => floors.some((floor) => fold(floor) === fold(name));
  return (floors.length > 1 ? map.objectLayers : []).flatMap((layer) =>
    layer.objects.flatMap((object) => {
      const { name, className, properties } = object;
      const ends = ['from', 'to'].flatMap((end) => nameIn(properties, `${end}Layer`, end) ?? []);
      const isStated = nameIn(properties, 'fromLayer', 'toLayer') !== undefined;
      const isNamed = /layer[\W_]?transition/i.test(`${name} ${className}`);
      if (!isStated && !isNamed && !(ends.length === 2 && ends.some(isFloor))) return [];
      const place = placeOf(object, layer, draft.place);
      if (ends.length < 2) throw place.error('a transition needs both the properties fromLayer and toLayer');
      const [from, to] = ends.map((end) => floorIndex(floors, end, place));
      const cells = [place.blame(() => placer.cellOf(object, layer))];
      if (object.shape !== 'tile' && isSolid(object)) {
        const outline = placer.outline(object, layer);
        checkWork([outline], level.layout, place);
        cellsUnder(outline, level.layout, (cell) => cells.push(cell));
      }
      return cells.filter((cell) => grid.contains(cell)).map((cell) => ({ cell, from, to }));
    }),
  );
}
