import { show } from '../../core/check.js';
import { LevelDraft } from '../draft.js';
import type { FilePlace, WallChoice } from '../error.js';
import { ImportState } from '../import-state.js';
import type { Level, Marker } from '../level.js';
import {
  blocksBy,
  entriesOf,
  fold,
  meansPlayer,
  meansWall,
  propertyOf,
  wallProperty,
  wordsOf,
} from '../names.js';
import type { ImportOptions } from '../options.js';
import { selectsObject } from '../selection.js';
import { addObstacle, blockShapes, type Shape } from '../shapes.js';
import { floorsOf, placeOf } from './floors.js';
import { isSolid, ObjectPlacer } from './geometry.js';
import { gridOf, layoutOf, LEVEL_NAME } from './layout.js';
import { TILE_ID_MASK, tileOf, type TiledMap, type TiledObject, type TiledObjectLayer } from './map.js';
import { TilePainter } from './tiles.js';
import { collidesByShape, exceptionsOn, layerRule, namesOf, objectRule, wallChoices } from './walls.js';

export function tiledLevel(whole: TiledMap, place: FilePlace, options: ImportOptions): Level {
  const floors = floorsOf(whole, place);
  const names = floors.map(({ name }) => name);
  const { level = names.at(0) } = options;
  const floor = floors.find(({ name }) => fold(name) === fold(level ?? ''));
  if (level !== undefined && !floor) throw place.unknownLevel(level, names);
  const map = floor?.map ?? whole;
  const draft = tiledDraft(whole, place, new ImportState(options));
  if (floor) draft.notes.add(`only the layers of floor ${show(floor.name)} are read`);
  const name = propertyOf(whole.properties, LEVEL_NAME);
  if (typeof name === 'string' && name !== '') draft.level.name = name;
  const choices = (): WallChoice[] => wallChoices(map);
  draft.walls.checkLayers([...map.tileLayers, ...map.objectLayers].flatMap(namesOf), place, choices);
  paintMap(map, draft);
  draft.checkWalls(choices);
  return draft.finish('tiled', names);
}

/** An empty draft with the map's cells and pixels. */
export function tiledDraft(map: TiledMap, place: FilePlace, state: ImportState): LevelDraft {
  const grid = place.blame(() => gridOf(map));
  const draft = new LevelDraft(grid, place, state);
  draft.level.layout = place.blame(() => layoutOf(map, grid));
  return draft;
}

export interface PaintedMap {
  readonly tiles: TilePainter;
  /** The object behind each of the level's markers, in their order. */
  readonly markerObjects: readonly TiledObject[];
  /** The same for its routes. */
  readonly routeObjects: readonly TiledObject[];
}

/** Paints a map, or one floor of it. */
export function paintMap(map: TiledMap, draft: LevelDraft): PaintedMap {
  const tiles = new TilePainter(map, draft);
  tiles.paint();
  const placer = new ObjectPlacer(map, draft.grid, draft.level.layout);
  const markerObjects: TiledObject[] = [];
  const routeObjects: TiledObject[] = [];
  const walls = map.objectLayers.flatMap((layer) => {
    const isException = exceptionsOn(layer);
    return layer.objects.flatMap((object) => {
      const wall = addObject(draft, placer, object, layer, isException(object));
      if (draft.level.markers.length > markerObjects.length) markerObjects.push(object);
      if (draft.level.routes.length > routeObjects.length) routeObjects.push(object);
      return wall ?? [];
    });
  });
  const shapesOf = (isUsual: boolean): Shape[] =>
    walls.flatMap((wall) => (wall.isUsual === isUsual ? wall.shapes : []));
  if (draft.walls.usual) {
    blockShapes(draft, shapesOf(true));
    tiles.paintWallsByName();
    if (draft.rules.size === 0) acceptOpenMap(map, draft);
  }
  tiles.paintChosen();
  blockShapes(draft, shapesOf(false));
  return { tiles, markerObjects, routeObjects };
}

/** A map has no walls on purpose if every tile in it says that it does not collide. */
function acceptOpenMap({ tileLayers, tilesets }: TiledMap, draft: LevelDraft): void {
  const open = new Map<number, string>();
  for (const { firstGid, tiles } of tilesets) {
    for (const [id, { properties }] of tiles) {
      const property = wallProperty(properties);
      if (property) open.set(firstGid + id, property.name);
    }
  }
  const [name] = open.values();
  const isStated = tileLayers.every(({ chunks }) =>
    chunks.every(({ gids }) => gids.every((gid) => gid === 0 || open.has(gid & TILE_ID_MASK))),
  );
  if (name !== undefined && isStated) draft.rules.add(`tile property ${show(name)}`);
}

/** Adds an object as a marker or a route, or else gives the shapes that make it a wall, by convention or not. */
function addObject(
  draft: LevelDraft,
  placer: ObjectPlacer,
  object: TiledObject,
  layer: TiledObjectLayer,
  isException: boolean,
): { shapes: Shape[]; isUsual: boolean } | undefined {
  const { level, walls } = draft;
  const { name, className, shape, properties } = object;
  const place = placeOf(object, layer, draft.place);
  const tile = tileOf(object.tileset, object.gid);
  const markerOf = (label: string): Marker => ({
    name: label,
    ...(className && { kind: className }),
    ...place.blame(() => placer.cellOf(object, layer)),
  });
  const title = name || className;
  // A thing that a property makes solid, such as a chest, is still a place to go to. A player is no wall.
  const isThing = title !== '' && !meansWall(title) && wallProperty(properties)?.blocks === true;
  const isPlayer = isThing && [name, className].some(meansPlayer);
  const rule = !walls.usual || isPlayer ? undefined : objectRule(object, layer, isException);
  const tileNames = object.gid === 0 ? [] : [object.gid & TILE_ID_MASK, className];
  const isChosen = walls.some((selection) =>
    selectsObject(selection, namesOf(layer), [name, className], properties, tileNames),
  );
  if ((rule || isChosen) && isSolid(object)) {
    if (rule) draft.rules.add(rule);
    if (isThing) level.markers.push(markerOf(title));
    return { shapes: place.blame(() => placer.shapes(object, layer, tile)), isUsual: rule !== undefined };
  }
  const isUnstated = walls.usual && !wallProperty(properties);
  if (isUnstated && isException && isSolid(object) && layerRule(layer, meansWall))
    draft.notes.add(
      `objects such as ${show(className || name)} on layer ${show(layer.path)} are taken as markers, not walls`,
    );
  if (isUnstated && title !== '' && collidesByShape(tile))
    draft.notes.add(`object ${show(title)} is taken as a marker, and its collision shapes as a hit box`);
  if (isSolid(object) && propertyOf(properties, 'cost') !== undefined)
    draft.notes.add(`the cost of an object on layer ${show(layer.path)} is ignored, as only tiles have one`);
  // An object gives its cells no cost, so what its tile says of moving can only be listed.
  draft.unread.add(
    entriesOf(tile?.properties ?? {}).filter((entry) => blocksBy(...entry) === undefined),
    true,
  );
  const label = title || layer.name;
  const isLoop =
    shape === 'polygon' &&
    !meansWall(className) &&
    [name, className, layer.name].flatMap(wordsOf).some((word) => /^(route|patrol|path)s?$/.test(word));
  const isScenery = title === '' && (shape === 'tile' || shape === 'text');
  place.blame(() => {
    if (shape === 'polyline' || isLoop) {
      const points = placer.outline(object, layer).points.map((pixel) => placer.cellAt(pixel));
      level.routes.push({ name: label, points, closed: isLoop });
    } else if (meansWall(className) && isSolid(object)) addObstacle(level, placer.outline(object, layer));
    else if (!isScenery) level.markers.push(markerOf(label));
  });
  return undefined;
}
