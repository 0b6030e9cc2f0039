/** What an agent does when it is not getting on: claim right of way, settle, wait, or ask for a knot to be undone. */
import { CLAIM, type AgentBody } from '../model/body.js';
import type { CrowdMember } from '../model/crowd-state.js';
import { NOBODY, type Journey } from '../model/journey.js';
import type { BlockReason, Route } from '../surfaces/route.js';
import { shareGoal, shareGroup } from './goals.js';
import { PATIENCE, SETTLING, trackProgress } from './progress.js';
import { settledAhead, touchesRival } from './settling.js';
import { blame, findCause } from './waiting.js';
import { isAtNarrows, isStreamMoving } from './way-ahead.js';

/** The seconds without progress after which a deadlock counts as a knot. */
const JAM = 1;
/** Within this many radii of their range, those who are bound for one target are gathering. */
const GATHERING = 8;
/** Those who pass by seldom shove an agent off its place this many times. */
const JOSTLES = 8;

export function report(
  agent: CrowdMember,
  journey: Journey,
  phase: 'held-up' | 'blocked',
  reason: BlockReason,
): void {
  if (journey.status !== 'blocked' || journey.reason !== reason)
    agent.crowd.events.post('blocked', { agent, reason });
  journey.phase = phase;
  journey.reason = reason;
}

/** Keeps track of progress. True if it has come to a halt against others who have ended the same journey. */
export function hasSettled(agent: CrowdMember, journey: Journey, route: Route): boolean {
  const { body, crowd } = agent;
  const way = (body.wayLeft = route.left + route.beyond);
  if (trackProgress(body, journey)) {
    if (journey.phase === 'held-up') journey.resume();
    if (!journey.isGoalTaken) journey.blocker = NOBODY;
  }
  if (journey.order.passes) body.wayLeft = Infinity;
  body.rank = body.claim > 0 ? Math.min(body.rank, way) : way;
  if (journey.stalled >= SETTLING) body.claim = CLAIM;
  else if (journey.lingered < 3 * PATIENCE && journey.returns < 2) return false;
  if (!journey.isRanged && journey.order.group?.march === undefined && settles(agent, journey, route))
    return true;
  if (crowd.isOnBeat(body) && (journey.stalled >= SETTLING || body.isHindered))
    reviewHoldUp(agent, journey, route);
  return false;
}

function settles(agent: CrowdMember, journey: Journey, route: Route): boolean {
  const { body } = agent;
  const { stalled, lingered } = journey;
  if (lingered >= 3 * PATIENCE && body.isHindered && settledAhead(agent, true)) return true;
  // A place of its own is worth a longer wait.
  if (stalled < (journey.hasStation ? 4 : 1) * SETTLING) return false;
  if (settledAhead(agent, stalled >= PATIENCE)) return true;
  // In a nook, those behind can keep the first from the very spot, and then nobody would ever settle.
  return (
    stalled >= PATIENCE && route.left + route.beyond - journey.within < 2 * body.radius && touchesRival(agent)
  );
}

/** Whether two keep shoving each other off the places at which they have arrived. */
function isTugOfWar(body: AgentBody, journey: Journey, other: AgentBody | undefined): boolean {
  return (
    journey.returns >= 2 &&
    !journey.isChasing &&
    other?.journey?.hasAnnounced === true &&
    !shareGoal(body, other) &&
    !shareGroup(body, other) &&
    (journey.returns >= JOSTLES || isAtNarrows(body))
  );
}

/** Whether there are agents nearby who will not follow a plan, such as enemies. */
export function isContested({ body, crowd }: CrowdMember): boolean {
  if (crowd.rules.canPush === undefined) return false;
  const nearby = crowd.neighbours.around(body, 2 * GATHERING * body.radius, body);
  return nearby.some(({ body: other }) => other.isSolid && other.ownSpeed > 0 && !crowd.mayMove(body, other));
}

/**
 * A plan moves its members a spot at a time, so where there is room to pass, avoidance is quicker for as long as it
 * gets anybody through. A slow body gets more time, and a fight is no jam.
 */
function hasJammed(agent: CrowdMember, { stalled, lingered }: Journey): boolean {
  const { body, crowd } = agent;
  const seconds = JAM * Math.max(1, (5 * body.radius) / body.maxSpeed);
  if (stalled < seconds) return false;
  if (isAtNarrows(body) && !isContested(agent)) return true;
  // One that is carried to and fro by a throng makes no progress, but is not stuck.
  return Math.min(stalled, Math.max(lingered, stalled / 4)) >= 8 * seconds && !isStreamMoving(body, crowd);
}

/** Whether it is held up at the end of its way by one who ends there too. Trading places or moving up sees to that. */
function isGathering(
  body: AgentBody,
  { order, range, stalled }: Journey,
  other: AgentBody | undefined,
): boolean {
  if (other === undefined || body.wayLeft > range + (order.group?.extent ?? 0) + GATHERING * body.radius)
    return false;
  return order.group
    ? shareGroup(body, other) && stalled < 2 * PATIENCE
    : range > 0 && shareGoal(body, other);
}

function reviewHoldUp(agent: CrowdMember, journey: Journey, route: Route): void {
  const { body, crowd } = agent;
  const { shared } = crowd;
  const occupant = journey.isGoalTaken ? crowd.members.get(journey.blocker)?.body : undefined;
  const cause = findCause(agent, journey);
  const blocker = crowd.members.get(journey.blocker)?.body;
  if (occupant) blame(journey, occupant);
  // Those who gather at one goal have no need to get past each other.
  const gathered = journey.order.group ? undefined : settledAhead(agent, true);
  const mayAsk = cause === 'deadlock' && shared.jammed === NOBODY && crowd.ticks >= body.nextKnot;
  if (mayAsk && !gathered && !isGathering(body, journey, blocker)) {
    if (hasJammed(agent, journey) || isTugOfWar(body, journey, blocker)) shared.jammed = body.id;
  }
  if (cause === 'knot') journey.stalled = Math.min(journey.stalled, PATIENCE - JAM);
  if (journey.stalled < PATIENCE) return;
  // A route that is a mere straight line may have run into a wall.
  const isWalledOff = route.isBlind && !body.surface.isClear(body, route.next);
  if (isWalledOff) journey.blocker = NOBODY;
  report(agent, journey, 'held-up', isWalledOff ? 'no-route' : 'crowded');
  if (gathered && cause !== 'obstacle') blame(journey, gathered);
  journey.isWaiting = !isWalledOff && (cause === 'obstacle' || gathered !== undefined);
  // Whoever should back off may have no room to. Ranks are then shuffled until somebody moves.
  if (Math.abs(body.vx) + Math.abs(body.vy) < 0.01 * body.maxSpeed) body.rank *= 1 - crowd.random() / 2;
}
