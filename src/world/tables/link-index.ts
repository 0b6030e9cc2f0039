import type { Metric } from '../../cells/geometry/metric.js';
import type { WorldLink } from '../map/links.js';
import type { WorldPoint } from '../map/point.js';

/** A link in one of the directions in which it can be taken. */
export interface Arc {
  readonly from: WorldPoint;
  readonly to: WorldPoint;
  readonly cost: number;
}

/** The length of the way over open ground across a gap, each side of which is 0 or more. */
export function lengthOf(metric: Metric, across: number, down: number): number {
  if (metric.isLinear)
    return across * metric.across + down * metric.down + Math.min(across, down) * metric.saving;
  metric.measureGap(across, down);
  return Math.max(0, metric.distance);
}

/** The links that an estimate must know of: those that change floors, or beat walking. */
export class LinkIndex {
  /** By floor. */
  readonly arriving = new Map<number, Arc[]>();
  /** Seen from above, no link or step costs less than its length times this. */
  readonly flatRate: number;
  /** Seen from above, what all links together could save on walking. */
  readonly saving: number = 0;
  /** By floor and then by the floor before it, the least that a link between them costs on top of walking. */
  private readonly tolls = new Map<number, Map<number, number>>();
  private readonly raised = new Map<number, LinkIndex>();

  /** @param rate No step costs less than its length times this. */
  constructor(
    private readonly links: readonly WorldLink[],
    readonly metric: Metric,
    readonly rate: number,
  ) {
    this.flatRate = rate;
    for (const link of links) {
      const { from, to, cost } = link;
      const length = lengthOf(metric, Math.abs(from.x - to.x), Math.abs(from.y - to.y));
      const surplus = cost - rate * length;
      if (surplus < 0) {
        this.flatRate = Math.min(this.flatRate, cost / length);
        this.saving -= surplus;
      } else if (from.z === to.z) continue;
      this.add({ from, to, cost }, surplus);
      if (!link.oneWay) this.add({ from: to, to: from, cost }, surplus);
    }
  }

  /** The same links, held against walking at a higher rate. */
  at(rate: number): LinkIndex {
    let index = this.raised.get(rate);
    if (index === undefined) this.raised.set(rate, (index = new LinkIndex(this.links, this.metric, rate)));
    return index;
  }

  /** By floor, the least that links cost on top of walking on the way to any of these. Floors with no way are left out. */
  tollsTo(floors: Iterable<number>): Map<number, number> {
    const least = new Map(Array.from(floors, (z) => [z, 0]));
    const waiting = new Set(least.keys());
    for (const z of waiting) {
      waiting.delete(z);
      for (const [before, toll] of this.tolls.get(z) ?? []) {
        const total = (least.get(z) as number) + toll;
        if (total >= (least.get(before) ?? Infinity)) continue;
        least.set(before, total);
        waiting.add(before);
      }
    }
    return least;
  }

  /** The floors that links lead to from this one, and itself. */
  floorsFrom(first: number): number[] {
    const onward = new Map<number, number[]>();
    for (const [z, befores] of this.tolls)
      for (const before of befores.keys()) onward.set(before, [...(onward.get(before) ?? []), z]);
    const floors = new Set([first]);
    for (const z of floors) for (const next of onward.get(z) ?? []) floors.add(next);
    return [...floors];
  }

  private add(arc: Arc, surplus: number): void {
    const { from, to } = arc;
    if (this.arriving.get(to.z)?.push(arc) === undefined) this.arriving.set(to.z, [arc]);
    const tolls = this.tolls.get(to.z) ?? new Map<number, number>();
    this.tolls.set(to.z, tolls.set(from.z, Math.min(Math.max(0, surplus), tolls.get(from.z) ?? Infinity)));
  }
}
