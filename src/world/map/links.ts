import type { CellMap } from '../../cells/map/cell-map.js';
import type { Link } from '../../cells/map/passages.js';
import type { Point } from '../../geometry/point.js';
import { WorldCell, type WorldPoint } from './point.js';

/** A way between any two cells of a world, such as stairs or a portal. */
export interface WorldLink extends Link {
  readonly from: WorldPoint;
  readonly to: WorldPoint;
}

/** A link as seen from one of its ends. */
export interface WorldLinkEnd {
  readonly link: WorldLink;
  readonly far: WorldPoint;
  /** Whether the link can be taken away from this end, and towards it. */
  readonly leaves: boolean;
  readonly arrives: boolean;
}

export const NO_WORLD_ENDS: readonly WorldLinkEnd[] = [];

/** Each end of a link, after the cell that it lies on. */
export function endsOf(link: WorldLink): [WorldPoint, WorldLinkEnd][] {
  return [
    [link.from, { link, far: link.to, leaves: true, arrives: !link.oneWay }],
    [link.to, { link, far: link.from, leaves: !link.oneWay, arrives: true }],
  ];
}

/** A grid's links, once its top-left cell lies at a point. */
export function linksOf({ links, origin }: CellMap, at: WorldPoint): WorldLink[] {
  const moved = ({ x, y }: Point): WorldPoint =>
    Object.freeze(new WorldCell((x - origin.x + at.x) | 0, (y - origin.y + at.y) | 0, at.z));
  return links.map((link) => Object.freeze({ ...link, from: moved(link.from), to: moved(link.to) }));
}
