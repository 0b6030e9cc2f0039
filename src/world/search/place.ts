import type { Metric } from '../../cells/geometry/metric.js';
import type { Area, WorldPoint } from '../map/point.js';
import { lengthOf } from '../tables/link-index.js';

/** Where a way must go on its floor: to a goal, a box round many, or the start of a link. */
export class Place {
  /** @param remainder The least that is left to pay from there. */
  constructor(
    readonly left: number,
    readonly top: number,
    readonly right: number,
    readonly bottom: number,
    readonly remainder: number,
  ) {}

  lengthFrom(metric: Metric, x: number, y: number): number {
    return lengthOf(
      metric,
      Math.max(0, this.left - x, x - this.right),
      Math.max(0, this.top - y, y - this.bottom),
    );
  }

  /** No way here that passes through an area is shorter. */
  lengthThrough(metric: Metric, x: number, y: number, area: Area): number {
    const viaX = Math.max(area.x, Math.min(x, area.x + area.width - 1));
    const viaY = Math.max(area.y, Math.min(y, area.y + area.height - 1));
    return lengthOf(
      metric,
      Math.abs(x - viaX) + Math.max(0, this.left - viaX, viaX - this.right),
      Math.abs(y - viaY) + Math.max(0, this.top - viaY, viaY - this.bottom),
    );
  }
}

/** @param margin The cells that the box reaches past the points. */
export function placeAround(points: readonly WorldPoint[], margin: number, remainder: number): Place {
  let { x: left, y: top, x: right, y: bottom } = points[0];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return new Place(left - margin, top - margin, right + margin, bottom + margin, remainder);
}
