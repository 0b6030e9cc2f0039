/** Moves a journey on by a tick, until it has arrived or is blocked. */
import type { AgentBody } from '../model/body.js';
import type { CrowdMember } from '../model/crowd-state.js';
import { Journey, NOBODY, type TravelOrder } from '../model/journey.js';
import { areOnOtherFloors } from '../surfaces/floors.js';
import type { Route } from '../surfaces/route.js';
import { type BlockReason } from '../surfaces/route.js';
import { distanceOver } from '../surfaces/seam.js';
import type { Velocity } from '../surfaces/vector.js';
import { setOutAgain } from './accept-route.js';
import { measureRoute, passPoints, steerAlong } from './follow-route.js';
import { fieldEndFrom, isDisplaced, SNAP } from './goals.js';
import { hasSettled, report } from './hold-ups.js';
import { mayApproachLink, takeLink } from './links.js';
import { keepStep } from './march.js';
import { SETTLING } from './progress.js';
import { aim, stopDistance, watchTarget } from './watch-target.js';
import { lookAround } from './look-around.js';
import { keepRouteFresh, needsRoute, plan } from './re-planning.js';

/** It stops this many times the sum of their radii from one who stands on its goal. */
const BESIDE = 1.15;

/** An agent that keeps the state of its behaviours. */
export interface Traveller extends CrowdMember {
  remember<State extends object>(state: State): State;
}

/** A journey that starts at the next tick. */
export function beginJourney(agent: Traveller, order: TravelOrder): Journey {
  if (order.field && !agent.body.surface.followField)
    throw new TypeError("To follow a flow field, the agent or its crowd needs the grid's finder");
  const journey = new Journey(order);
  journey.steeredAt = agent.crowd.ticks;
  return agent.remember(journey);
}

/** Starts a journey, and gives what steers the agent along it. */
export function travel(agent: Traveller, order: TravelOrder): (velocity: Velocity) => void {
  const journey = beginJourney(agent, order);
  return (velocity) => steerJourney(agent, journey, velocity);
}

export function steerJourney(agent: CrowdMember, journey: Journey, velocity: Velocity): void {
  const { body, crowd } = agent;
  // Something else has steered the agent meanwhile.
  if (journey.steeredAt < crowd.ticks - 1) journey.restart();
  journey.steeredAt = crowd.ticks;
  body.journey = journey;
  if (journey.order.field !== undefined) journey.within = journey.range = journey.order.within ?? 0;
  else if (!followTarget(agent, journey)) return;
  if (body.knot !== undefined) return keepRouteFresh(agent, journey);
  if (journey.order.group?.needsRoute) return plan(agent, journey);
  if (journey.phase === 'arrived' && journey.isRanged && !journey.order.field && isDisplaced(body, journey)) {
    setOutAgain(body, journey);
    journey.hasStation = false;
    journey.nextReview = journey.edits = -1;
  }
  if (crowd.isOnBeat(body) && journey.route !== undefined) lookAround(agent, journey, journey.route);
  if (journey.ticket === 0 && needsRoute(agent, journey)) plan(agent, journey);
  walk(agent, journey, velocity);
}

/** False if there is no target. */
function followTarget(agent: CrowdMember, journey: Journey): boolean {
  if (!watchTarget(agent, journey)) {
    journey.dropRoute();
    report(agent, journey, journey.isStopped ? 'blocked' : 'held-up', 'no-target');
    return false;
  }
  if (journey.reason === 'no-target') journey.restart();
  aim(agent.body, journey);
  return true;
}

function walk(agent: CrowdMember, journey: Journey, velocity: Velocity): void {
  const { body, crowd } = agent;
  const { route, order, within } = journey;
  if (route === undefined || journey.isStopped || journey.isWaiting) return;
  measureRoute(body, route);
  const before = route.left;
  const isAtLink = passPoints(body, route);
  const isInQueue = route.index < route.lastJump && !mayApproachLink(agent, journey, route);
  if (isAtLink && !isInQueue) {
    takeLink(agent, route);
    journey.nextReview = crowd.ticks + 1;
  }
  // Cutting a corner is no progress, or a new route could offer the same corner for ever.
  journey.leastLeft += route.left - before;
  if (isInQueue || body.isRiding) {
    body.wayLeft = route.left + route.beyond;
    journey.stalled = 0;
    journey.leastLeft = Infinity;
    return;
  }
  const { beyond, reason } = route;
  const tolerance = SNAP * body.radius;
  const shortfall = beyond > within + tolerance ? reason : undefined;
  route.short = reason === undefined ? within - beyond : Math.max(0, within - beyond);
  // A jump has no length, but nobody has arrived who has yet to take it.
  if (route.index < route.lastJump)
    route.short = Math.min(route.short, route.points[route.lastJump].rest - body.radius);
  if (order.group?.march !== undefined) {
    if (keepStep(body, journey, route, velocity)) hasSettled(agent, journey, route);
  } else if (shortfall && !order.closest) stop(agent, journey, route, shortfall);
  else if (journey.isGoalTaken && isBesideOccupant(agent, journey, route))
    stop(agent, journey, route, 'goal-blocked');
  else if (route.left - route.short > tolerance && !hasStrayedIntoRange(body, journey)) {
    if (order.passes && !shortfall) route.short = -Infinity;
    steerAlong(body, route, velocity);
    body.reach = Math.min(body.reach, journey.mostReach);
    if (hasSettled(agent, journey, route))
      stop(agent, journey, route, journey.isGoalTaken ? 'goal-blocked' : shortfall);
  } else if (order.field && journey.plannedAt !== crowd.ticks) {
    // The field may have been given other goals since this route was read from it.
    plan(agent, journey);
    walk(agent, journey, velocity);
  } else if (!journey.hasGoalMoved || hasStrayedIntoRange(body, journey)) {
    if (route.left <= tolerance) standAtEnd(body, journey, route);
    stop(agent, journey, route, shortfall);
  }
  if (journey.isStopped || journey.isWaiting) velocity.x = velocity.y = 0;
}

/** Whether one that is making for a station has been shoved, or has squeezed, into range on the way. */
function hasStrayedIntoRange(body: AgentBody, journey: Journey): boolean {
  if (!journey.hasStation || journey.order.group !== undefined || !body.isHindered) return false;
  return distanceOver(body.surface.seam, body, journey.centre) <= stopDistance(body, journey);
}

/** Also has it brake for that. */
function isBesideOccupant({ body, crowd }: CrowdMember, journey: Journey, route: Route): boolean {
  const radii = body.radius + (crowd.members.get(journey.blocker)?.body.radius ?? 0);
  const gap = distanceOver(body.surface.seam, body, journey.blockerAt);
  if (route.left > 2 * BESIDE * radii + gap || !route.isOnLastLeg) return false;
  route.short = Math.max(route.short, route.left - (gap - radii));
  return gap <= BESIDE * radii || journey.stalled >= SETTLING;
}

/** A route's end may be off its goal by rounding, or by a lap of a wrapped map. */
function standAtEnd(body: AgentBody, journey: Journey, { end }: Route): void {
  const { seam } = body.surface;
  const goal = fieldEndFrom(body, journey, body) ?? journey.goal;
  const isGoal =
    distanceOver(seam, end, goal) < 1e-6 * body.radius && !areOnOtherFloors(body.surface, end, goal);
  const place = isGoal ? goal : end;
  body.place(seam?.wrapped(place) ?? place);
}

function stop(
  agent: CrowdMember,
  journey: Journey,
  { left, beyond }: Route,
  reason: BlockReason | undefined,
): void {
  const { body, crowd } = agent;
  const way = reason === undefined ? left + beyond - journey.within : left;
  journey.stoppedAt.copy(body);
  journey.fieldEnd = fieldEndFrom(body, journey, body);
  if (journey.fieldEnd) journey.centre.copy(journey.fieldEnd);
  journey.leftAtStop = way > SNAP * body.radius ? way : 0;
  journey.ticket = 0;
  const halts = left <= SNAP * body.radius || (journey.leftAtStop === 0 && body.canHalt);
  if (halts && !journey.order.passes) body.vx = body.vy = 0;
  if (!journey.isGoalTaken) journey.blocker = NOBODY;
  if (reason !== undefined) return report(agent, journey, 'blocked', reason);
  journey.phase = 'arrived';
  journey.reason = undefined;
  if (journey.hasAnnounced) return;
  if (!journey.order.isQuiet) crowd.events.post('arrive', { agent });
  journey.hasAnnounced = true;
  journey.announcedAt.copy(journey.centre);
}
