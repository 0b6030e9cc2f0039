/** What lies ahead of one who is held up: whether others are going its way, and whether there is room to pass. */
import type { Point } from '../../geometry/point.js';
import { distance } from '../../geometry/segment.js';
import type { AgentBody } from '../model/body.js';
import type { CrowdState } from '../model/crowd-state.js';
import { nearestWall } from '../surfaces/room.js';
import { distanceOver, seenFrom } from '../surfaces/seam.js';
import { moved, Vector, wayTo } from '../surfaces/vector.js';
import { shareGoal, shareGroup } from './goals.js';
import { SETTLING } from './progress.js';

/** A stream is judged over this many radii: along the routes ahead, and around a body. */
const STREAM = 16;
/** A narrow place counts up to this many radii ahead. */
const MOUTH = 8;

/** The point so far along its route; undefined if that ends sooner. */
function pointAhead(body: AgentBody, length: number): Point | undefined {
  const route = body.journey?.route;
  if (route === undefined || route.left <= length) return undefined;
  const rest = route.left - length;
  let { index } = route;
  while (route.points[index].rest > rest) index++;
  const to = route.points[index];
  const from = index > route.index ? route.points[index - 1] : body;
  return moved(to, wayTo(to, from), rest - to.rest);
}

/** Whether two routes run together, so far ahead of the other. */
function runTogether(body: AgentBody, other: AgentBody, length: number): boolean {
  const { surface } = body;
  const own = pointAhead(body, length + distanceOver(surface.seam, body, other));
  const theirs = pointAhead(other, length);
  if (own === undefined || theirs === undefined) return false;
  const seen = seenFrom(surface.seam, own, theirs);
  return distance(own, seen) < length && surface.isClear(own, seen);
}

/** Whether the two are going the same way, so that neither need get past. A corner may spoil any one look. */
export function shareStream(body: AgentBody, other: AgentBody): boolean {
  if (shareGoal(body, other) || shareGroup(body, other)) return true;
  const length = STREAM * body.radius;
  return runTogether(body, other, length) || runTogether(body, other, 2 * length);
}

/** Whether somebody is getting on along the same way, nearby or as far off as the next corner. */
export function isStreamMoving(body: AgentBody, { neighbours, hash }: CrowdState): boolean {
  neighbours.range = STREAM * body.radius + Math.min(body.journey?.route?.gap ?? 0, 2 * STREAM * body.radius);
  neighbours.gather(body);
  for (let i = 0; i < neighbours.count; i++) {
    const other = hash.bodies[neighbours.slots[i]];
    if (other.isStanding || other.journey === undefined || other.journey.stalled >= SETTLING) continue;
    if (other.isSolid && shareStream(body, other)) return true;
  }
  return false;
}

/** Whether it is in a place where it cannot step aside for another, or at the mouth of one. */
export function isAtNarrows(body: AgentBody): boolean {
  const { surface, radius, journey } = body;
  if (!journey?.route || !nearestWall(surface, body, MOUTH * radius)) return false;
  const aside = 2 * radius + surface.clearanceOf(body);
  let from: Point = body;
  for (let ahead = radius; ahead <= MOUTH * radius; ahead += radius) {
    const to = pointAhead(body, ahead);
    const { x, y } = wayTo(from, to ?? journey.route.end);
    const across = new Vector(-y, x);
    if ([aside, -aside].every((side) => !surface.isClear(from, moved(from, across, side)))) return true;
    if (to === undefined) break;
    from = to;
  }
  return false;
}
