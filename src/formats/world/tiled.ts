/** Tiled maps as the pieces of a world: one for each map, or for each of its grid-engine floors. */
import type { Point } from '../../geometry/point.js';
import type { FilePlace } from '../error.js';
import type { ImportState } from '../import-state.js';
import { CellBudget } from '../limits.js';
import { fold, wallProperty } from '../names.js';
import { tally } from '../selection.js';
import { floorsOf, transitionsOf, type MapTransition } from '../tiled/floors.js';
import { boundsOf } from '../tiled/layout.js';
import { paintMap, tiledDraft, type PaintedMap } from '../tiled/level.js';
import type { TiledMap, TiledObject } from '../tiled/map.js';
import { namesOf, wallChoices } from '../tiled/walls.js';
import { settle, spendOn, type Painted, type Piece, type Pieces } from './pieces.js';

export interface PlacedMap {
  /** Undefined for a lone map, whose floors need nothing in front of their names. */
  readonly name: string | undefined;
  readonly map: TiledMap;
  readonly place: FilePlace;
  readonly pixel: Point;
}

interface PaintedFloor extends Painted, PaintedMap {
  readonly charLayer: string | undefined;
}

/** @param maps Each is painted before the next is asked for, so that a world past the limit is refused early. */
export async function tiledPieces(
  maps: AsyncIterable<PlacedMap> | Iterable<PlacedMap>,
  state: ImportState,
  file: FilePlace,
): Promise<Pieces> {
  const budget = new CellBudget();
  const all: (PlacedMap & { floors: PaintedFloor[] })[] = [];
  for await (const placed of maps) all.push({ ...placed, floors: paintFloors(placed, state, budget) });
  const wallRule = settle(
    all.flatMap(({ floors }) => floors),
    'tiled',
    file,
  );
  const stacks = all.map(({ floors }) => floors.flatMap(({ charLayer }) => charLayer ?? []));
  const heights = heightsOf(stacks, file);
  const parts = all.map(({ name, map, place, pixel, floors }, index) => {
    const stated = transitionsOf(map, stacks[index], floors[0].draft);
    const masks = floors.map(({ tiles }) => tiles.filledCells());
    // Whatever the walls option says, nobody walks on the air beside a bridge.
    floors.forEach(({ draft }, floor) => floor > 0 && draft.blockEmpty(masks[floor]));
    const markers = byFloor(floors, stated, ({ draft, markerObjects }) =>
      draft.level.markers.map((item, i) => ({ item, object: markerObjects[i], cells: [item] })),
    );
    const routes = byFloor(floors, stated, ({ draft, routeObjects }) =>
      draft.level.routes.map((item, i) => ({ item, object: routeObjects[i], cells: item.points })),
    );
    const pieces = floors.map(({ draft, charLayer }, floor): Piece => {
      const parts = floors.length > 1 ? [name, charLayer] : [name ?? draft.level.name];
      return {
        name: parts.filter(Boolean).join('/'),
        level: draft.level,
        place,
        pixel,
        z: charLayer === undefined ? 0 : (heights.get(fold(charLayer)) ?? 0),
        charLayer,
        box: boundsOf(map, true),
        isFilled: masks[floor],
        closedEdges: draft.closedEdges,
        markers: markers[floor],
        routes: routes[floor],
      };
    });
    const transitions = stated.map(({ cell, from, to }) => ({ piece: pieces[from], cell, to: pieces[to] }));
    return { pieces, transitions };
  });
  return {
    pieces: parts.flatMap(({ pieces }) => pieces),
    transitions: parts.flatMap(({ transitions }) => transitions),
    links: [],
    wallRule,
    notes: [],
  };
}

function paintFloors(
  { map: whole, place }: PlacedMap,
  state: ImportState,
  budget: CellBudget,
): PaintedFloor[] {
  const floors = floorsOf(whole, place);
  const marksWalls = whole.tilesets.some(({ tiles }) =>
    [...tiles.values()].some(({ properties }) => wallProperty(properties)),
  );
  return (floors.length > 0 ? floors : [{ name: undefined, map: whole }]).map(({ name, map }, index) => {
    const draft = tiledDraft(whole, place, state);
    spendOn(draft, map.tileLayers.length, budget);
    const filled = map.tileLayers.filter(({ chunks }) => chunks.some(({ gids }) => gids.some(Boolean)));
    return {
      ...paintMap(map, draft),
      draft,
      charLayer: name,
      layers: [...map.tileLayers, ...map.objectLayers].flatMap(namesOf),
      // Floors have layers of their own. It is the tileset that shows how this map would mark a wall.
      filledLayers: floors.length > 1 && (index > 0 || marksWalls) ? [] : filled.map(({ path }) => path),
      choices: () => wallChoices(map),
    };
  });
}

/**
 * The z of each floor's folded name, so that a name is one floor in every map and lies above all that it lies above in
 * any. The floor on which most maps begin is 0.
 */
function heightsOf(stacks: readonly (readonly string[])[], file: FilePlace): Map<string, number> {
  const folded = stacks.filter((stack) => stack.length > 0).map((stack) => stack.map(fold));
  const heights = new Map(folded.flat().map((name) => [name, 0]));
  const heightOf = (name: string): number => heights.get(name) ?? 0;
  for (let isStill = false; !isStill;) {
    isStill = true;
    for (const stack of folded) {
      for (let index = 1; index < stack.length; index++) {
        const [below, name] = [stack[index - 1], stack[index]];
        if (heightOf(name) > heightOf(below)) continue;
        heights.set(name, heightOf(below) + 1);
        isStill = false;
        if (heightOf(name) < heights.size) continue;
        throw file.error(`the maps disagree on the order of their floors, such as "${below}" and "${name}"`);
      }
    }
  }
  const [[ground] = [0]] = tally(folded.map(([lowest]) => heightOf(lowest)));
  return new Map([...heights].map(([name, height]) => [name, height - ground]));
}

/** A marker or a route, with the object that it was read from and the cells that it names. */
interface Drawn<Item> {
  readonly item: Item;
  readonly object: TiledObject;
  readonly cells: readonly Point[];
}

/**
 * An object that names no floor is read with every floor. Its marker or route goes to the lowest on which one can stand
 * in all its cells, or else to the lowest of all.
 */
function byFloor<Item>(
  floors: readonly PaintedFloor[],
  transitions: readonly MapTransition[],
  drawnOn: (floor: PaintedFloor) => Drawn<Item>[],
): Item[][] {
  const leaving = new Set(transitions.map(({ cell, from }) => `${cell.x} ${cell.y} ${from}`));
  const drawn = floors.map(drawnOn);
  const homes = new Map<TiledObject, { floor: number; isOpen: boolean }>();
  drawn.forEach((all, floor) => {
    const { grid } = floors[floor].draft.level;
    const canStand = (cell: Point): boolean =>
      grid.contains(cell) && grid.costAt(cell) < Infinity && !leaving.has(`${cell.x} ${cell.y} ${floor}`);
    for (const { object, cells } of all) {
      const [home, isOpen] = [homes.get(object), cells.every(canStand)];
      if (!home || (isOpen && !home.isOpen)) homes.set(object, { floor, isOpen });
    }
  });
  return drawn.map((all, floor) =>
    all.filter(({ object }) => homes.get(object)?.floor === floor).map(({ item }) => item),
  );
}
