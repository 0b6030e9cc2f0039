import { show } from '../../core/check.js';
import { TOLERANCE } from '../../core/frontier.js';
import type { Grid } from '../../grid/grid.js';
import { checkPlainGrid } from './check-grid.js';
import { Layer } from './layer.js';
import { Legends, type Prices } from './legend.js';
import { endsOf, linksOf } from './links.js';
import { showPoint, withinLimits, WorldCell, type Area, type WorldPoint } from './point.js';

/**
 * Makes the chunk whose top-left cell is given, as a grid of `chunkSize` by `chunkSize` cells; or gives undefined
 * where there is nothing. It may be asked again after an unload, and must then give the same. It may not use the world.
 */
export type Generate = (corner: WorldPoint) => Grid | undefined;

/** Chunks mostly share a few legends, but each may have its own. */
const MOST_LEGENDS = 64;

/** Calls the user's function, and holds what it gives to the world's promises. */
export class ChunkGenerator {
  /** How many cells it has made. */
  work = 0;
  private isBusy = false;
  private readonly legends = new Legends(MOST_LEGENDS);

  constructor(
    private readonly generate: Generate,
    readonly leastCost: number,
  ) {}

  /** @param deed What `generate` would be doing to the world. */
  checkIdle(deed: string): void {
    if (this.isBusy) throw new Error(`generate may not ${deed}. Do that before or after a search.`);
  }

  make(area: Area, prices: Prices): Layer | undefined {
    const chunk = `the chunk at ${showPoint(area)}`;
    const given = this.call(area, chunk);
    this.work += area.width * area.height;
    if (given === undefined || given === null) return undefined;
    const name = `What generate gave for ${chunk}`;
    const grid = checkPlainGrid(name, given);
    if (grid.width !== area.width || grid.height !== area.height) {
      throw new RangeError(`${name} is ${grid.width} by ${grid.height}, but chunkSize is ${area.width}`);
    }
    const layer = new Layer(area);
    layer.stamp(withinLimits(area), grid, this.legends.of(grid.terrain), area);
    this.checkCosts(layer, prices);
    const { leastSideCost } = grid.passages;
    if (leastSideCost < this.leastCost) throw this.tooCheap(area, 'a side', leastSideCost);
    for (const link of linksOf(grid, area)) {
      const cells = Math.abs(link.from.x - link.to.x) + Math.abs(link.from.y - link.to.y);
      if (link.cost < cells * this.leastCost * TOLERANCE) {
        throw new RangeError(
          `${name} has a link over ${cells} cells that costs ${link.cost}, but the world's leastCost is ${this.leastCost} a cell. Add a shortcut with world.addLink`,
        );
      }
      for (const [{ x, y }, end] of endsOf(link))
        layer.setEnds(layer.cellAt(x, y), [...layer.endsAt(layer.cellAt(x, y)), end]);
    }
    return layer;
  }

  /** Throws if a generated layer has a terrain that costs less than was promised, at these prices. */
  checkCosts({ area, palette }: Layer, prices: Prices): void {
    for (const ground of palette) {
      if (ground !== undefined && prices.of(ground) < this.leastCost)
        throw this.tooCheap(area, `a terrain ${show(ground.table.names[ground.index])}`, prices.of(ground));
    }
  }

  private tooCheap(area: Area, what: string, cost: number): Error {
    return new RangeError(
      `What generate gave for the chunk at ${showPoint(area)} has ${what} that costs ${cost}, but the world's leastCost is ${this.leastCost}. Give new World a lower leastCost`,
    );
  }

  private call(area: Area, chunk: string): unknown {
    const { generate } = this;
    this.isBusy = true;
    try {
      return generate(new WorldCell(area.x, area.y, area.z));
    } catch (cause) {
      const message = cause instanceof Error ? cause.message : show(cause);
      throw new Error(`generate failed for ${chunk}: ${message}`, { cause });
    } finally {
      this.isBusy = false;
    }
  }
}
