import { show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import type { LevelDraft } from '../draft.js';
import { checkShapeCells } from '../limits.js';
import {
  applyDirections,
  givenFor,
  isCrossable,
  isDirected,
  movementOf,
  type StatedMovement,
  type TileEffect,
} from '../movement.js';
import { entriesOf, meansCollision, meansWall, propertyOf, unclearProperty, wallProperty } from '../names.js';
import type { CellContent } from '../options.js';
import { unknownWalls } from '../selection.js';
import { footprintOf } from './geometry.js';
import { endsWithTiles, shiftOf } from './layout.js';
import { TILE_ID_MASK, tileOf, tilesetOf, type TiledMap, type TiledTileLayer } from './map.js';
import {
  collidesByShape,
  hasCollisionLayer,
  layerRule,
  namesOf,
  propertyRule,
  SHAPE_RULE,
  usesGridEngine,
  wallChoices,
} from './walls.js';

interface TiledEffect extends TileEffect {
  /** The cells that its collision shapes block, from its own. */
  readonly footprint: readonly Point[];
  /** Whether its own properties or shapes say if it blocks. */
  readonly isStated: boolean;
  /** Whether the `walls` option selects it. */
  readonly isChosen: boolean;
  /** False if painting the brush is all there is to do. */
  readonly isSpecial: boolean;
}

/** A layer named Walls is a picture of walls marked some other way if this share of it is blocked already. */
const TRACED = 1 / 4;

/** Paints a map's tile layers on a draft. */
export class TilePainter {
  /** The tiles of each cell that has a side closed or priced. */
  private readonly directed = new Map<number, StatedMovement[]>();
  private readonly effects = new Map<TiledTileLayer, (gid: number) => TiledEffect>();
  private shapeCells = 0;

  constructor(
    private readonly map: TiledMap,
    private readonly draft: LevelDraft,
  ) {}

  paint(): void {
    const { map, draft, directed } = this;
    const layers = map.tileLayers.map((layer) => ({ layer, effectOf: this.effectsOn(layer) }));
    for (const { layer, effectOf } of layers) {
      const rule = draft.walls.usual ? layerRule(layer) : undefined;
      if (rule) draft.rules.add(rule);
      const { x, y } = shiftOf(map, layer, draft.level.layout.options.offset);
      if (x !== 0 || y !== 0)
        draft.notes.add(`layer ${show(layer.path)} is moved by its offset of (${x}, ${y}) cells`);
      this.forEachTile(layer, (cell, gid) => {
        const effect = effectOf(gid);
        draft.paint(cell, effect.brush);
        if (effect.isSpecial) this.apply(effect, cell);
      });
    }
    for (const { layer, effectOf } of directed.size > 0 ? layers : []) {
      this.forEachTile(layer, (cell, gid) => directed.get(cell)?.push(effectOf(gid).movement));
    }
    applyDirections(draft, directed);
    if (draft.walls.usual && usesGridEngine(map))
      this.blockEmptyCells('cells with no tile, as in grid-engine');
    if (draft.walls.usual && endsWithTiles(map)) this.blockEmptyCells('cells with no tile');
  }

  /** Paints what the `walls` option chooses. It comes last, so that adding walls cannot turn a layer into art. */
  paintChosen(): void {
    const { draft } = this;
    const { walls } = draft;
    const hasTests = walls.tests.length > 0;
    for (const layer of hasTests || (walls.usual && walls.choosesAny) ? this.map.tileLayers : []) {
      const effectOf = this.effectsOn(layer);
      this.forEachTile(layer, (cell, gid) => {
        const { content, isChosen } = effectOf(gid);
        if (isChosen) draft.paint(cell, draft.brush(Infinity, content.name, colorOf(content)));
        if (hasTests && walls.passesTest(content, draft.grid.lattice.pointOf(cell)))
          draft.paint(cell, draft.wall);
      });
    }
    if (walls.some(({ empty }) => empty)) this.blockEmptyCells();
  }

  /** Once all else is painted: a layer or a tile class called Wall blocks, unless it is only art. */
  paintWallsByName(): void {
    const { map, draft } = this;
    const isAllArt = hasCollisionLayer(map);
    const named = map.tileLayers.filter((layer) => !layerRule(layer) && layerRule(layer, meansWall));
    const art = named.filter((layer) => isAllArt || this.isMarkedOtherwise(layer));
    for (const { path } of art)
      draft.notes.add(`layer ${show(path)} is taken as art, as other rules mark its walls`);
    const hasWallClass = map.tilesets.some(({ tiles }) =>
      [...tiles.values()].some(({ className }) => meansWall(className)),
    );
    for (const layer of isAllArt ? [] : hasWallClass ? map.tileLayers : named) {
      const byLayer = art.includes(layer) ? undefined : layerRule(layer, meansWall);
      if (byLayer) draft.rules.add(byLayer);
      const effectOf = this.effectsOn(layer);
      const brushes = new Map<TiledEffect, number>();
      const brushOf = ({ content: { name }, movement, isStated }: TiledEffect): number => {
        if (isStated || isCrossable(movement) || !(byLayer || meansWall(name))) return draft.floor;
        draft.rules.add(byLayer ?? `tile class ${show(name)}`);
        return draft.brush(Infinity, name);
      };
      this.forEachTile(layer, (cell, gid) => {
        const effect = effectOf(gid);
        let brush = brushes.get(effect);
        if (brush === undefined) brushes.set(effect, (brush = brushOf(effect)));
        draft.paint(cell, brush);
      });
    }
  }

  /** Whether a layer's own tiles say which of them block, or objects trace it. */
  private isMarkedOtherwise(layer: TiledTileLayer): boolean {
    const { cells } = this.draft.grid.terrain;
    const effectOf = this.effectsOn(layer);
    let [tiles, marked] = [0, 0];
    this.forEachTile(layer, (cell, gid) => {
      tiles++;
      if (effectOf(gid).isStated || cells[cell] === this.draft.wall) marked++;
    });
    return marked > 0 && marked >= TRACED * tiles;
  }

  private forEachTile(layer: TiledTileLayer, visit: (cell: number, gid: number) => void): void {
    const { origin, width, height } = this.draft.grid;
    const shift = shiftOf(this.map, layer, this.draft.level.layout.options.offset);
    for (const chunk of layer.chunks) {
      const { gids } = chunk;
      const [left, top] = [(chunk.x + shift.x - origin.x) | 0, (chunk.y + shift.y - origin.y) | 0];
      const [first, end] = [Math.max(0, -left), Math.min(chunk.width, width - left)];
      for (let y = Math.max(0, -top); y < Math.min(chunk.height, height - top); y++) {
        const [from, to] = [y * chunk.width, (top + y) * width + left];
        for (let x = first; x < end; x++) {
          // As a signed integer, a flipped tile's id is not boxed.
          const gid = gids[from + x] | 0;
          if ((gid & TILE_ID_MASK) !== 0) visit(to + x, gid);
        }
      }
    }
  }

  private effectsOn(layer: TiledTileLayer): (gid: number) => TiledEffect {
    let effectOf = this.effects.get(layer);
    if (effectOf === undefined) {
      const byFlips: TiledEffect[][] = Array.from({ length: 16 }, () => []);
      effectOf = (gid) => (byFlips[gid >>> 28][gid & TILE_ID_MASK] ??= this.effectOf(gid, layer));
      this.effects.set(layer, effectOf);
    }
    return effectOf;
  }

  private effectOf(gid: number, layer: TiledTileLayer): TiledEffect {
    const { map, draft } = this;
    const id = gid & TILE_ID_MASK;
    const place = draft.place.at(`layer ${show(layer.path)}, tile ${id}`);
    const tileset = tilesetOf(map.tilesets, gid);
    const tile = tileOf(tileset, gid);
    const properties = { ...layer.properties, ...tile?.properties };
    const content = { layer: layer.name, value: id, name: tile?.className ?? '', properties };
    const given = givenFor(content, draft.givenCost(content), draft);
    const { cost: givenCost } = given;
    const movement = movementOf(properties, given, draft, place);
    const isChosen = draft.walls.selectsCell(content, namesOf(layer));
    let isWall = isChosen;
    let footprint: Point[] = [];
    if (draft.walls.usual) {
      // A cost from the options can open a wall, as for a boat on water.
      const byProperty = givenCost === undefined ? propertyRule('tile', tile?.properties ?? {}) : undefined;
      const byClass =
        meansCollision(content.name) && !wallProperty(properties)
          ? `tile class ${show(content.name)}`
          : undefined;
      const rule = byProperty ?? (isCrossable(movement) ? undefined : (layerRule(layer) ?? byClass));
      isWall = rule !== undefined;
      const unclear =
        isWall || isChosen || given.isRead || isCrossable(movement) ? undefined : unclearProperty(properties);
      if (unclear && !draft.walls.names(unclear[0])) {
        const problem = `${unclear[0]} is ${show(unclear[1])}, but expected true or false`;
        throw unknownWalls(place, problem, wallChoices(map));
      }
      if (tileset && givenCost === undefined && collidesByShape(tile)) {
        // A shape may outline a swamp or a ledge. Neither the layer's cost nor the usual 1 says that it does.
        const own = movementOf(tile.properties, undefined, draft, place);
        if (!isDirected(own) && given.noEntry.length + given.noExit.length === 0 && (own.cost ?? 1) === 1)
          footprint = footprintOf(map, tileset, tile, gid, draft.level.layout, place);
      }
      if (rule ?? footprint.length > 0) draft.rules.add(rule ?? SHAPE_RULE);
    }
    // The brush of a tile that is added to the conventions' walls is painted later.
    const brush =
      isChosen && !isWall
        ? draft.floor
        : draft.brush(isWall ? Infinity : movement.cost, content.name, colorOf(content));
    const ownNames = entriesOf(tile?.properties ?? {}).map(([name]) => name);
    const inDoubt = draft.unread.add(
      movement.unread.filter(([name]) => !/^(color|ge_charLayer)$/i.test(name) && !draft.walls.names(name)),
      isWall || isChosen || givenCost !== undefined,
      (name) => ownNames.includes(name),
    );
    const isSpecial = footprint.length > 0 || isDirected(movement) || inDoubt !== undefined;
    const isStated = footprint.length > 0 || wallProperty(tile?.properties ?? {}) !== undefined;
    return { content, brush, movement, footprint, isStated, isChosen, inDoubt, isSpecial };
  }

  private apply({ movement, footprint, inDoubt }: TiledEffect, cell: number): void {
    const { draft } = this;
    const point = draft.grid.lattice.pointOf(cell);
    this.shapeCells += footprint.length;
    checkShapeCells(this.shapeCells, draft.place);
    for (const { x, y } of footprint) draft.paint(draft.cellAt(point.x + x, point.y + y), draft.wall);
    if (isDirected(movement)) this.directed.set(cell, []);
    inDoubt?.(cell);
  }

  /** 1 for each cell that has a tile on some layer. */
  filledCells(): Uint8Array {
    const isFilled = new Uint8Array(this.draft.grid.lattice.cellCount);
    for (const layer of this.map.tileLayers) this.forEachTile(layer, (cell) => (isFilled[cell] = 1));
    return isFilled;
  }

  private blockEmptyCells(rule?: string): void {
    const { draft } = this;
    const isFilled = this.filledCells();
    draft.blockEmpty(isFilled);
    if (rule && isFilled.includes(0)) draft.rules.add(rule);
  }
}

/** Tiled writes a colour as #aarrggbb. */
function colorOf({ properties }: CellContent): string {
  const stated = propertyOf(properties, 'color');
  return typeof stated === 'string' ? stated.replace(/^#..(?=.{6}$)/, '#') : '';
}
