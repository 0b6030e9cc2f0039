import { checkInteger, unexpected } from '../core/check.js';
import { TOLERANCE } from '../core/frontier.js';
import { Colony, type ColonyOptions, type Trail } from './colony.js';
import { CostMatrix } from './cost-matrix.js';
import { LocalSearch } from './local-search.js';
import { TourPheromones } from './tour-pheromones.js';

/** The way from one place to another. It only counts if its status, if it has one, is `'found'`. */
export interface Leg {
  readonly cost: number;
  readonly status?: string;
}

/** Any finder, or anything else that can price the way between two places. */
export interface LegFinder<Place, Result extends Leg = Leg> {
  find(from: Place, to: NoInfer<Place>): Result;
  /** Gives the map's revision. With it, a tour notices edits without being told. */
  readonly network?: { refresh(): number };
  /** The same, for a navigation mesh. */
  readonly mesh?: { readonly revision: number };
}

/** The best closed tour so far, or why there can be none. */
export type Tour<Place> = {
  /** Each place once, from the first that was given; empty if there is no tour. */
  readonly places: Place[];
  /** The same, as indices into the places that were given. */
  readonly order: number[];
  /** With the way back from the last place to the first; Infinity if there is no tour. */
  readonly cost: number;
} & (
  | { readonly status: 'found' }
  | { readonly status: 'unreachable'; readonly reason: 'no-route'; readonly from: Place; readonly to: Place }
);

/** Measuring takes a search for each ordered pair, which is a million at this size. */
const MOST_PLACES = 1000;
/** After this many rounds without a better tour, the trails are levelled. */
const PATIENCE = 50;

/**
 * An ant colony that orders places into a short closed tour, such as a guard's patrol. Tours are not proven
 * shortest.
 *
 * It is a MAX-MIN ant system (Stützle and Hoos, 2000). Each round's best ant lays pheromone, and no trail fades to
 * nothing. A tour that breaks the record is first shortened by 2-opt and Or-opt moves. After 50 rounds with no
 * record, the trails are levelled and the ants explore afresh, but `best` is kept.
 */
export class AntTour<Place, Result extends Leg = Leg> {
  /** How many rounds have run. */
  rounds = 0;
  private readonly places: readonly Place[];
  private readonly colony: Colony;
  private revision: number | undefined;
  private matrix: CostMatrix;
  private pheromones: TourPheromones;
  private bestOrder: Int32Array;
  /** The record: the cheapest walk since the trails were levelled, before local search, and how many rounds ago it was found. */
  private recentCost = Infinity;
  private idleRounds = 0;

  /**
   * Asks `finder` for the cost from each place to each other. That is n × (n − 1) searches, because the two
   * directions may differ in cost.
   */
  constructor(
    private readonly finder: LegFinder<Place, Result>,
    places: readonly Place[],
    options: ColonyOptions = {},
  ) {
    if (typeof finder?.find !== 'function' || Array.isArray(finder)) {
      throw unexpected('finder', finder, 'a finder, or an object with find(from, to)');
    }
    if (!Array.isArray(places) || places.length === 0 || places.length > MOST_PLACES) {
      throw unexpected('places', places, `an array of 1 to ${MOST_PLACES} places`);
    }
    this.places = [...places];
    this.colony = new Colony(options);
    this.matrix = this.measure();
    this.pheromones = new TourPheromones(this.colony, this.matrix);
    this.bestOrder = Int32Array.from(places.keys());
  }

  /** The best tour so far. Before the first round, that is the places in the order given. */
  get best(): Tour<Place> {
    this.refresh();
    const { places, matrix } = this;
    if (matrix.gap) {
      const [from, to] = matrix.gap.map((index) => places[index]);
      return { status: 'unreachable', reason: 'no-route', from, to, places: [], order: [], cost: Infinity };
    }
    const order = Array.from(this.bestOrder);
    const cost = matrix.around(this.bestOrder);
    return { status: 'found', places: order.map((index) => places[index]), order, cost };
  }

  /** Runs one round, and gives the best tour so far. */
  step(): Tour<Place> {
    return this.run(1);
  }

  /** Runs more rounds, by default 200, and gives the best tour so far. */
  run(rounds = 200): Tour<Place> {
    checkInteger('rounds', rounds, 0);
    this.refresh();
    for (let left = rounds; left > 0 && !this.matrix.gap; left--) this.sendAnts();
    this.rounds += rounds;
    return this.best;
  }

  /** The finder's result for each leg of the best tour, the way home included. */
  legs(): Result[] {
    const { places } = this.best;
    return places.map((from, index) => this.finder.find(from, places[(index + 1) % places.length]));
  }

  /** The trails above the least level, for drawing. If all costs are the same both ways, a pair is listed once. */
  trails(): Trail<Place>[] {
    this.refresh();
    const { levels, floor } = this.pheromones;
    const { count, isSymmetric, gap } = this.matrix;
    const trails: Trail<Place>[] = [];
    for (let from = 0; from < count && !gap; from++) {
      for (let to = isSymmetric ? from : 0; to < count; to++) {
        const level = levels[from * count + to];
        if (from !== to && level > floor)
          trails.push({ from: this.places[from], to: this.places[to], level });
      }
    }
    return trails;
  }

  /**
   * Asks for every cost again, and keeps the best order. Edits to a grid, a graph or a mesh need no such call. Call
   * it when costs change in another way, as inside a `find` or a rule of your own.
   */
  remeasure(): void {
    const matrix = this.measure();
    const { costs } = this.matrix;
    const isSame = !matrix.gap && !this.matrix.gap && matrix.costs.every((cost, i) => cost === costs[i]);
    if (isSame) return;
    this.matrix = matrix;
    this.pheromones = new TourPheromones(this.colony, matrix);
    this.recentCost = Infinity;
  }

  private refresh(): void {
    if (this.mapRevision() !== this.revision) this.remeasure();
  }

  private mapRevision(): number | undefined {
    return this.finder.network?.refresh() ?? this.finder.mesh?.revision;
  }

  private measure(): CostMatrix {
    const { finder, places } = this;
    const matrix = new CostMatrix(places.length, (from, to) => {
      const leg = finder.find(places[from], places[to]);
      return (leg?.status ?? 'found') === 'found' ? leg?.cost : Infinity;
    });
    this.revision = this.mapRevision();
    return matrix;
  }

  private sendAnts(): void {
    const { matrix, pheromones } = this;
    let order = pheromones.walk();
    for (let ant = 1; ant < this.colony.ants; ant++) {
      const other = pheromones.walk();
      if (matrix.around(other) < matrix.around(order)) order = other;
    }
    const cost = matrix.around(order);
    this.idleRounds++;
    if (cost < this.recentCost * TOLERANCE) {
      this.recentCost = cost;
      this.idleRounds = 0;
      new LocalSearch(matrix).improve(order);
      if (matrix.around(order) < matrix.around(this.bestOrder) * TOLERANCE) this.bestOrder = order;
    }
    if (this.idleRounds >= PATIENCE) {
      pheromones.reset();
      this.recentCost = Infinity;
    }
    pheromones.reinforce(order);
  }
}
