/** Who waits for whom. A chain of agents that each wait for the next shows why the first is held up. */
import type { AgentBody } from '../model/body.js';
import type { CrowdMember, CrowdState } from '../model/crowd-state.js';
import type { Journey } from '../model/journey.js';
import { RADIUS, STRIDE } from '../model/neighbours.js';
import { PATIENCE, SETTLING } from './progress.js';
import { isStreamMoving, shareStream } from './way-ahead.js';

/** A chain is followed this far. */
const LONGEST_CHAIN = 16;
/** A body waits for one that is at most this many of its own radii ahead. */
const AHEAD = 3;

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
