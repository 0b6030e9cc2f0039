import { checkOptions } from '../core/check.js';
import { NO_HEADING } from '../core/network.js';
import { headingIndex, type NetworkFinder } from '../fields/arguments.js';
import type { Point } from '../geometry/point.js';
import { cornerIndexes, headingsAlong } from './corners.js';
import { LineTester, SIGHT_OPTIONS, type SightOptions } from './line-tester.js';

export interface SmoothOptions extends SightOptions {
  /** For turn costs: the `heading` that you passed to `find`, so that smoothing adds no turn at the start. */
  readonly heading?: string;
}

/** A line may seem dearer than the same line taken cell by cell, by rounding. */
const ROUNDING = 1 + 1e-11;

/** A point of the path, with the leg that ends there. */
interface LegEnd {
  /** Its place in the original path. */
  readonly index: number;
  readonly cost: number;
  /** The cost of a unit of length in its cell, as the leg enters it. */
  readonly rate: number;
}

/**
 * Turns a cell-by-cell path into a few waypoints, joined by straight lines at any angle. It takes a shortcut only
 * where the mover has a line of sight, and the line costs no more than the steps that it replaces.
 *
 * - A line costs its length in each cell times that cell's cost. With side costs or `stepCost`, a cell's cost is
 *   what the step into it costs for each unit of length.
 * - `radius` and `blockers` limit the shortcuts. Where there is no room for one, the path's own steps stay, even
 *   if they pass nearer to a wall.
 * - Both ends of a link stay as neighbouring waypoints, as do both ends of a step over the seam of a wrapped map.
 *   Every other leg is a straight line within the map.
 * - With turn costs, the waypoints are chosen from the path's own corners, so no turn is added.
 */
export function smoothPath(
  finder: NetworkFinder<Point>,
  path: readonly Point[],
  options: SmoothOptions = {},
): Point[] {
  checkOptions('The smoothing', options, [...SIGHT_OPTIONS, 'heading']);
  const lines = new LineTester(finder, options, 'smoothPath');
  const { network } = lines;
  const facing = headingIndex(network, options.heading);
  const cells = network.lattice.cellsOf(path, 'path');
  return new PathSmoother(lines, cells, facing).indexes().map((index) => network.placeOf(cells[index]));
}

class PathSmoother {
  private readonly headings: readonly number[];
  private readonly corners: readonly number[];
  /** By index, the next corner after it. */
  private readonly runEnds: number[] = [];

  constructor(
    private readonly lines: LineTester,
    private readonly cells: readonly number[],
    private readonly facing: number,
  ) {
    this.headings = headingsAlong(lines, cells);
    this.corners = cornerIndexes(lines, cells, this.headings);
    for (const corner of this.corners) while (this.runEnds.length < corner) this.runEnds.push(corner);
  }

  indexes(): number[] {
    const pins = this.pins();
    const kept = pins.slice(0, 1);
    for (let i = 1; i < pins.length; i++) {
      if (pins[i] === pins[i - 1] + 1) {
        kept.push(pins[i]);
        continue;
      }
      let waypoints = this.measure(pins[i - 1], pins[i]);
      for (let before = Infinity; waypoints.length < before;) {
        before = waypoints.length;
        waypoints = this.pull(waypoints);
      }
      for (const { index } of waypoints.slice(1)) kept.push(index);
    }
    return kept;
  }

  /** The indexes that must stay. Where turns cost, so do the legs beside a point that the path passes unturned. */
  private pins(): number[] {
    const { corners, headings, cells } = this;
    const { network } = this.lines;
    const isBreak = (index: number): boolean =>
      headings[index] === NO_HEADING || headings[index - 1] === NO_HEADING;
    const holdsHeading = (index: number | undefined): boolean =>
      network.turnCost > 0 &&
      index !== undefined &&
      (isBreak(index) || headings[index] === (index === 0 ? this.facing : headings[index - 1]));
    return corners.filter(
      (index, i) =>
        index === 0 ||
        index === cells.length - 1 ||
        isBreak(index) ||
        [corners[i - 1], index, corners[i + 1]].some(holdsHeading),
    );
  }

  /** The original path between two pins. Where turns cost, only its corners, so that none is added. */
  private measure(first: number, last: number): LegEnd[] {
    const { lines, cells } = this;
    const { network } = lines;
    // A mover's way out of a blocked start is free.
    const rate = network.isOpen(cells[first]) ? network.table.ground.costAt(cells[first]) : 0;
    const waypoints = [{ index: first, cost: 0, rate }];
    for (let at = waypoints[0]; at.index < last; waypoints.push(at)) {
      at = this.leg(at, network.turnCost > 0 ? this.runEnds[at.index] : at.index + 1);
    }
    return waypoints;
  }

  private leg(from: LegEnd, index: number): LegEnd {
    const { lines, cells } = this;
    const cost = lines.costOf(cells[from.index], lines.spanOf(cells[from.index], cells[index]), from.rate);
    return { index, cost, rate: lines.rate };
  }

  /** One pass that joins legs. From each waypoint it gallops ahead and then bisects, to test few long lines. */
  private pull(waypoints: readonly LegEnd[]): LegEnd[] {
    const pulled = [waypoints[0]];
    const last = waypoints.length - 1;
    for (let from = 0, to = 1; from < last; from = to++) {
      const start = pulled[pulled.length - 1];
      while (to < last && waypoints[to + 1].index <= this.runEnds[start.index]) to++;
      let best = this.leg(start, waypoints[to].index);
      const tryFor = (target: number): boolean => {
        const shortcut = this.shortcut(start, waypoints, from, target);
        if (shortcut !== undefined) [best, to] = [shortcut, target];
        return shortcut !== undefined;
      };
      if (from === 0 && to < last) tryFor(last);
      let stride = 1;
      while (to < last && tryFor(Math.min(last, to + stride))) stride *= 2;
      for (stride >>= 1; stride > 0; stride >>= 1) if (to + stride <= last) tryFor(to + stride);
      pulled.push(best);
    }
    return pulled;
  }

  /** The straight leg in place of those between two waypoints, if it is legal and makes nothing dearer. */
  private shortcut(
    start: LegEnd,
    waypoints: readonly LegEnd[],
    from: number,
    to: number,
  ): LegEnd | undefined {
    const { lines, cells } = this;
    const end = waypoints[to];
    const span = lines.spanOf(cells[start.index], cells[end.index]);
    if (!lines.isShortest(span)) return undefined;
    let cost = 0;
    for (let i = from + 1; i <= to; i++) cost += waypoints[i].cost;
    const leg = this.leg(start, end.index);
    // The next leg begins at this one's last rate.
    const isNoDearer = leg.cost <= cost * ROUNDING && leg.rate <= end.rate * ROUNDING;
    return isNoDearer && lines.hasRoom(cells[start.index], span) ? leg : undefined;
  }
}
