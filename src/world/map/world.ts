import { readLinkOptions, type LinkOptions } from '../../cells/map/passages.js';
import type { Terrain, TerrainCosts } from '../../cells/map/terrain.js';
import { checkFunction, checkInteger, checkOptions, checkPositive, unexpected } from '../../core/check.js';
import { EditLog } from '../../core/edit-log.js';
import type { Grid } from '../../grid/grid.js';
import { Census } from './census.js';
import { checkPlainGrid } from './check-grid.js';
import { ChunkStore } from './chunk-store.js';
import { ChunkGenerator, type Generate } from './generator.js';
import type { Layer } from './layer.js';
import type { Ground } from './legend.js';
import { endsOf, linksOf, type WorldLink } from './links.js';
import {
  areaAround,
  checkWorldPoint,
  forEachPart,
  isInArea,
  widened,
  type Area,
  type WorldPoint,
} from './point.js';
import { Terrains } from './terrains.js';

export interface WorldOptions {
  /** The side of a chunk, in cells, from 1 to 1,024. The default is 32. */
  readonly chunkSize?: number;
  /** Makes a chunk when it is first needed. Without it, the world is blocked wherever nothing was pasted or set. */
  readonly generate?: Generate;
  /**
   * The least that a generated cell costs, also after `costs` and `setCost`. The default is 1. A chunk with a cheaper
   * cell or side throws, as does one with a link that costs less than this for each row and column that it spans.
   * Pastes and edits may cost less. So may a finder's own `costs`, but that slows its searches, as any chunk might
   * hold the cheap terrain.
   */
  readonly leastCost?: number;
  /** Adds terrains, or gives a terrain one cost everywhere, whatever the grids say. */
  readonly costs?: TerrainCosts;
}

const LARGEST_CHUNK = 1024;

/**
 * Square cells on numbered floors, kept in chunks. Each coordinate is a whole number from -1e9 to 1e9. A world may be
 * edited at any time, and its finders see that without being told.
 */
export class World {
  readonly chunkSize: number;
  /** Whether it has a `generate` function. */
  readonly isEndless: boolean;
  /** @internal The cells whose terrain, rules or links each edit has changed. */
  readonly edits = new EditLog<Area>();
  /** @internal */
  readonly store: ChunkStore;
  /** @internal */
  readonly terrains: Terrains;
  /** @internal */
  readonly census = new Census();
  /** @internal Rises with each change to the links. */
  linkRevision = 0;
  /** @internal The revision of the latest edit that may have opened a way for any mover. */
  openedAt = 0;
  /** @internal By terrain, the revision at which a cell last stopped being of it. */
  readonly leftAt = new Map<Ground, number>();
  /** Each link, and whether it came with a pasted grid. */
  private readonly linked = new Map<WorldLink, boolean>();
  private readonly floors = new Map<number, Area>();

  constructor(options: WorldOptions = {}) {
    checkOptions('The world', options, ['chunkSize', 'generate', 'leastCost', 'costs']);
    const { chunkSize = 32, leastCost = 1, generate } = options;
    this.chunkSize = checkInteger('chunkSize', chunkSize, 1, LARGEST_CHUNK);
    this.isEndless = checkFunction('generate', generate) !== undefined;
    checkPositive('leastCost', leastCost);
    this.terrains = new Terrains(options.costs);
    const generator = generate && new ChunkGenerator(generate, leastCost);
    this.store = new ChunkStore(chunkSize, this.terrains.prices, generator);
  }

  /** Rises with every edit. Loading and unloading are not edits. */
  get revision(): number {
    return this.edits.revision;
  }

  /** For each floor, lowest first, the rectangle around all that was pasted or set there. */
  get bounds(): Area[] {
    return [...this.floors.values()].sort((a, b) => a.z - b.z);
  }

  /** The chunks that are loaded, floor by floor and row by row. */
  get chunks(): Area[] {
    const areas = Array.from(this.store.loaded.values(), ({ area }) => area);
    return areas.sort((a, b) => a.z - b.z || a.y - b.y || a.x - b.x);
  }

  /** Those that were added or pasted in. */
  get links(): WorldLink[] {
    return [...this.linked.keys()];
  }

  /** Undefined where there is nothing. It loads the cell's chunk. */
  terrainAt(point: WorldPoint): Terrain | undefined {
    const ground = this.groundAt(checkWorldPoint('point', point));
    return ground?.table.terrainOf(ground.index);
  }

  /** The cost of the cell's terrain; Infinity if it blocks, or there is nothing. It loads the cell's chunk. */
  costAt(point: WorldPoint): number {
    const ground = this.groundAt(checkWorldPoint('point', point));
    return ground === undefined ? Infinity : this.terrains.prices.of(ground);
  }

  /**
   * Copies a grid in, with its top-left cell at a point, whatever its `origin`. Later edits to the grid change nothing
   * here. Its cells keep their own costs, even if another grid prices the same terrain differently.
   *
   * It replaces all that lay there: terrain, one-way cells, side costs, walls along its edge, and the links of earlier
   * grids that end under it. Links from `addLink` stay. A grid that is staggered, of hexes, wraps or has a `cellSize`
   * throws.
   */
  paste(grid: Grid, at: WorldPoint): void {
    const { width, height, terrain } = checkPlainGrid('grid', grid);
    const area: Area = { ...checkWorldPoint('at', at), width, height };
    checkWorldPoint("The grid's last cell", { x: area.x + width - 1, y: area.y + height - 1, z: area.z });
    this.log(widened(area, 1, 1, 1), true);
    const { store, census } = this;
    const legend = this.terrains.pasted.of(terrain);
    forEachPart(area, this.chunkSize, (part, column, row) => {
      const layer = store.edit(column, row, area.z);
      if (this.isEndless) {
        // It may cover one end of a generated link, whose other end lies anywhere in the chunk.
        if (part.width * part.height < layer.cells.length) this.log(layer.area, false);
        layer.pasted ??= new Uint8Array(layer.cells.length);
      }
      census.countLayer(layer, -1);
      layer.stamp(part, grid, legend, area);
      census.countLayer(layer, 1);
      for (const { link } of [...(layer.linkEnds?.values() ?? [])].flat()) {
        const isCovered = isInArea(area, link.from) || isInArea(area, link.to);
        if (isCovered && this.linked.get(link)) this.removeLink(link);
      }
    });
    this.clearWallsAround(area);
    for (const link of linksOf(grid, area)) this.join(link, true);
    this.include(area);
  }

  /**
   * Edits a cell, anywhere, and loads its chunk. The name means what it does in the grid that the cell came from. If
   * that grid lacks it, it means what it does in the other pasted grids, or in the world's `costs`, or in a text map.
   */
  setTerrain(point: WorldPoint, terrain: Terrain): void {
    const { x, y, z } = (point = checkWorldPoint('point', point));
    const before = this.groundAt(point);
    const ground = this.terrains.groundOf(terrain, before);
    if (ground === before) return;
    const area = { x, y, z, width: 1, height: 1 };
    this.log(area, before === undefined);
    if (before !== undefined) this.leftAt.set(before, this.revision);
    const layer = this.layerAt(point);
    const cell = layer.cellAt(x, y);
    this.census.count(layer.groundAt(cell), layer, -1);
    this.census.count(ground, layer, 1);
    layer.set(cell, ground);
    this.include(area);
  }

  /**
   * Gives a terrain one cost everywhere, also in grids that are pasted or generated later; or adds a terrain. A new
   * name that looks like a slip for a known one throws. So does a cost below `leastCost` for generated terrain.
   */
  setCost(terrain: Terrain, cost: number): void {
    this.terrains.checkCost(terrain, cost);
    if (typeof terrain === 'string') this.terrains.checkSpelling([terrain], false);
    this.price(terrain, cost);
  }

  /** Adds a terrain, however like another its name is. */
  addTerrain(terrain: Terrain, cost: number): void {
    this.terrains.checkCost(terrain, cost);
    if (this.terrains.has(terrain)) throw unexpected('terrain', terrain, 'a new terrain');
    this.price(terrain, cost);
  }

  /**
   * Joins any two cells, on any floors. It opens neither, so dig out the foot of a shaft yourself. Keep the returned
   * link to remove it, or to recognise it in a result.
   */
  addLink(from: WorldPoint, to: WorldPoint, options: LinkOptions = {}): WorldLink {
    const link = Object.freeze({
      from: Object.freeze(checkWorldPoint('from', from)),
      to: Object.freeze(checkWorldPoint('to', to)),
      ...readLinkOptions(options),
    });
    this.join(link, false);
    return link;
  }

  /** Takes a link that `addLink` or `links` gave. */
  removeLink(link: WorldLink): void {
    if (!this.linked.has(link)) throw unexpected('link', link, "one of this world's links");
    for (const at of [link.from, link.to]) {
      this.log({ ...at, width: 1, height: 1 }, false);
      const layer = this.layerAt(at);
      const cell = layer.cellAt(at.x, at.y);
      const others = layer.endsAt(cell).filter((end) => end.link !== link);
      layer.setEnds(cell, others);
      this.store.prune(layer);
    }
    this.linked.delete(link);
    this.linkRevision++;
  }

  /**
   * Frees chunks: what `generate` made for them at once, and what a finder worked out about them when it is next used.
   * Pastes, edits and links stay, and a chunk is loaded again when it is needed. Gives the number that it unloaded.
   * @param which A cell of the one chunk to unload, or a test of each loaded chunk. The default is all of them.
   */
  unload(which: WorldPoint | ((chunk: Area) => boolean) = () => true): number {
    const { store } = this;
    store.generator?.checkIdle('unload chunks');
    const at = typeof which === 'function' ? undefined : checkWorldPoint('which', which);
    const chunks = at
      ? [store.loaded.get(store.indexOf(at.x), store.indexOf(at.y), at.z) ?? []].flat()
      : [...store.loaded.values()].filter(({ area }) => (which as (chunk: Area) => boolean)(area));
    for (const chunk of chunks) store.unload(chunk);
    return chunks.length;
  }

  private groundAt({ x, y, z }: WorldPoint): Ground | undefined {
    const { store } = this;
    const chunk = store.chunkAt(store.indexOf(x), store.indexOf(y), z);
    return chunk?.groundAt(chunk.cellAt(x, y));
  }

  private layerAt({ x, y, z }: WorldPoint): Layer {
    const { store } = this;
    return store.edit(store.indexOf(x), store.indexOf(y), z);
  }

  /** Comes before every edit. With no area, any cell may change. */
  private log(area: Area | undefined, mayOpen: boolean): void {
    this.store.generator?.checkIdle('edit the world');
    if (area === undefined) this.edits.addAll();
    else this.edits.add(area);
    if (mayOpen) this.openedAt = this.revision;
  }

  private price(terrain: Terrain, cost: number): void {
    const { generator, loaded } = this.store;
    if (generator !== undefined && cost < generator.leastCost) {
      const prices = this.terrains.prices.with(terrain, cost);
      for (const { generated } of loaded.values()) if (generated) generator.checkCosts(generated, prices);
    }
    this.log(undefined, true);
    this.terrains.setCost(terrain, cost);
    this.store.prices = this.terrains.prices;
  }

  private join(link: WorldLink, isPasted: boolean): void {
    for (const [at, end] of endsOf(link)) {
      this.log({ ...at, width: 1, height: 1 }, true);
      const layer = this.layerAt(at);
      const cell = layer.cellAt(at.x, at.y);
      layer.setEnds(cell, [...layer.endsAt(cell), end]);
    }
    this.linked.set(link, isPasted);
    this.linkRevision++;
  }

  /** Both of its cells hold a wall, so the cells around a paste must give up their halves. */
  private clearWallsAround({ x, y, z, width, height }: Area): void {
    const { store } = this;
    // Each is the strip from which a step east, south, west or north leads in.
    const strips = [
      { x: x - 1, y, z, width: 1, height },
      { x, y: y - 1, z, width, height: 1 },
      { x: x + width, y, z, width: 1, height },
      { x, y: y + height, z, width, height: 1 },
    ];
    strips.forEach((strip, side) => {
      forEachPart(strip, this.chunkSize, (part, column, row) => {
        if (!store.laidAt(column, row, z)?.passages?.walls.size) return;
        const layer = store.edit(column, row, z);
        forEachPart(part, 1, (cell) =>
          layer.passages?.setWall(layer.cellAt(cell.x, cell.y), 2 * side, false),
        );
      });
    });
  }

  private include(area: Area): void {
    const known = this.floors.get(area.z);
    const around = areaAround(known ?? area, area);
    if (around !== known) this.floors.set(area.z, Object.freeze(around));
  }
}
