/** Which of two bodies gets out of the other's way. */
import { distanceToSegment } from '../../geometry/segment.js';
import type { AgentBody } from '../model/body.js';
import type { CrowdState } from '../model/crowd-state.js';
import { seenFrom } from '../surfaces/seam.js';
import type { Vector } from '../surfaces/vector.js';
import { shareGoal } from '../travel/goals.js';

/** One that is this many times as heavy goes first. */
const HEAVIER = 1.5;
/** In radii of the way left, and in sums of two radii. The berth is more than avoidance keeps. */
const LAST_STRETCH = 4;
const BERTH = 1.06;

/** Whether one at rest keeps its spot against another who is bound for the same: they would take turns at shoving. */
export function holdsSpot(body: AgentBody, other: AgentBody): boolean {
  // Within a range there is room for more if the first move up.
  return shareGoal(body, other) && !(other.journey?.isRanged && !other.journey.hasStation);
}

/** Whether the other is all but at its goal, and can get there without coming near this body. */
function stopsShortOf(body: AgentBody, other: AgentBody): boolean {
  const route = other.journey?.route;
  if (!route?.isOnLastLeg || other.wayLeft > LAST_STRETCH * other.radius) return false;
  const gap = distanceToSegment(seenFrom(body.surface.seam, other, body), other, route.next);
  return gap >= BERTH * (body.radius + other.radius);
}

/**
 * Whether `body` must back off for `other`, which has been held up. Without this, a crowd jams in an arch at a
 * door. Of two going the same way the one in front goes first; of two that meet, the heavier or the nearer its goal.
 * @param way Times `sign`, it leads from `body` to `other`.
 */
export function yieldsTo(
  body: AgentBody,
  other: AgentBody,
  crowd: CrowdState,
  way: Vector,
  sign: 1 | -1,
): boolean {
  if (other.claim === 0) return false;
  // In a knot, one who is on its spot, or near it, lets by one who has farther to go.
  if (body.knot !== undefined) return other.knot !== undefined && other.isHindered && other.rank < body.rank;
  if (!crowd.mayPush(other, body)) return false;
  if (other.isResting) return body.isResting;
  // Between two corners is no place to come to rest.
  if (other.knot !== undefined || (body.isResting && other.lane)) return true;
  if (body.isResting) return !holdsSpot(body, other) && !stopsShortOf(body, other);
  if (body.claim === 0) return false;
  if (!crowd.mayPush(body, other)) return true;
  if (body.wishX * other.wishX + body.wishY * other.wishY > 0) {
    const lead = way.x * (body.wishX + other.wishX) + way.y * (body.wishY + other.wishY);
    if (lead !== 0) return sign * lead > 0;
  }
  if (body.mass >= HEAVIER * other.mass || other.mass >= HEAVIER * body.mass) return other.mass > body.mass;
  return body.rank === other.rank ? body.id > other.id : body.rank > other.rank;
}
