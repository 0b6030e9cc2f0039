/** When a journey needs a new route, and where it gets one. */
import { distance } from '../../geometry/segment.js';
import type { AgentBody } from '../model/body.js';
import type { CrowdMember } from '../model/crowd-state.js';
import type { Journey } from '../model/journey.js';
import { Route, RoutePoint, straightTo } from '../surfaces/route.js';
import { seenFrom } from '../surfaces/seam.js';
import { acceptRoute, leaveRoute } from './accept-route.js';
import { fieldEndFrom, hasFieldChanged, isDisplaced, SNAP } from './goals.js';
import { SETTLING } from './progress.js';
import { requestRoute, search } from './searching.js';
import { routeRound } from './stations.js';
import { aim } from './watch-target.js';

/** The next part of a route is fetched this many radii before the end of the last. */
const ROUTE_LEFT = 1;
/** A field's route is written over again and again. It starts with room for this many points, and seldom needs more. */
const FIELD_POINTS = 4;

export function needsRoute({ body, crowd }: CrowdMember, journey: Journey): boolean {
  const { route, order, isStopped, hasGoalMoved } = journey;
  if (route === undefined) return true;
  if (!isStopped) {
    // It is about to run out of route, or to arrive at where the target is no longer.
    if (route.beyond > 0 && route.reason === undefined && route.left < ROUTE_LEFT * body.radius) return true;
    if (hasGoalMoved && route.left - route.short <= SNAP * body.radius) return true;
    if (route.left < route.goodUntil && crowd.isOnBeat(body)) return true;
  }
  if (crowd.ticks < journey.nextReview) return false;
  const hasMapChanged = journey.edits !== body.edits;
  if (isStopped) {
    if (hasGoalMoved || (hasMapChanged && journey.phase === 'blocked')) return true;
    return crowd.isOnBeat(body) && hasCauseToMove(body, journey);
  }
  const { next } = route;
  // Between two corners its centre may be off the surface, where no route starts.
  if (hasGoalMoved || hasMapChanged || (order.field && !route.isDetour))
    return next.traversal !== 'squeeze' || body.surface.contains(body);
  if (!crowd.isOnBeat(body) || next.traversal !== 'walk') return false;
  if (order.field) return !body.surface.isClear(body, next) || hasLeftDetour(body, journey);
  return order.searches === true && !route.isBlind && !body.surface.isClear(body, next);
}

function hasLeftDetour(body: AgentBody, journey: Journey): boolean {
  const end = fieldEndFrom(body, journey, body);
  return end === undefined || distance(end, journey.goal) > 0;
}

/** Whether one that has stopped was shoved off its spot, or has a field that now leads elsewhere. */
function hasCauseToMove(body: AgentBody, journey: Journey): boolean {
  if (journey.order.field) journey.hasGoalMoved = hasFieldChanged(body, journey);
  return journey.hasGoalMoved || (body.vx === 0 && body.vy === 0 && isDisplaced(body, journey));
}

/** In a knot it walks by the plan, but the next plan must know where it wants to go from where it is by then. */
export function keepRouteFresh(agent: CrowdMember, journey: Journey): void {
  const { body, crowd } = agent;
  const { route } = journey;
  if (journey.isStopped || journey.ticket !== 0 || journey.order.group?.needsRoute || !crowd.isOnBeat(body))
    return;
  const isOld = crowd.ticks - journey.plannedAt > 8 * crowd.beat;
  if (body.surface.contains(body) && (isOld || !route || !body.surface.isClear(body, route.next)))
    plan(agent, journey);
}

export function plan(agent: CrowdMember, journey: Journey): void {
  const { body, crowd } = agent;
  const { order } = journey;
  if (order.field) {
    const route = journey.route ?? new Route(Array.from({ length: FIELD_POINTS }, () => new RoutePoint()));
    leaveRoute(body, journey);
    body.surface.followField?.(body, order.field, route);
    route.isDetour = false;
    return acceptRoute(agent, journey, route);
  }
  const route = routeWithoutSearch(body, journey);
  if (route === undefined) {
    requestRoute(agent, journey);
    return search(crowd);
  }
  leaveRoute(body, journey);
  acceptRoute(agent, journey, route);
}

function routeWithoutSearch(body: AgentBody, journey: Journey): Route | undefined {
  const { group, searches } = journey.order;
  if (journey.hasStation && (group === undefined || (group.isRing && journey.stalled < SETTLING))) {
    const route = routeRound(body, journey.centre, journey.station);
    if (route !== undefined || group !== undefined) return route;
    journey.hasStation = false;
    aim(body, journey);
  }
  return searches ? undefined : straightTo(seenFrom(body.surface.seam, body, journey.goal));
}
