import type { Layer } from './layer.js';
import type { Ground, Prices } from './legend.js';

/** Counts the terrains and side costs that were pasted and edited in, so that the cheapest is known without a look. */
export class Census {
  /** Rises when something is counted for the first time, or no longer. */
  revision = 0;
  private readonly counts = new Map<Ground | number, number>();

  /** @param what A terrain, or the cost of a side. */
  count(what: Ground | number | undefined, change: number): void {
    if (what === undefined || change === 0) return;
    const before = this.counts.get(what) ?? 0;
    if (before + change > 0) this.counts.set(what, before + change);
    else this.counts.delete(what);
    if (before === 0 || before + change === 0) this.revision++;
  }

  /** Counts a whole layer in (1) or out (-1). */
  countLayer({ palette, counts, passages }: Layer, sign: 1 | -1): void {
    palette.forEach((ground, entry) => this.count(ground, sign * counts[entry]));
    for (const costs of passages?.sideCosts.values() ?? []) costs.forEach((cost) => this.count(cost, sign));
  }

  least(prices: Prices): number {
    let least = Infinity;
    for (const what of this.counts.keys())
      least = Math.min(least, typeof what === 'number' ? what : prices.of(what));
    return least;
  }
}
