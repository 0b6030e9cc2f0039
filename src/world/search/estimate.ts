import type { Metric } from '../../cells/geometry/metric.js';
import { checkNumber } from '../../core/check.js';
import { FARTHEST, type WorldPoint } from '../map/point.js';
import type { Arc, LinkIndex } from '../tables/link-index.js';
import type { RaisedRate } from '../tables/rates.js';
import { Place, placeAround } from './place.js';
import type { WorldQuery } from './query.js';

/** With more places than this on a floor, measuring to each costs more than the estimate saves. */
const MOST_PLACES = 16;

/** How many links one query may look at, past those that arrive on its goals' floors. */
const MOST_LINK_LOOKS = 4000;

const NO_FLOOR = FARTHEST + 1;
const NO_PLACES: readonly Place[] = [];

/**
 * The estimate of one query: the cheapest way over open floors, by the links that there are. Where links are too many to
 * measure, the rest count as seen from above: the way across, and the least that changing floors adds to it.
 */
export class WorldEstimate {
  /** The outcome of `measure`: a float returned from a call that is not inlined would be garbage. */
  value = Infinity;
  /** The place that gave it. */
  aim: Place | undefined = undefined;
  readonly rate: number;
  private readonly metric: Metric;
  private readonly byFloor = new Map<number, Place[]>();
  /** The floor that was last measured on, and its places. */
  private z = NO_FLOOR;
  private places = NO_PLACES;
  /** What any way costs at least that takes a link which is not among the places. */
  private ceiling = Infinity;
  private tolls: Map<number, number> | undefined = undefined;
  private readonly goals: Place | undefined = undefined;
  /** With one cell to go to and no links, these say it all. V8 can inline that into any loop. */
  private readonly plainFloor: number = NO_FLOOR;
  private readonly goalX: number = 0;
  private readonly goalY: number = 0;
  private readonly diagonal: number = Infinity;
  /** By how much a way may cost less than the metric says. */
  private readonly shortfall: number;
  /** Whether `measureAt` gives what the search is to use. */
  private readonly isOwn: boolean;

  /** @param raised The rate of `links`, if some cells cost less. */
  constructor(
    private readonly query: WorldQuery,
    private readonly links: LinkIndex,
    private readonly raised?: RaisedRate,
  ) {
    const { mover, destination } = query;
    const { targets } = destination;
    const { algorithm, estimate } = mover;
    this.metric = links.metric;
    this.rate = algorithm === 'greedy' ? links.rate || 1 : links.rate;
    this.shortfall = mover.shortfall * this.rate;
    this.isOwn = algorithm !== 'dijkstra' && algorithm !== 'bfs' && typeof estimate !== 'function';
    if (targets.length === 0) return;
    // With diagonals, the cells within some steps of a goal make a square. Without, they are as far as they are steps.
    const margin = query.network.sidesNeeded > 2 ? 0 : destination.reach;
    const remainder = (margin - destination.reach) * this.rate;
    this.goals = placeAround(targets, margin, remainder);
    const byFloor = new Map<number, WorldPoint[]>();
    for (const target of targets)
      if (byFloor.get(target.z)?.push(target) === undefined) byFloor.set(target.z, [target]);
    for (const [z, points] of byFloor) {
      const groups = points.length > MOST_PLACES ? [points] : points.map((point) => [point]);
      this.byFloor.set(
        z,
        groups.map((group) => placeAround(group, margin, remainder)),
      );
    }
    if (links.arriving.size > 0) {
      this.addLinks();
      return;
    }
    const isPlain = targets.length === 1 && destination.reach === 0 && this.shortfall === 0 && !raised;
    if (!isPlain || !this.metric.isLinear) return;
    ({ x: this.goalX, y: this.goalY, z: this.plainFloor } = targets[0]);
    this.diagonal = this.metric.saving * this.rate;
    this.aim = this.goals;
  }

  /** Whether no links lead from the start's floor to a goal's. */
  get isCutOff(): boolean {
    const { numbering, start } = this.query;
    this.measureAt(numbering.xOf(start), numbering.yOf(start), numbering.zOf(start));
    return this.goals !== undefined && this.value === Infinity;
  }

  get atStart(): number {
    this.measure(this.query.start);
    return this.value;
  }

  /** An estimate at the rate that bounds this query best, as a few cheap cells need not lower it everywhere. */
  raisedBy(rates: readonly RaisedRate[]): WorldEstimate {
    const { query, links, goals } = this;
    const { mover, numbering, start } = query;
    if (rates.length === 0 || goals === undefined || !mover.usesOwnEstimate) return this;
    const { atStart } = this;
    const length = atStart / this.rate;
    let best: RaisedRate | undefined;
    let most = atStart;
    for (const raised of rates) {
      const { rate, saving, area } = raised;
      const through = goals.lengthThrough(this.metric, numbering.xOf(start), numbering.yOf(start), area);
      const hoped = Math.min(rate * length, rate * Math.max(length, through) - saving * mover.longestStep);
      if (hoped <= most) continue;
      most = hoped;
      best = raised;
    }
    const estimate = best && new WorldEstimate(query, links.at(best.rate), best);
    return estimate && estimate.atStart > atStart ? estimate : this;
  }

  /** The estimate that the mover's options ask for. */
  measure(node: number): void {
    const { numbering, mover } = this.query;
    if (this.goals === undefined || !this.isOwn) return this.ask(node);
    this.measureAt(numbering.xOf(node), numbering.yOf(node), numbering.zOf(node));
    if (mover.weight === 0) this.value = 0;
  }

  /** Our own, which never overshoots. It is Infinity on a floor with no way to a goal's. */
  measureAt(x: number, y: number, z: number): void {
    const across = Math.abs((x - this.goalX) | 0) | 0;
    const down = Math.abs((y - this.goalY) | 0) | 0;
    this.value = (across + down) * this.rate + Math.min(across, down) * this.diagonal;
    if (z !== this.plainFloor) this.measurePlaces(x, y, z);
  }

  private measurePlaces(x: number, y: number, z: number): void {
    if (z !== this.z) this.places = this.byFloor.get((this.z = z)) ?? NO_PLACES;
    const { places, metric, rate } = this;
    let least = Infinity;
    for (let i = 0; i < places.length; i++) {
      const cost = places[i].lengthFrom(metric, x, y) * rate + places[i].remainder;
      if (cost >= least) continue;
      least = cost;
      this.aim = places[i];
    }
    this.value = least;
    if (least > this.ceiling) this.measureFromAbove(x, y, z);
    if (this.raised !== undefined) this.allowFor(this.raised, x, y);
    this.value = this.value > this.shortfall ? this.value - this.shortfall : 0;
  }

  /** A way either enters none of the cheap cells, or goes where they lie and saves at most what all of them would. */
  private allowFor({ saving, area }: RaisedRate, x: number, y: number): void {
    const goals = this.goals as Place;
    const through = goals.lengthThrough(this.metric, x, y, area) * this.links.flatRate + goals.remainder;
    this.value = Math.min(this.value, Math.max(this.value, through) - saving * this.query.mover.longestStep);
  }

  private measureFromAbove(x: number, y: number, z: number): void {
    const { flatRate, rate, saving } = this.links;
    const goals = this.goals as Place;
    const length = goals.lengthFrom(this.metric, x, y);
    const across = Math.max(length * flatRate, length * rate - saving) + goals.remainder;
    const cost = Math.max(this.ceiling, across + (this.tolls?.get(z) ?? Infinity));
    if (cost >= this.value) return;
    this.value = cost;
    this.aim = goals;
  }

  /** Dijkstra's algorithm back from the goals, over the links alone. Only those that beat walking become places. */
  private addLinks(): void {
    const { byFloor, links, metric, rate } = this;
    const goalFloors = [...byFloor.keys()];
    const costVia = (place: Place, { x, y }: WorldPoint): number =>
      Math.max(0, place.lengthFrom(metric, x, y) * rate + place.remainder);
    /** What is left to pay at the start of each link that has been met. It is NaN once the link is settled. */
    const takings = new Map<Arc, number>();
    const offerLinks = (place: Place, z: number): void => {
      for (const arc of links.arriving.get(z) ?? []) {
        const taking = arc.cost + costVia(place, arc.to);
        if (taking < (takings.get(arc) ?? Infinity)) takings.set(arc, taking);
      }
    };
    for (const [z, places] of byFloor) for (const place of places) offerLinks(place, z);
    for (let looks = 0; ; looks += takings.size) {
      let best: Arc | undefined;
      let least = Infinity;
      takings.forEach((taking, arc) => {
        if (!(taking < least)) return;
        least = taking;
        best = arc;
      });
      if (best === undefined) return;
      const { from } = best;
      const places = byFloor.get(from.z) ?? [];
      if (places.length > MOST_PLACES || looks > MOST_LINK_LOOKS) {
        this.ceiling = least;
        this.tolls = links.tollsTo(goalFloors);
        return;
      }
      takings.set(best, NaN);
      if (places.some((place) => costVia(place, from) <= least)) continue;
      const place = new Place(from.x, from.y, from.x, from.y, least);
      byFloor.set(from.z, [...places, place]);
      offerLinks(place, from.z);
    }
  }

  /** The caller's function, or else no estimate at all. */
  private ask(node: number): void {
    const { mover, destination, numbering } = this.query;
    const { estimate, algorithm } = mover;
    this.value = 0;
    if (typeof estimate !== 'function' || algorithm === 'dijkstra' || algorithm === 'bfs') return;
    // The function measures to a target, not to the cells near it, so only they can be asked about safely.
    if (destination.within > 0 || destination.targets.length === 0) return;
    this.value = destination.targets.reduce(
      (least, goal) =>
        Math.min(least, checkNumber('The estimate', estimate(numbering.pointOf(node), goal), 0)),
      Infinity,
    );
  }
}
