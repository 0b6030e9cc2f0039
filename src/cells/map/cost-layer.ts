import {
  checkChoice,
  checkNoOptions,
  checkNotNegative,
  checkNumber,
  checkOptions,
  checkPositive,
  unexpected,
} from '../../core/check.js';
import { EditLog } from '../../core/edit-log.js';
import type { Point } from '../../geometry/point.js';
import type { CellMap } from './cell-map.js';
import type { Lattice } from '../geometry/lattice.js';
import { Metric } from '../geometry/metric.js';
import { checkSummable } from './terrain.js';

export interface SpreadOptions {
  /** The cost at full strength. */
  readonly cost: number;
  /** Cells this far away or farther are out of reach: a straight line on square grids, steps on hexes. */
  readonly radius: number;
  /** How strength falls from 1 at a point to 0 at the radius. The default is `'linear'`. */
  readonly falloff?: 'linear' | 'quadratic' | 'none';
}

const FALLOFFS = {
  linear: (nearness: number) => nearness,
  quadratic: (nearness: number) => nearness * nearness,
  none: () => 1,
};

function checkExtra(cost: unknown): number {
  return checkSummable('cost', checkNotNegative('cost', cost, ', or Infinity to block'));
}

/**
 * Extra cost for each cell, added to its terrain's by the finders that list it in `layers`. Finders see its
 * changes without being told. It is never negative, so that no cell can become free.
 */
export class CostLayer {
  /** @internal */
  readonly values: Float64Array;
  /** @internal */
  readonly edits = new EditLog();
  /** @internal The revision at which a cell was last unblocked. */
  openedAt = 0;
  private readonly lattice: Lattice;

  constructor(
    readonly map: CellMap,
    ...extra: []
  ) {
    checkNoOptions('CostLayer', extra);
    if (!map?.lattice) throw unexpected('map', map, 'a Grid or a HexGrid');
    this.lattice = map.lattice;
    this.values = new Float64Array(map.lattice.cellCount);
  }

  /** What this layer adds to the cell. */
  at(point: Point): number {
    return this.values[this.lattice.cellOf(point, 'point')];
  }

  /** Infinity blocks the cell. */
  set(point: Point, cost: number): void {
    this.write(this.lattice.cellOf(point, 'point'), checkExtra(cost));
  }

  /** Raises the cell by a cost of 0 or more. */
  add(point: Point, cost: number): void {
    this.set(point, this.at(point) + checkExtra(cost));
  }

  /** Multiplies every cell's finite cost, as to let it fade. */
  scale(factor: number): void {
    checkNumber('factor', factor, 0);
    this.values.forEach((value, cell) => value < Infinity && this.write(cell, value * factor));
  }

  /** Sets every cell to 0. */
  clear(): void {
    const { values } = this;
    for (let cell = 0; cell < values.length; cell++) if (values[cell] !== 0) this.write(cell, 0);
  }

  /** Adds a cost around each point that falls off with distance, as around enemies. Overlaps add up. */
  avoid(points: readonly Point[], options: SpreadOptions): void {
    this.spread(points, options, (cell, strength) => {
      this.write(cell, this.values[cell] + options.cost * strength);
    });
  }

  /**
   * Adds `cost` everywhere except near the points, where it dips to 0, as around allies. It raises the rest of the
   * map because a layer is never negative.
   */
  prefer(points: readonly Point[], options: SpreadOptions): void {
    const strongest = new Map<number, number>();
    this.spread(points, options, (cell, strength) => {
      strongest.set(cell, Math.max(strength, strongest.get(cell) ?? 0));
    });
    this.values.forEach((value, cell) => {
      const weakness = 1 - (strongest.get(cell) ?? 0);
      if (weakness > 0) this.write(cell, value + options.cost * weakness);
    });
  }

  private spread(
    points: readonly Point[],
    options: SpreadOptions,
    visit: (cell: number, strength: number) => void,
  ): void {
    const { lattice } = this;
    const centres = lattice.cellsOf(points, 'points');
    checkOptions('The spread', options, ['cost', 'radius', 'falloff']);
    const { radius, falloff = 'linear' } = options;
    checkExtra(options.cost);
    checkPositive('radius', radius);
    checkChoice('falloff', falloff, Object.keys(FALLOFFS));
    const metric = new Metric(lattice, 'euclidean');
    const steps = Math.min(Math.ceil(radius / lattice.shortestStep), lattice.cellCount);
    for (const centre of centres) {
      lattice.someAround(centre, steps, (cell) => {
        const nearness = 1 - metric.between(centre, cell) / radius;
        if (nearness > 0) visit(cell, FALLOFFS[falloff](nearness));
      });
    }
  }

  private write(cell: number, cost: number): void {
    if (this.values[cell] === cost) return;
    this.edits.add(cell);
    if (this.values[cell] === Infinity) this.openedAt = this.edits.revision;
    this.values[cell] = cost;
  }
}
