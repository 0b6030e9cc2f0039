import type { Within } from '../cells/search/goal.js';
import type { CellNetwork } from '../cells/tables/cell-network.js';
import {
  checkFlag,
  checkInteger,
  checkNoOptions,
  checkNotNegative,
  checkNumber,
  checkOptions,
  isRecord,
  unexpected,
} from '../core/check.js';
import { cellNetworkOf, listOf, anyNetworkOf, type NetworkFinder } from '../fields/arguments.js';
import type { Point } from '../geometry/point.js';
import { checkOpaque, Opacity, OPACITY_OPTIONS, WALL, type OpacityOptions } from './opacity.js';
import { checkMetric, Ruler, type RangeMetric } from './ruler.js';
import { withCaster } from './shadowcaster.js';

export interface AttackRangeOptions {
  /** The least range in cells, itself included. The default is 0. */
  readonly min?: number;
  /** The greatest range in cells, itself included. The default is Infinity. */
  readonly max?: number;
  /** How both are counted. The default is `'steps'`. */
  readonly metric?: RangeMetric;
  /** Whether the target must be in the attacker's `fieldOfView`: true, or that function's `opaque` and `blockers`. */
  readonly sight?: boolean | OpacityOptions;
}

/** Which cells an attacker can hit from where. It belongs to no map. Make one with {@link attackRange}. */
export class AttackRange implements Within {
  readonly min: number;
  readonly max: number;
  readonly metric: RangeMetric;
  /** Undefined if the target need not be in sight. */
  readonly sight: OpacityOptions | undefined;

  /** @internal */
  constructor(options: AttackRangeOptions) {
    checkOptions('The range', options, ['min', 'max', 'metric', 'sight']);
    const { min = 0, max = Infinity, metric = 'steps', sight } = options;
    this.min = checkNumber('min', min, 0);
    this.max = checkNotNegative('max', max);
    if (max < min) throw unexpected('max', max, `at least min, which is ${min}`);
    this.metric = checkMetric(metric);
    this.sight = typeof sight === 'object' ? copySight(sight) : checkFlag('sight', sight) ? {} : undefined;
  }

  anchorsAround(network: CellNetwork, targets: readonly number[]): number[][] {
    const { reader } = network.table;
    const aim = new Aim(network, this);
    return targets.map((target) =>
      reader
        .anchorsOver(aim.cellsHitting(target))
        .filter((anchor) => aim.isFarEnough(network.footprint(anchor), target)),
    );
  }
}

/** A range on one map, as it is now. A large attacker aims from any of its cells, and all must be far enough away. */
export class Aim {
  private readonly ruler: Ruler;
  private readonly opacity: Opacity | undefined;

  constructor(
    private readonly network: CellNetwork,
    private readonly range: AttackRange,
  ) {
    this.ruler = new Ruler(network, range.metric);
    this.opacity = range.sight && new Opacity(network, range.sight);
  }

  /** The cells that an attacker can hit from an anchor, each once. */
  targetsFrom(anchor: number): number[] {
    const body = this.network.footprint(anchor);
    const cells =
      body.length === 1
        ? this.around(anchor, true)
        : [...new Set(body.flatMap((cell) => this.around(cell, true)))];
    return this.range.min > 0 ? cells.filter((target) => this.isFarEnough(body, target)) : cells;
  }

  /** The cells that have a target in sight and not too far away. */
  cellsHitting(target: number): number[] {
    const { opacity } = this;
    if (opacity?.kindOf(target) !== WALL) return this.around(target, false);
    // A wall is seen if any part of it is, which looking out from its centre cannot tell.
    return withCaster(this.network, (caster) =>
      this.near(target).filter((cell) => caster.sees(opacity, cell, target)),
    );
  }

  isFarEnough(body: readonly number[], target: number): boolean {
    for (let i = 0; i < body.length; i++)
      if (this.ruler.between(body[i], target) < this.range.min) return false;
    return true;
  }

  private around(centre: number, seesWallsInPart: boolean): number[] {
    const { opacity, range } = this;
    if (opacity === undefined) return this.near(centre);
    return withCaster(this.network, (caster) => {
      caster.cast(opacity, centre, range.max, range.metric, seesWallsInPart);
      return caster.seen.cells();
    });
  }

  private near(centre: number): number[] {
    const { lattice } = this.network;
    const { max } = this.range;
    const cells: number[] = [];
    // In a straight line, hexes are nearer than their steps by up to a factor of 2 / √3.
    const steps = Math.min(
      Math.floor(max * (lattice.directions === 6 ? 1.16 : 1)),
      lattice.width + lattice.height,
    );
    lattice.someAround(centre, steps, (cell) => this.ruler.between(centre, cell) <= max && !cells.push(cell));
    return cells;
  }
}

/** The blockers may be a generator, and the range may be used many times. They stay the caller's own objects. */
function copySight(sight: OpacityOptions): OpacityOptions {
  checkOptions('sight', sight, OPACITY_OPTIONS);
  const { opaque, blockers } = sight;
  checkOpaque(opaque);
  return { opaque, blockers: blockers === undefined ? blockers : listOf(blockers, 'sight.blockers') };
}

/** A range that is given as a number of steps, or already is one. */
export function rangeOf(range: number | AttackRange, name: string): AttackRange {
  if (range instanceof AttackRange) return range;
  if (isRecord(range)) throw unexpected(name, range, 'a number of steps, or what attackRange() gives');
  return new AttackRange({ max: checkInteger(name, range, 0) });
}

/**
 * Describes a weapon's reach, for the `within` of a query, for `cellsInRange` and for `threatMap`.
 *
 * A large unit shoots from any of its cells, and all of them must be at least `min` away. If no cell to shoot from
 * is open, `find` gives the reason `'goal-blocked'`.
 */
export function attackRange(options: AttackRangeOptions): AttackRange {
  return new AttackRange(options);
}

/**
 * The cells that the finder's mover can hit from where it stands, walls included.
 * @param range A number of steps, as for `within`, or an {@link attackRange}.
 */
export function cellsInRange(
  finder: NetworkFinder<Point>,
  from: Point,
  range: number | AttackRange,
  ...extra: []
): Point[] {
  checkNoOptions('cellsInRange', extra, 'they belong to attackRange()');
  const network = cellNetworkOf(anyNetworkOf(finder), 'cellsInRange');
  const anchor = network.nodeOf(from, 'from');
  return new Aim(network, rangeOf(range, 'range')).targetsFrom(anchor).map((cell) => network.placeOf(cell));
}
