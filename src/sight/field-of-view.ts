import { checkNotNegative, checkOptions } from '../core/check.js';
import { cellNetworkOf, anyNetworkOf, type NetworkFinder } from '../fields/arguments.js';
import type { Point } from '../geometry/point.js';
import { Opacity, OPACITY_OPTIONS, type OpacityOptions } from './opacity.js';
import { checkMetric, type RangeMetric } from './ruler.js';
import { withCaster } from './shadowcaster.js';

export interface ViewOptions extends OpacityOptions {
  /** How the radius is counted. The default is `'euclidean'`, which makes the view round; on hexes, `'steps'`. */
  readonly metric?: RangeMetric;
}

const VIEW_OPTIONS = /* @__PURE__ */ ['metric'].concat(OPACITY_OPTIONS);

/**
 * Lists the cells in view from one cell: that cell first, then the floor and the walls that bound the view. If
 * neither of two cells blocks sight, each sees the other or neither does.
 *
 * - Floor is seen if its centre is. A cell that blocks sight is seen if any part of it is, so a room shows all its
 *   walls.
 * - A unit inside a cell that blocks sight, such as smoke, sees out. It may be seen from a few cells that it cannot
 *   see.
 * - Walls between cells block sight. One-way cells and `canStep` do not, and sight never takes a link.
 * - Sight passes between two walls that touch only at a corner, whatever `diagonals` is.
 * - The view is from one cell, whatever the mover's `size`. On a wrapped map it goes the shorter way round.
 * @param radius In cells. It may be Infinity.
 */
export function fieldOfView(
  finder: NetworkFinder<Point>,
  from: Point,
  radius: number,
  options: ViewOptions = {},
): Point[] {
  const network = cellNetworkOf(anyNetworkOf(finder), 'fieldOfView');
  const viewer = network.nodeOf(from, 'from');
  checkNotNegative('radius', radius);
  checkOptions('The view', options, VIEW_OPTIONS);
  const metric = checkMetric(options.metric ?? (network.lattice.directions === 6 ? 'steps' : 'euclidean'));
  const opacity = new Opacity(network, options);
  return withCaster(network, (caster) => {
    caster.cast(opacity, viewer, radius, metric);
    return caster.seen.points();
  });
}

/** Whether {@link fieldOfView} from one cell, with no limit to its radius, would hold another. It is far quicker. */
export function canSee(
  finder: NetworkFinder<Point>,
  from: Point,
  to: Point,
  options: OpacityOptions = {},
): boolean {
  const network = cellNetworkOf(anyNetworkOf(finder), 'canSee');
  const viewer = network.nodeOf(from, 'from');
  const target = network.nodeOf(to, 'to');
  checkOptions('The sight', options, OPACITY_OPTIONS);
  const opacity = new Opacity(network, options);
  return withCaster(network, (caster) => caster.sees(opacity, viewer, target));
}
