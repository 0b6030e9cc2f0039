import { checkOptions } from '../core/check.js';
import { cellNetworkOf, anyNetworkOf, type NetworkFinder } from '../fields/arguments.js';
import {
  GROUND_OPTIONS,
  RangeFinder,
  type GroundOptions,
  type ReachedCell,
  type Unit,
} from '../fields/range-finder.js';
import type { Point } from '../geometry/point.js';
import { Aim, rangeOf, type AttackRange } from './attack-range.js';

/** A unit that may move, and then attack. */
export interface Attacker extends Unit<Point> {
  /** A number of steps, as for `within`, or an `attackRange`. The default is 1. */
  readonly range?: number | AttackRange;
}

/** One unit's way to attack a cell. */
export interface Threat {
  /** Its index among the units. */
  readonly unit: number;
  /** The cheapest cell to attack from, as `reachable` gives it, so that `pathTo` leads there. */
  readonly from: ReachedCell;
}

export interface ThreatenedCell extends Point {
  /** One for each unit that can attack the cell, in the order of the units. */
  readonly threats: readonly Threat[];
}

/**
 * Lists the cells that some units could attack after moving, row by row. Walls in range are listed too.
 *
 * The options hold for all the units. To keep the units off each other's cells, list them among `allies`. Units
 * that move by other rules need a call with their own finder.
 */
export function threatMap(
  finder: NetworkFinder<Point>,
  units: Iterable<Attacker>,
  options: GroundOptions<Point> = {},
): ThreatenedCell[] {
  const network = cellNetworkOf(anyNetworkOf(finder), 'threatMap');
  checkOptions('The threat map', options, GROUND_OPTIONS);
  const byCell = new Map<number, Threat[]>();
  new RangeFinder(finder, options).forEach(units, ['range'], ({ nodes, entries }, unit, { range = 1 }) => {
    const aim = new Aim(network, rangeOf(range, `units[${unit}].range`));
    nodes.forEach((anchor, i) => {
      const threat = { unit, from: entries[i] as ReachedCell };
      for (const cell of aim.targetsFrom(anchor)) {
        const threats = byCell.get(cell);
        if (threats === undefined) byCell.set(cell, [threat]);
        else if (threats[threats.length - 1].unit !== unit) threats.push(threat);
      }
    });
  });
  return Array.from(Int32Array.from(byCell.keys()).sort(), (cell) => {
    const { x, y } = network.placeOf(cell);
    return { x, y, threats: byCell.get(cell) as Threat[] };
  });
}
