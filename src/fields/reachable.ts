import { checkNoOptions, checkNotNegative, checkObject, checkOptions } from '../core/check.js';
import { TOLERANCE } from '../core/frontier.js';
import type { Point } from '../geometry/point.js';
import {
  anyNetworkOf,
  departureOf,
  isList,
  STANCE_OPTIONS,
  type NetworkFinder,
  type Stance,
} from './arguments.js';
import {
  GROUND_OPTIONS,
  RangeFinder,
  type GroundOptions,
  type Reached,
  type ReachedCell,
  type ReachedNode,
  type ReachedWorldCell,
  type Unit,
} from './range-finder.js';

export interface RangeOptions<Place> extends GroundOptions<Place>, Stance {}

/** Says whose an entry is. */
export interface OfUnit {
  /** The index of the unit that gets there most cheaply; of equals, the first. */
  readonly unit: number;
}

type OnCells = NetworkFinder<Point> & { readonly grid: unknown };

type OnFloor = Pick<ReachedWorldCell, 'x' | 'y' | 'z'>;
type OnWorld = NetworkFinder<OnFloor> & { readonly world: unknown };

const RANGE_OPTIONS = /* @__PURE__ */ GROUND_OPTIONS.concat(STANCE_OPTIONS);

/** Every cell that the mover can stop on for at most `budget`, cheapest first. The start is the first. */
export function reachable(
  finder: OnCells,
  from: Point,
  budget: number,
  options?: RangeOptions<Point>,
): ReachedCell[];
/** The same on a world, through its links to any floor. On endless ground it throws past 4 million cells. */
export function reachable(
  finder: OnWorld,
  from: OnFloor,
  budget: number,
  options?: RangeOptions<OnFloor>,
): ReachedWorldCell[];
/** Every node that the mover can stop on for at most `budget`, cheapest first. The start is the first. */
export function reachable<Key>(
  finder: NetworkFinder<Key>,
  from: NoInfer<Key>,
  budget: number,
  options?: RangeOptions<NoInfer<Key>>,
): ReachedNode<Key>[];
/** Every cell that any of the units can stop on with its own points, once each and cheapest first. */
export function reachable(
  finder: OnCells,
  units: Iterable<Unit<Point>>,
  options?: GroundOptions<Point>,
): (ReachedCell & OfUnit)[];
/** The same on a world. */
export function reachable(
  finder: OnWorld,
  units: Iterable<Unit<OnFloor>>,
  options?: GroundOptions<OnFloor>,
): (ReachedWorldCell & OfUnit)[];
/** Every node that any of the units can stop on with its own points, once each and cheapest first. */
export function reachable<Key>(
  finder: NetworkFinder<Key>,
  units: Iterable<Unit<NoInfer<Key>>>,
  options?: GroundOptions<NoInfer<Key>>,
): (ReachedNode<Key> & OfUnit)[];
export function reachable<Place>(
  finder: NetworkFinder<Place>,
  from: Place | Iterable<Unit<Place>>,
  budget?: number | GroundOptions<Place>,
  options: RangeOptions<Place> = {},
): Reached[] {
  if (typeof budget !== 'number' && isList(anyNetworkOf(finder), from))
    return reachableByAny(finder, from, budget);
  checkOptions('The range', options, RANGE_OPTIONS);
  const points = checkNotNegative('budget', budget);
  const ranges = new RangeFinder(finder, options);
  const start = ranges.view.nodeOf(from as Place, 'start');
  const { entries } = ranges.from(departureOf(ranges.view, start, options, ranges.zones), points);
  ranges.release();
  return entries;
}

function reachableByAny<Place>(
  finder: NetworkFinder<Place>,
  units: Iterable<Unit<Place>>,
  options: GroundOptions<Place> = {},
): (Reached & OfUnit)[] {
  checkOptions('The range', options, GROUND_OPTIONS);
  const cheapest = new Map<number, Reached & OfUnit>();
  new RangeFinder(finder, options).forEach(units, [], ({ nodes, entries }, unit) => {
    entries.forEach((entry, i) => {
      const known = cheapest.get(nodes[i]);
      if (!known || entry.cost < known.cost * TOLERANCE)
        cheapest.set(nodes[i], Object.assign(entry, { unit }));
    });
  });
  return [...cheapest.values()].sort((a, b) => a.cost - b.cost);
}

/** The path from the start to an entry that {@link reachable} gave, with both ends. */
export function pathTo(entry: ReachedWorldCell): OnFloor[];
export function pathTo(entry: ReachedCell): Point[];
export function pathTo<Key>(entry: ReachedNode<Key>): Key[];
export function pathTo(entry: Reached, ...extra: []): unknown[] {
  checkNoOptions('pathTo', extra);
  checkObject('entry', entry, 'an entry from reachable()');
  if (!('previous' in entry))
    throw new TypeError('entry has no previous, but expected an entry from reachable()');
  const path: unknown[] = [];
  for (let at: Reached | undefined = entry; at !== undefined; at = at.previous) {
    path.push('key' in at ? at.key : { x: at.x, y: at.y, ...('z' in at && { z: at.z }) });
  }
  return path.reverse();
}
