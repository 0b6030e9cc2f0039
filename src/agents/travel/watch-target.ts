/** Keeps a journey's goal where its target is, and carries a journey on when its order is given again. */
import type { Point } from '../../geometry/point.js';
import { bodyOf, type AgentBody } from '../model/body.js';
import type { CrowdMember } from '../model/crowd-state.js';
import type { Journey, TargetSource } from '../model/journey.js';
import { areOnOtherFloors, onFloorOf, type PlanPoint } from '../surfaces/floors.js';
import { distanceOver } from '../surfaces/seam.js';
import { Vector } from '../surfaces/vector.js';
import { measureRoute } from './follow-route.js';
import { SNAP } from './goals.js';
import { passOnRequest } from './searching.js';

/** An order counts as one that keeps coming for this many beats. */
const REPEATING = 2;

const goal = new Vector();

/** Of several targets, a journey that searches keeps to the one that its search chose. */
export function targetOf({ order, centre, hasCentre }: Journey): Point | undefined {
  return order.target?.nearest(order.searches && hasCentre ? centre : undefined);
}

/** How far from the target to stop. One that may have to catch up again goes well into its range. */
export function stopDistance(
  { radius }: AgentBody,
  { range, isRanged, isChasing, returns }: Journey,
): number {
  if (!isRanged) return range;
  return Math.max(range / 2, range - radius * (isChasing || returns > 0 ? 0.5 : 3 * SNAP));
}

/** Whether a target has only trembled, as under a held button, while the agent is about to arrive or has. */
function isTremor({ body, crowd }: CrowdMember, journey: Journey, target: Point): boolean {
  const { seam } = body.surface;
  if (crowd.ticks - journey.repeatedAt > REPEATING * crowd.beat || journey.route === undefined) return false;
  const isNear = journey.isStopped || journey.route.left - journey.within < 4 * body.radius;
  return isNear && distanceOver(seam, journey.centre, target) <= 2 * body.radius && !bodyOf(target);
}

function choicesOf(source: TargetSource): number {
  const points: readonly PlanPoint[] = source.all();
  let sum = 0;
  for (let i = 0; points.length > 1 && i < points.length; i++)
    if (source.counts(points[i]))
      sum += points[i].x + Math.SQRT2 * points[i].y + Math.LN2 + Math.E * (points[i].groundY ?? 0);
  return sum;
}

/** Sets the journey's centre and range. False if there is no target. */
export function watchTarget(agent: CrowdMember, journey: Journey): boolean {
  const { body, crowd } = agent;
  const { centre, order } = journey;
  const target = targetOf(journey);
  if (target === undefined || order.target === undefined) return false;
  const prey = order.group ? undefined : bodyOf(target);
  journey.range = order.within ?? (prey ? body.radius + prey.radius : order.passes ? body.radius : 0);
  // One that is to stop clear of its target can also avoid it.
  body.chased = prey && journey.range < 1.5 * (body.radius + prey.radius) ? prey : undefined;
  if (
    !journey.hasCentre ||
    areOnOtherFloors(body.surface, centre, target) ||
    ((target.x !== centre.x || target.y !== centre.y) && !isTremor(agent, journey, target))
  ) {
    journey.isChasing ||= journey.hasCentre;
    journey.hasCentre = true;
    centre.x = target.x;
    centre.y = target.y;
    if (body.surface.floors) onFloorOf(target, centre);
  }
  if (order.searches && !order.group && (journey.route === undefined || crowd.isOnBeat(body))) {
    const choices = choicesOf(order.target);
    journey.hasGoalMoved ||= choices !== journey.choices && !journey.hasStation;
    journey.choices = choices;
  }
  return true;
}

/** Sets the journey's goal: its place on the march, its station, or the target itself. */
export function aim(body: AgentBody, journey: Journey): void {
  const { centre, station, hasStation, route } = journey;
  const place = journey.order.group?.march?.places[journey.seat];
  goal.x = place ? place.x : centre.x + (hasStation ? station.x : 0);
  goal.y = place ? place.y : centre.y + (hasStation ? station.y : 0);
  journey.within = hasStation ? 0 : stopDistance(body, journey);
  if (
    goal.x === journey.goal.x &&
    goal.y === journey.goal.y &&
    !areOnOtherFloors(body.surface, place ?? centre, journey.goal)
  )
    return;
  if (body.surface.floors) onFloorOf(onFloorOf(place ?? centre, goal), journey.goal);
  journey.goal.x = goal.x;
  journey.goal.y = goal.y;
  journey.hasGoalMoved = true;
  journey.isWaiting = false;
  if (!route?.isOnLastLeg || route.reason !== undefined || route.lane !== undefined) return;
  // A target in plain sight is chased where it is, without waiting for the next plan.
  body.surface.seam?.bringNear(goal, route.next);
  if (!body.surface.isClear(body, goal)) return;
  measureRoute(body, route);
  journey.leastLeft -= route.left;
  route.next.x = goal.x;
  route.next.y = goal.y;
  if (body.surface.floors) onFloorOf(goal, route.next);
  measureRoute(body, route);
  journey.leastLeft += route.left;
  journey.hasGoalMoved = place === undefined;
}

/** Whether a new journey is only an old one, ordered again. It reads the new one's target. */
export function isRepeatOf({ body, crowd }: CrowdMember, journey: Journey, old: Journey): boolean {
  const [a, b] = [journey.order, old.order];
  const isAlike =
    a.field === b.field && a.group === b.group && a.searches === b.searches && a.within === b.within;
  if (!isAlike || a.closest !== b.closest || a.passes !== b.passes || old.steeredAt < crowd.ticks)
    return false;
  if (a.target === undefined) return true;
  const target = old.hasCentre ? a.target.nearest(old.centre) : undefined;
  if (target === undefined || areOnOtherFloors(body.surface, old.centre, target)) return false;
  const shift = distanceOver(body.surface.seam, old.centre, target);
  // After the end of a journey, an order for the next spot is a new one, however near that is.
  if (old.isStopped) return shift <= (crowd.ticks - old.repeatedAt <= 4 * crowd.beat ? 2 * body.radius : 0);
  return shift <= Math.max(4 * body.radius, (old.route?.left ?? 0) / 4);
}

/** Gives a journey all the progress of the one that it repeats. */
export function carryOn({ crowd }: CrowdMember, journey: Journey, old: Journey): void {
  Object.assign(journey, old, { order: journey.order });
  if (!old.isStopped || crowd.ticks - old.repeatedAt <= 4 * crowd.beat) journey.repeatedAt = crowd.ticks;
  passOnRequest(crowd, journey);
}
