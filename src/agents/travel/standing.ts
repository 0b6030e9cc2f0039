/** Agents that stand still and cannot be pushed are obstacles, which routes go round. */
import type { Disc } from '../../geometry/point.js';
import { distanceToSegment } from '../../geometry/segment.js';
import type { AgentBody } from '../model/body.js';
import type { CrowdMember, CrowdState } from '../model/crowd-state.js';
import type { Journey } from '../model/journey.js';
import { areOnOtherFloors, copyPlanPoint } from '../surfaces/floors.js';
import type { Route } from '../surfaces/route.js';
import { distanceOver, seenFrom } from '../surfaces/seam.js';
import { Vector } from '../surfaces/vector.js';

/** A line that passes a body by at least this share of their radii is left to avoidance. */
const GRAZING = 0.9;

const middle = new Vector();

/** Sets the crowd's `standers` and `standersMark`. */
export function listStanders(crowd: CrowdState, bodies: readonly AgentBody[]): void {
  const { standers } = crowd;
  const hasRule = crowd.rules.canPush !== undefined;
  let count = 0;
  let mark = 0;
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i];
    if (!(hasRule || body.avoidance === 'firm' || body.ownSpeed === 0) || !body.isSolid || !body.isStanding)
      continue;
    standers[count++] = body;
    mark = Math.imul(mark ^ body.id, 0x01000193) ^ Math.round(body.x / body.radius);
    mark = Math.imul(mark, 0x01000193) ^ Math.round(body.y / body.radius);
  }
  if (standers.length > count) standers.length = count;
  crowd.standersMark = (mark >>> 2) | 1;
}

export function isObstacleTo({ body, crowd }: CrowdMember, other: AgentBody): boolean {
  if (other === body || other === body.chased || other.isRemoved) return false;
  return body.isSolid && other.isSolid && other.isStanding && !crowd.mayPush(body, other);
}

/** Whether a body stands on the goal, or so deep in its range that the journey ends before it. */
function isAtGoal(body: AgentBody, journey: Journey, other: AgentBody): boolean {
  const radii = body.radius + other.radius;
  return distanceOver(body.surface.seam, journey.goal, other) < Math.max(radii, journey.within - radii);
}

/** The discs that the agent's centre must keep out of on its way. */
export function obstaclesOn(agent: CrowdMember, journey: Journey): Disc[] {
  const { body, crowd } = agent;
  return crowd.standers
    .filter(
      (other) =>
        isObstacleTo(agent, other) &&
        !isAtGoal(body, journey, other) &&
        !areOnOtherFloors(body.surface, body, other),
    )
    .map((other) => {
      const gap = distanceOver(body.surface.seam, body, other);
      return { ...copyPlanPoint(other), radius: Math.min(body.radius + other.radius, 0.99 * gap) };
    });
}

/** Whether an obstacle stands on the leg of a route that leads to the point at `index`. */
export function isLegBarred(agent: CrowdMember, journey: Journey, route: Route, index: number): boolean {
  const { body, crowd } = agent;
  const from = index === route.index ? body : route.points[index - 1];
  const to = route.points[index];
  if (to.traversal === 'jump') return false;
  middle.x = (from.x + to.x) / 2;
  middle.y = (from.y + to.y) / 2;
  const wide = Math.abs(to.x - middle.x);
  const high = Math.abs(to.y - middle.y);
  for (let i = 0; i < crowd.standers.length; i++) {
    const other = crowd.standers[i];
    const at = seenFrom(body.surface.seam, middle, other);
    const radii = GRAZING * (body.radius + other.radius);
    if (Math.abs(at.x - middle.x) > wide + radii || Math.abs(at.y - middle.y) > high + radii) continue;
    if (
      distanceToSegment(at, from, to) < radii &&
      !(areOnOtherFloors(body.surface, from, other) && areOnOtherFloors(body.surface, to, other)) &&
      isObstacleTo(agent, other) &&
      !isAtGoal(body, journey, other)
    )
      return true;
  }
  return false;
}

/** The index of the first point of a route whose leg is barred; -1 if there is none. */
export function firstBarredLeg(agent: CrowdMember, journey: Journey, route: Route): number {
  if (agent.crowd.standers.length === 0) return -1;
  return route.points.findIndex((_, i) => i >= route.index && isLegBarred(agent, journey, route, i));
}

/** An obstacle that keeps the agent from getting as near to its goal as it must. */
export function occupantOfGoal(agent: CrowdMember, journey: Journey): AgentBody | undefined {
  const { body, crowd } = agent;
  for (let i = 0; i < crowd.standers.length; i++) {
    const other = crowd.standers[i];
    const at = seenFrom(body.surface.seam, journey.goal, other);
    const room = 0.999 * (body.radius + other.radius) - journey.within;
    const dx = at.x - journey.goal.x;
    const dy = at.y - journey.goal.y;
    if (
      room > 0 &&
      dx * dx + dy * dy < room * room &&
      isObstacleTo(agent, other) &&
      !areOnOtherFloors(body.surface, journey.goal, other)
    )
      return other;
  }
  return undefined;
}
