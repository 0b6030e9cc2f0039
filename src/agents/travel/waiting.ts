/** Who waits for whom. A chain of agents that each wait for the next shows why the first is held up. */
import type { Point } from '../../geometry/point.js';
import { between, distance } from '../../geometry/segment.js';
import type { AgentBody } from '../model/body.js';
import type { CrowdMember, CrowdState } from '../model/crowd-state.js';
import type { Journey } from '../model/journey.js';
import { RADIUS, STRIDE } from '../model/neighbours.js';
import { onFloorOf } from '../surfaces/floors.js';
import { distanceOver, seenFrom } from '../surfaces/seam.js';
import { shareGoal, shareGroup } from './goals.js';
import { PATIENCE, SETTLING } from './progress.js';

/** A chain is followed this far. */
const LONGEST_CHAIN = 16;
/** A body waits for one that is at most this many of its own radii ahead. */
const AHEAD = 3;
/** A stream is judged over this many radii: along the routes ahead, and around a body. */
const STREAM = 16;

/**
 * What a chain ends at: someone who is getting on; a knot that is being undone; someone who is not to be moved;
 * or nobody who will move unless told to, which is a deadlock.
 */
export type Cause = 'queue' | 'knot' | 'obstacle' | 'deadlock';

/** The body that is most in the way of this one's wish. */
function aheadOf(body: AgentBody, { neighbours, hash }: CrowdState): AgentBody | undefined {
  const { states, bodies } = hash;
  const speed = Math.sqrt(body.wishX * body.wishX + body.wishY * body.wishY);
  let best: AgentBody | undefined;
  let least = AHEAD * body.radius;
  neighbours.range = least + body.radius + hash.largestRadius;
  neighbours.gather(body);
  for (let i = 0; i < neighbours.count; i++) {
    const slot = neighbours.slots[i];
    const at = STRIDE * slot;
    const gap = Math.sqrt(neighbours.squares[i]);
    const cosine =
      ((states[at] - body.x) * body.wishX + (states[at + 1] - body.y) * body.wishY) / (gap * speed);
    const room = gap - body.radius - states[at + RADIUS] + (1 - cosine) * body.radius;
    if (states[at + RADIUS] === 0 || !(cosine > 0) || room >= least || bodies[slot] === body.chased) continue;
    best = bodies[slot];
    least = room;
  }
  return best;
}

/** The point so far along its route; undefined if that ends sooner. */
function pointAhead(body: AgentBody, length: number): Point | undefined {
  const route = body.journey?.route;
  if (route === undefined || route.left <= length) return undefined;
  const rest = route.left - length;
  let { index } = route;
  while (route.points[index].rest > rest) index++;
  const to = route.points[index];
  const from = index > route.index ? route.points[index - 1] : body;
  return onFloorOf(to, between(to, from, (rest - to.rest) / distance(from, to)));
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
function shareStream(body: AgentBody, other: AgentBody): boolean {
  if (shareGoal(body, other) || shareGroup(body, other)) return true;
  const length = STREAM * body.radius;
  return runTogether(body, other, length) || runTogether(body, other, 2 * length);
}

/** Whether somebody is getting on along the same way, nearby or as far off as the next corner. */
function isStreamMoving(body: AgentBody, { neighbours, hash }: CrowdState): boolean {
  neighbours.range = STREAM * body.radius + Math.min(body.journey?.route?.gap ?? 0, 2 * STREAM * body.radius);
  neighbours.gather(body);
  for (let i = 0; i < neighbours.count; i++) {
    const other = hash.bodies[neighbours.slots[i]];
    if (other.isStanding || other.journey === undefined || other.journey.stalled >= SETTLING) continue;
    if (other.isSolid && shareStream(body, other)) return true;
  }
  return false;
}

export function blame(journey: Journey, blocker: AgentBody): void {
  journey.blocker = blocker.id;
  journey.blockerAt.x = blocker.x;
  journey.blockerAt.y = blocker.y;
}

/** Follows the chain from an agent. It blames an obstacle at its end, or else its first link. */
export function findCause({ body, crowd }: CrowdMember, journey: Journey): Cause {
  let link = body;
  let isOneStream = true;
  for (let length = 0; length < LONGEST_CHAIN; length++) {
    const waiter = link.journey;
    const next =
      length > 0 && waiter?.isWaiting ? crowd.members.get(waiter.blocker)?.body : aheadOf(link, crowd);
    if (next === undefined || next === body) break;
    isOneStream &&= shareStream(link, next);
    if (length === 0) blame(journey, next);
    if (next.knot !== undefined) return 'knot';
    const isStuck = next.journey !== undefined && next.journey.stalled >= SETTLING;
    if (next.isStanding ? !crowd.mayPush(body, next) : isStuck && !crowd.mayMove(body, next)) {
      blame(journey, next);
      return 'obstacle';
    }
    if (next.isStanding && !next.journey?.isWaiting) return 'deadlock';
    if (!isStuck && !next.isStanding) return 'queue';
    link = next;
  }
  // Right of way sorts out a stream, and much sooner than a plan would, however long some of it has to wait.
  return isOneStream && (journey.stalled < 2 * PATIENCE || isStreamMoving(body, crowd))
    ? 'queue'
    : 'deadlock';
}

/** The one that a journey blames, if it still stands where it did. */
export function standingBlocker(
  { crowd }: CrowdMember,
  { blocker, blockerAt }: Journey,
): AgentBody | undefined {
  const other = crowd.members.get(blocker)?.body;
  if (other === undefined || !other.isSolid) return undefined;
  return Math.abs(other.x - blockerAt.x) + Math.abs(other.y - blockerAt.y) < other.radius ? other : undefined;
}
