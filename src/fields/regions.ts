import { checkInteger, checkNoOptions, unexpected } from '../core/check.js';
import type { Network } from '../core/network.js';
import { networkOf, type NetworkFinder } from './arguments.js';
import { PartitionRepair } from './partition-repair.js';
import { Partition, UNLABELLED } from './partition.js';
import { StepChanges } from './step-changes.js';

/** Each repair may use up labels. They are handed out afresh once there are this many more than nodes. */
const SPARE_LABELS = 1024;

/** A partition, and what it takes to repair it. */
interface Labelling<Place> {
  readonly partition: Partition;
  readonly changes: StepChanges<Place>;
  readonly revision: number;
  readonly isTwoWay: boolean;
  /** The labels in use when it was last ranked, the largest region first. */
  order: number[];
  /** By label, its place in that order; as long as there were labels then. */
  ranks: Int32Array;
  /** In that order; undefined until it has been ranked since the latest edit. */
  sizes: readonly number[] | undefined;
}

/**
 * The parts of a map within which a mover can get from anywhere to anywhere and back. They are numbered from 0,
 * the largest first, so an edit may change their numbers. Make one with {@link regions}.
 */
export class Regions<Place> {
  private labelling: Labelling<Place> | undefined = undefined;

  /** @internal */
  constructor(private readonly network: Network<Place>) {}

  get count(): number {
    return this.sizes.length;
  }

  /** How many places each region has. */
  get sizes(): readonly number[] {
    return this.ranked().sizes as readonly number[];
  }

  /** The number of a place's region; undefined if it is blocked. */
  regionAt(place: Place): number | undefined {
    const { partition, ranks } = this.ranked();
    const label = partition.labelOf(this.network.nodeOf(place, 'place'));
    return label === UNLABELLED ? undefined : ranks[label];
  }

  /** Whether there is a way from each of two open places to the other. */
  connects(a: Place, b: Place): boolean {
    const { partition } = this.current();
    const label = partition.labelOf(this.network.nodeOf(a, 'a'));
    return label === partition.labelOf(this.network.nodeOf(b, 'b')) && label !== UNLABELLED;
  }

  placesIn(region: number): Place[] {
    const { partition, order } = this.ranked();
    if (order.length === 0)
      throw unexpected('region', region, 'none, as every place is blocked for this mover');
    const label = order[checkInteger('region', region, 0, order.length - 1)];
    const places: Place[] = [];
    for (let node = partition.firstOf(label); places.length < partition.sizes[label]; node++) {
      if (partition.labelOf(node) === label) places.push(this.network.placeOf(node));
    }
    return places;
  }

  private current(): Labelling<Place> {
    const { network, labelling: old } = this;
    const revision = network.refresh();
    if (old?.revision === revision) return old;
    const { isTwoWay } = network;
    // A rule of the caller's may throw, and nothing half done must be left.
    this.labelling = undefined;
    if (old !== undefined && this.repair(old, isTwoWay && old.isTwoWay)) {
      return (this.labelling = { ...old, revision, isTwoWay, sizes: undefined });
    }
    const [partition, changes] = [new Partition(network), new StepChanges(network)];
    const ranks = new Int32Array(0);
    return (this.labelling = { partition, changes, revision, isTwoWay, order: [], ranks, sizes: undefined });
  }

  private repair({ partition, changes }: Labelling<Place>, isTwoWay: boolean): boolean {
    const { network } = this;
    if (partition.sizes.length > network.nodeCount + SPARE_LABELS) return false;
    const groups = changes.take((node) => partition.labelOf(node) !== UNLABELLED);
    return groups !== undefined && new PartitionRepair(network, partition).run(groups, isTwoWay);
  }

  /** The last order is nearly right, which makes sorting it quick. Of equal regions, the one that begins sooner leads. */
  private ranked(): Labelling<Place> {
    const labelling = this.current();
    if (labelling.sizes !== undefined) return labelling;
    const { partition } = labelling;
    const { sizes } = partition;
    for (let label = labelling.ranks.length; label < sizes.length; label++) labelling.order.push(label);
    const order = (labelling.order = labelling.order.filter((label) => sizes[label] > 0));
    order.sort((a, b) => sizes[b] - sizes[a] || partition.firstOf(a) - partition.firstOf(b));
    const ranks = (labelling.ranks = new Int32Array(sizes.length));
    order.forEach((label, rank) => (ranks[label] = rank));
    labelling.sizes = Object.freeze(order.map((label) => sizes[label]));
    return labelling;
  }
}

/**
 * Finds which places connect, for this finder's mover. Keep the answer, because it follows edits to the map.
 *
 * After an edit it looks only around the cells that changed. If a wall cuts a region in two, the work depends on
 * the size of the smaller part. It labels the whole map afresh after a large edit. It also does so when regions
 * join or part on a map with one-way steps, `canStep` or `stepCost`.
 */
export function regions<Place>(finder: NetworkFinder<Place>, ...extra: []): Regions<Place> {
  checkNoOptions('regions', extra, 'rules and costs belong to the finder');
  return new Regions(networkOf(finder));
}
