import { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import { isRecord, show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import { Grid } from '../../grid/grid.js';
import { LevelDraft } from '../draft.js';
import type { FilePlace, WallChoice } from '../error.js';
import { ImportState } from '../import-state.js';
import type { Level } from '../level.js';
import {
  flagOf,
  fold,
  meansCollision,
  meansFloor,
  meansPlayer,
  meansTrigger,
  meansWall,
  mentionsWall,
  propertyOf,
  wallProperty,
} from '../names.js';
import type { CellContent, ImportOptions } from '../options.js';
import { counted } from '../printable.js';
import { selectsObject, tally, unknownWalls, type WallRules } from '../selection.js';
import { blockShapes, rectangle, type Shape } from '../shapes.js';
import { cover } from './cover.js';
import type { LdtkEntity, LdtkLayer, LdtkLevel, LdtkTile } from './project.js';
import type { ProjectReader } from './read.js';
import { paintTiles, propertiesOf } from './tiles.js';

export async function ldtkLevel(
  project: ProjectReader,
  file: FilePlace,
  options: ImportOptions,
): Promise<Level> {
  const names = project.entries.map(({ name }) => name);
  const source = await project.readLevel(project.entryNamed(options.level));
  const place = file.at(`level ${show(source.name)}`);
  const state = new ImportState(options);
  const draft = ldtkDraft(source, gridLayerOf(source, state.walls, place), place, state);
  const choices = (): WallChoice[] => wallChoices(source);
  const layerNames = source.layers.map(({ name }) => name);
  draft.walls.checkLayers(layerNames, place, choices);
  paintLevel(source, draft);
  draft.checkWalls(choices);
  return draft.finish('ldtk', names);
}

export function paintLevel(source: LdtkLevel, draft: LevelDraft): void {
  const layers = source.layers.toReversed();
  for (const layer of layers) paintValues(draft, layer);
  const unclear = draft.walls.usual ? layers.find((layer) => isUnclear(draft, layer)) : undefined;
  if (unclear) {
    const hint = unclear.legend.size === 0 ? ' (the names are in the .ldtk project)' : '';
    const problem = `no value of layer ${show(unclear.name)} is named as a wall${hint}`;
    throw unknownWalls(draft.place, problem, wallChoices(source));
  }
  const shapes = layers.flatMap((layer) =>
    layer.entities.flatMap((entity) => addEntity(draft, layer, entity)),
  );
  paintTiles(draft, layers, layers.some(hasWallValue));
  blockShapes(draft, shapes);
  if (draft.walls.some(({ empty }) => empty)) blockEmptyCells(draft, layers);
}

/** The grid is that of the finest layer that holds walls, as far as that can be told beforehand. */
export function gridLayerOf({ layers }: LdtkLevel, walls: WallRules, place: FilePlace): LdtkLayer {
  const chosen = walls.layers.map(fold);
  const usual = layers.filter(
    (layer) => hasWallValue(layer) || (layer.tiles.length > 0 && meansCollision(layer.name)),
  );
  const intGrids = layers.filter(({ type }) => type === 'IntGrid');
  const candidates = [
    layers.filter(
      (layer) =>
        (layer.type !== 'Entities' && chosen.includes(fold(layer.name))) ||
        (walls.usual && usual.includes(layer)),
    ),
    usual,
    intGrids,
    layers,
  ].find((some) => some.length > 0);
  if (!candidates) throw place.error('there are no layers');
  return finest(candidates);
}

export function finest(layers: readonly LdtkLayer[]): LdtkLayer {
  return layers.reduce((a, b) => (b.gridSize < a.gridSize ? b : a));
}

/** An empty draft with the cells of one of the level's layers. */
export function ldtkDraft(
  { name }: LdtkLevel,
  { width, height, gridSize, offset }: LdtkLayer,
  place: FilePlace,
  state: ImportState,
): LevelDraft {
  const grid = place.blame(() => new Grid(width, height));
  const draft = new LevelDraft(grid, place, state);
  draft.level.name = name;
  draft.level.layout = new PixelLayout(grid, { tileWidth: gridSize, tileHeight: gridSize, offset });
  return draft;
}

/**
 * A value is a wall if it or its group is named as one. Others may be ladders or water, so in a collision layer
 * without such a name they count only if they have no name, or if the layer has only the one.
 */
function valueRule(layer: LdtkLayer, value: number): string | undefined {
  const isWallName = meansWall(layer.name) ? mentionsWall : meansWall;
  const { name = '', group = '' } = layer.legend.get(value) ?? {};
  if (isWallName(name)) return `value ${show(name)} of layer ${show(layer.name)}`;
  if (isWallName(group)) return `group ${show(group)} of layer ${show(layer.name)}`;
  const all = [...layer.legend.values()];
  const isPlain =
    all.length <= 1
      ? !meansFloor(name)
      : name === '' && !all.some(({ name = '', group = '' }) => isWallName(name) || isWallName(group));
  return meansWall(layer.name) && isPlain ? `layer ${show(layer.name)}` : undefined;
}

/** The values that a layer holds or could hold. */
function valuesOf({ legend, values }: LdtkLayer): number[] {
  return [...new Set([...legend.keys(), ...new Set(values)])].filter((value) => value !== 0);
}

function hasWallValue(layer: LdtkLayer): boolean {
  return valuesOf(layer).some((value) => valueRule(layer, value) !== undefined);
}

/** A collision layer none of whose values is known to block, or a lone level's, whose several have no names. */
function isUnclear(draft: LevelDraft, layer: LdtkLayer): boolean {
  if (!meansWall(layer.name) || !layer.values.some(Boolean)) return false;
  const costs = valuesOf(layer).map((value) => {
    const content = contentOf(layer, value);
    return draft.walls.selectsCell(content) ? Infinity : draft.givenCost(content);
  });
  if (layer.legend.size === 0) return costs.filter((cost) => cost === undefined).length > 1;
  return !hasWallValue(layer) && !costs.includes(Infinity);
}

function contentOf({ name, legend }: LdtkLayer, value: number): CellContent {
  return { layer: name, value, name: legend.get(value)?.name ?? '', properties: {} };
}

function paintValues(draft: LevelDraft, layer: LdtkLayer): void {
  if (layer.type !== 'IntGrid') return;
  const { walls } = draft;
  const used = new Set(layer.values);
  const kinds = new Map<number, { content: CellContent; brush: number }>();
  for (const value of valuesOf(layer)) {
    const { name = '', color } = layer.legend.get(value) ?? {};
    const rule = walls.usual ? valueRule(layer, value) : undefined;
    if (rule) draft.rules.add(rule);
    if (!used.has(value)) continue;
    const content = contentOf(layer, value);
    const cost = walls.selectsCell(content)
      ? Infinity
      : (draft.givenCost(content) ?? (rule ? Infinity : undefined));
    if (cost === undefined && walls.usual)
      draft.notes.add(`value ${name ? show(name) : value} of layer ${show(layer.name)} is taken as open`);
    kinds.set(value, {
      content,
      brush: draft.brush(cost, name || (cost === Infinity ? '' : `${layer.name} ${value}`), color),
    });
  }
  forEachValue(layer, (value, corner) => {
    const kind = kinds.get(value);
    if (kind) cover(draft, layer, corner, (cell) => draft.paintTested(cell, kind.brush, kind.content));
  });
}

/** Visits each IntGrid value but 0, with the top left pixel of its cell. */
function forEachValue(
  { values, width, gridSize }: LdtkLayer,
  visit: (value: number, corner: Point) => void,
): void {
  values.forEach((value, index) => {
    if (value !== 0) visit(value, { x: (index % width) * gridSize, y: Math.floor(index / width) * gridSize });
  });
}

function blockEmptyCells(draft: LevelDraft, layers: readonly LdtkLayer[]): void {
  const isFilled = new Uint8Array(draft.grid.lattice.cellCount);
  for (const layer of layers)
    forEachValue(layer, (_, corner) => cover(draft, layer, corner, (cell) => (isFilled[cell] = 1)));
  draft.blockEmpty(isFilled);
}

function entityRule({ name, tags, fields }: LdtkEntity, layer: LdtkLayer): string | undefined {
  const field = wallProperty(fields);
  if (field) return field.blocks ? `entity field ${show(field.name)}` : undefined;
  if ([name, ...tags].some(meansWall)) return `entity ${show(name)}`;
  return meansWall(layer.name) && ![name, ...tags].some(meansTrigger)
    ? `layer ${show(layer.name)}`
    : undefined;
}

/** The cell at an entity's pivot. A pivot on its right or bottom edge lies on the line to the next cell. */
export function cellOfEntity({ x, y, pivot }: LdtkEntity, { offset }: LdtkLayer, draft: LevelDraft): Point {
  const pixel = { x: x + offset.x - Number(pivot.x === 1), y: y + offset.y - Number(pivot.y === 1) };
  return draft.place.blame(() => draft.level.layout.toCell(pixel));
}

/** Adds an entity as a marker, with a route for each list of points; or else gives its shape as a wall. */
function addEntity(draft: LevelDraft, layer: LdtkLayer, entity: LdtkEntity): Shape[] {
  const { layout, markers, routes } = draft.level;
  const { name: kind, tags, fields, pivot, width, height } = entity;
  const [x, y] = [entity.x + layer.offset.x, entity.y + layer.offset.y];
  const { walls } = draft;
  const ownName = propertyOf(fields, 'name');
  const name = typeof ownName === 'string' && ownName !== '' ? ownName : kind;
  const cell = cellOfEntity(entity, layer, draft);
  const marker = { name, kind, ...cell };
  // A thing that a field or a tag makes solid, such as a chest, is still a place to go to. A player is no wall.
  const isThing = !meansWall(kind) && !meansWall(layer.name);
  const rule = !walls.usual || (isThing && meansPlayer(kind)) ? undefined : entityRule(entity, layer);
  if (rule) draft.rules.add(rule);
  const isChosen = walls.some((selection) => selectsObject(selection, [layer.name], [kind, ...tags], fields));
  if (rule || isChosen) {
    if (rule && isThing) markers.push(marker);
    const points = rectangle(x - pivot.x * width, y - pivot.y * height, width, height);
    return [{ name: kind, closed: true, points }];
  }
  markers.push(marker);
  for (const [field, value] of Object.entries(fields)) {
    if (!Array.isArray(value) || value.length === 0 || !value.every(isGridPoint)) continue;
    const points = value.map(({ cx, cy }) =>
      layout.toCell({
        x: layer.offset.x + (cx + 0.5) * layer.gridSize,
        y: layer.offset.y + (cy + 0.5) * layer.gridSize,
      }),
    );
    routes.push({ name: `${name}.${field}`, points: [cell, ...points], closed: false });
  }
  return [];
}

function isGridPoint(value: unknown): value is { cx: number; cy: number } {
  return isRecord(value) && Number.isSafeInteger(value.cx) && Number.isSafeInteger(value.cy);
}

function flagsOf(tiles: readonly LdtkTile[]): string[] {
  const kinds = [...new Map(tiles.map((tile) => [tile.id, tile])).values()];
  const entries = kinds.flatMap((tile) => Object.entries(propertiesOf(tile)));
  return [...new Set(entries.filter(([, value]) => flagOf(value)).map(([name]) => name))];
}

export function wallChoices({ layers }: LdtkLevel): WallChoice[] {
  return layers.flatMap(({ name, type, values, legend, entities, tiles }): WallChoice[] => [
    ...tally(values)
      .filter(([value]) => value !== 0)
      .map(([value, cells]) => ({
        label: `value ${show(legend.get(value)?.name ?? value)} of layer ${show(name)} (${counted(cells, 'cell')})`,
        walls: { layers: [name], values: [value] },
      })),
    ...(new Set(values).size > 2
      ? [{ label: `every value of layer ${show(name)}`, walls: { layers: [name] } }]
      : []),
    ...(values.includes(0) && values.some(Boolean)
      ? [{ label: 'cells with no IntGrid value', walls: { empty: true } }]
      : []),
    ...flagsOf(tiles).map((property) => ({ label: `tiles marked ${show(property)}`, walls: { property } })),
    ...(type !== 'IntGrid' && tiles.length > 0
      ? [{ label: `layer ${show(name)} (${counted(tiles.length, 'tile')})`, walls: { layers: [name] } }]
      : []),
    ...tally(entities.map((entity) => entity.name)).map(([entity, count]) => ({
      label: `entity ${show(entity)} (${count})`,
      walls: { objects: [entity] },
    })),
  ]);
}
