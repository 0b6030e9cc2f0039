/** Where journeys end, and which of them end together. */
import type { Point } from '../../geometry/point.js';
import type { AgentBody } from '../model/body.js';
import type { Journey } from '../model/journey.js';
import type { PlanPoint } from '../surfaces/floors.js';
import { Vector } from '../surfaces/vector.js';

/** The last of the way, in radii, is covered at once, so that an agent ends exactly on its target. */
export const SNAP = 0.002;

const at = new Vector();

/** Where the journey's flow field leads from a point; undefined if nowhere, or if it has none. */
export function fieldEndFrom({ surface }: AgentBody, { order }: Journey, point: Point): Point | undefined {
  return order.field && surface.endOfField?.(point, order.field);
}

/** Whether its flow field leads somewhere else from where it stopped. */
export function hasFieldChanged(body: AgentBody, journey: Journey): boolean {
  const end: PlanPoint | undefined = fieldEndFrom(body, journey, journey.stoppedAt);
  const before: PlanPoint | undefined = journey.fieldEnd;
  return end?.x !== before?.x || end?.y !== before?.y || end?.groundY !== before?.groundY;
}

/** Whether one that has stopped has been shoved out of its range, or off the spot that it will go back to. */
export function isDisplaced(body: AgentBody, journey: Journey): boolean {
  const isFree = journey.isRanged && journey.phase === 'arrived' && journey.order.field === undefined;
  if (!isFree && journey.leftAtStop > 0) return false;
  const room = isFree ? journey.range : body.radius;
  at.x = isFree ? journey.centre.x : journey.stoppedAt.x;
  at.y = isFree ? journey.centre.y : journey.stoppedAt.y;
  body.surface.seam?.bringNear(at, body);
  return (at.x - body.x) * (at.x - body.x) + (at.y - body.y) * (at.y - body.y) > room * room;
}

export function shareGoal(body: AgentBody, other: AgentBody): boolean {
  const { journey: own } = body;
  const { journey: theirs } = other;
  if (!own || !theirs) return false;
  if (own.order.field || theirs.order.field) return own.order.field === theirs.order.field;
  const a = own.order.group ? own.goal : own.centre;
  const b = theirs.order.group ? theirs.goal : theirs.centre;
  const radii = body.radius + other.radius;
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < radii * radii;
}

export function shareGroup({ journey }: AgentBody, other: AgentBody): boolean {
  return journey?.order.group !== undefined && journey.order.group === other.journey?.order.group;
}

/** Whether the two are bound for the same goal, or about to round the same corner. */
export function shareWay(body: AgentBody, other: AgentBody): boolean {
  const own = body.journey?.route;
  const theirs = other.journey?.route;
  if (!own || !theirs) return false;
  if (shareGoal(body, other) || shareGroup(body, other)) return true;
  const dx = own.next.x - theirs.next.x;
  const dy = own.next.y - theirs.next.y;
  return dx * dx + dy * dy < body.radius * body.radius;
}
