import { CellMap } from '../../cells/map/cell-map.js';
import { CostLayer } from '../../cells/map/cost-layer.js';
import { checkNumber, checkOptions, unexpected } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import type { Graph } from '../../graph/graph.js';
import type { Intent } from './intent.js';

/** Options of {@link FootTraffic}. */
export interface FootTrafficOptions {
  /** What each visit adds to the cost of a place. The default is 1. */
  readonly cost?: number;
}

/** Fewer visits than this fade to none, so that fading costs nothing on ground left long ago. */
const FAINTEST = 1e-3;

/** How often each place of a map has been stepped on, as a cost that makes those who follow go other ways. */
export class FootTraffic<Place = Point> {
  /** What each visit adds to the cost of a place. */
  readonly cost: number;
  /** By cell number, or by a graph's key. */
  private readonly counts = new Map<unknown, number>();
  private readonly cellLayer: CostLayer | undefined;

  constructor(
    readonly map: CellMap | Graph<Place, unknown>,
    options: FootTrafficOptions = {},
  ) {
    if (!(map instanceof CellMap) && typeof map?.hasNode !== 'function') {
      throw unexpected('map', map, 'a Grid, a HexGrid or a Graph');
    }
    checkOptions('The traffic', options, ['cost']);
    const { cost = 1 } = options;
    this.cost = checkNumber('cost', cost, 0);
    this.cellLayer = map instanceof CellMap ? new CostLayer(map) : undefined;
  }

  /**
   * The traffic's costs, for a finder's `layers`. A graph has no layers: add `costAt(to)` in the finder's `cost`
   * rule.
   */
  get layer(): CostLayer {
    if (this.cellLayer !== undefined) return this.cellLayer;
    throw new TypeError("A graph has no cost layers: add traffic.costAt(node) in the finder's cost rule");
  }

  /** Not a whole number once the traffic has faded. */
  visitsAt(place: Place): number {
    return this.counts.get(this.keyOf(place)) ?? 0;
  }

  costAt(place: Place): number {
    return this.cost * this.visitsAt(place);
  }

  /** Counts a step onto a place, or several. */
  visit(place: Place, times = 1): void {
    this.write(this.keyOf(place), this.visitsAt(place) + checkNumber('times', times, 0));
  }

  /** Counts every place that a move enters. Other intents leave no trace. */
  record(intent: Intent<Place, unknown>): void {
    if (intent?.type === 'attack' || intent?.type === 'wait') return;
    if (intent?.type !== 'move') throw unexpected('intent', intent, "what a mover's decide() gave");
    for (const key of intent.path.slice(1).map((place) => this.keyOf(place))) {
      this.write(key, (this.counts.get(key) ?? 0) + 1);
    }
  }

  /** Takes this share, from 0 to 1, off the visits everywhere. Call it once a turn, or never. */
  fade(share: number): void {
    if (typeof share !== 'number' || !(share >= 0 && share <= 1)) {
      throw unexpected('share', share, 'a number from 0 to 1');
    }
    for (const [key, visits] of this.counts) {
      const left = visits * (1 - share);
      this.write(key, left < FAINTEST ? 0 : left);
    }
  }

  clear(): void {
    this.fade(1);
  }

  private keyOf(place: Place): unknown {
    const { map } = this;
    if (map instanceof CellMap) return map.lattice.cellOf(place as Point, 'place');
    if (map.hasNode(place)) return place;
    throw unexpected('place', place, 'a node of the graph');
  }

  private write(key: unknown, visits: number): void {
    if (visits > 0) this.counts.set(key, visits);
    else this.counts.delete(key);
    const layer = this.cellLayer;
    layer?.set(layer.map.lattice.pointOf(key as number), this.cost * visits);
  }
}
