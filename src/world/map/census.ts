import type { Layer } from './layer.js';
import type { Ground } from './legend.js';
import { areaAround, type Area } from './point.js';

/** How many cells have one terrain, or one cost of a side, and where they lie. */
export class Tally {
  total = 0;
  private readonly byChunk = new Map<Area, number>();
  private around: Area | undefined = undefined;

  /** Seen from above, the rectangle round their chunks. */
  get area(): Area {
    return (this.around ??= [...this.byChunk.keys()].reduce(areaAround));
  }

  count(chunk: Area, change: number): void {
    const before = this.byChunk.get(chunk) ?? 0;
    this.total += change;
    if (before + change > 0) this.byChunk.set(chunk, before + change);
    else {
      this.byChunk.delete(chunk);
      this.around = undefined;
    }
    if (before === 0) this.around &&= areaAround(this.around, chunk);
  }
}

/** Counts the terrains and side costs that were pasted and edited in, so that the cheapest are known without a look. */
export class Census {
  /** Rises when something is counted for the first time, or no longer. */
  revision = 0;
  /** By terrain, or by the cost of a side. */
  readonly tallies = new Map<Ground | number, Tally>();

  count(what: Ground | number | undefined, { area }: Layer, change: number): void {
    if (what === undefined || change === 0) return;
    let tally = this.tallies.get(what);
    if (tally === undefined) this.tallies.set(what, (tally = new Tally()));
    tally.count(area, change);
    if (tally.total === 0) this.tallies.delete(what);
    if (tally.total === 0 || tally.total === change) this.revision++;
  }

  /** Counts a whole layer in (1) or out (-1). */
  countLayer(layer: Layer, sign: 1 | -1): void {
    const { palette, counts, passages } = layer;
    palette.forEach((ground, entry) => this.count(ground, layer, sign * counts[entry]));
    for (const costs of passages?.sideCosts.values() ?? [])
      costs.forEach((cost) => this.count(cost, layer, sign));
  }
}
