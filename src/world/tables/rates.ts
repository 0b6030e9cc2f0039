import { KNOWN_LEVELS, savingBelow } from '../../cells/tables/cost-levels.js';
import type { Census, Tally } from '../map/census.js';
import type { Prices } from '../map/legend.js';
import { areaAround, type Area } from '../map/point.js';

/** A rate that an estimate may use though some cells cost less, as a path can enter each of them only once. */
export interface RaisedRate {
  readonly rate: number;
  /** What steps of length 1 into all the cheaper cells would save. */
  readonly saving: number;
  /** Seen from above, it holds those cells. */
  readonly area: Area;
}

/** The lowest costs that one mover meets in a world, for as long as the census has the same revision. */
export class Rates {
  /** No step costs less for its length. */
  readonly least: number;
  /** Rising. */
  private readonly costs: number[];
  /** The cells that have each cost but the last. */
  private readonly tallies: Tally[][];
  private known: { revision: number; rates: RaisedRate[] } | undefined = undefined;

  /** @param uncounted The least that any cell costs which the census does not know of. */
  constructor(census: Pick<Census, 'tallies'>, prices: Prices, uncounted: number) {
    const byCost = new Map<number, Tally[]>(uncounted < Infinity ? [[uncounted, []]] : []);
    for (const [what, tally] of census.tallies) {
      const cost = typeof what === 'number' ? what : prices.of(what);
      if (cost < uncounted && byCost.get(cost)?.push(tally) === undefined) byCost.set(cost, [tally]);
    }
    this.costs = [...byCost.keys()].sort((a, b) => a - b).slice(0, KNOWN_LEVELS);
    this.tallies = this.costs.slice(0, -1).map((cost) => byCost.get(cost) as Tally[]);
    this.least = this.costs[0] ?? 0;
  }

  /** One for each cost but the least. Later edits leave what it gives alone. */
  raisedAt(revision: number): readonly RaisedRate[] {
    if (this.known?.revision === revision) return this.known.rates;
    const { costs, tallies } = this;
    const counts = tallies.map((level) => level.reduce((sum, { total }) => sum + total, 0));
    let area: Area | undefined;
    const rates = tallies.map((level, i) => {
      for (const tally of level) area = areaAround(area ?? tally.area, tally.area);
      return { rate: costs[i + 1], saving: savingBelow(costs, counts, i + 1), area: area as Area };
    });
    this.known = { revision, rates };
    return rates;
  }
}
