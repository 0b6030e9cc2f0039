/**
 * Carries out a knot's plan. Nobody keeps to its turns: each goes on as soon as those who were to pass its next spot
 * before it have done so, which is just as safe, and lets the quick go at their own pace.
 */
import type { Point } from '../../geometry/point.js';
import { distance } from '../../geometry/segment.js';
import { CLAIM, type AgentBody } from '../model/body.js';
import type { CrowdState } from '../model/crowd-state.js';
import type { KnotJob } from '../model/knot-job.js';
import type { Knot, KnotMember } from '../model/knot.js';
import { pulled } from '../surfaces/detour.js';
import { Route, routePointAt, type RoutePoint } from '../surfaces/route.js';
import { seenFrom, type Seam } from '../surfaces/seam.js';
import type { Surface } from '../surfaces/surface.js';
import { wayTo, type Velocity } from '../surfaces/vector.js';
import { setOutAgain } from '../travel/accept-route.js';
import { measureRoute, passPoints, steerAlong } from '../travel/follow-route.js';
import { PATIENCE } from '../travel/progress.js';

/** Two ways from one spot make a sharp turn if the cosine between them is above this: a right angle is one. */
const SHARP = -0.2;
/** Bodies pass with ease if they keep this many times the spacing apart. */
const CLEAR = 1.1;
/** A spot is reached within this share of the spacing. */
const NEAR = 0.45;
/** A plan is made anew after this many seconds in which nobody gets on. */
const STUCK = 0.6;

/** After this many plans in a row that have stopped, avoidance gets a turn at shaking things loose. */
const RETRIES = 4;

/** Sets some bodies on a new plan. Its other members have gone their own ways meanwhile. */
export function beginKnot(crowd: CrowdState, knot: Knot, bodies: readonly AgentBody[]): void {
  for (const { id, move } of knot.members) {
    const body = bodies.find((other) => other.id === id);
    if (body === undefined) {
      knot.remove(id);
      continue;
    }
    const { journey } = body;
    body.knot = knot;
    knot.memberOf(id).move = new Route(straightened(body.surface, knot, body, move.points));
    if (journey?.phase === 'arrived' && journey.leftAtStop === 0) setOutAgain(body, journey);
    // Old shoves are no sign that this plan has failed.
    if (journey) journey.returns = Math.min(journey.returns, 1);
  }
  crowd.shared.knots.push(knot);
}

/** The corners of the way from a point along some footholds. A way with a squeeze keeps them all. */
function straightened(
  surface: Surface,
  { spacing }: Knot,
  start: Point,
  footholds: readonly RoutePoint[],
): RoutePoint[] {
  const points = [routePointAt(start), ...footholds.map((point) => point.copy())];
  // The plan may have been made while the body was on the other side of a seam.
  for (let i = 1; surface.seam && i < points.length; i++)
    Object.assign(points[i], seenFrom(surface.seam, points[i - 1], points[i]));
  if (points.some(({ traversal }) => traversal === 'squeeze'))
    return points.slice(points[1].traversal === 'walk' ? 1 : 0);
  const isFree = (from: Point, to: Point): boolean =>
    distance(from, to) < 3 * spacing && surface.isClear(from, to);
  return pulled(points, isFree).slice(1);
}

/** Takes a body out of its knot, and of one that is being planned, to go on by itself. */
export function leaveKnot(body: AgentBody): void {
  const { knot, journey } = body;
  body.awaitsPlan = false;
  if (knot === undefined) return;
  knot.remove(body.id);
  body.knot = undefined;
  body.nextKnot = body.clock.ticks;
  if (journey === undefined || journey.isStopped) return;
  journey.dropRoute();
  journey.stalled = Math.min(journey.stalled, PATIENCE);
}

export function dissolve(crowd: CrowdState, knot: Knot): void {
  for (const { id } of knot.members) leaveKnot(crowd.members.get(id)?.body as AgentBody);
}

/** Forgets the plans that are done. One that has come to a stop is made anew, around a member that is held up. */
export function tendKnots(crowd: CrowdState): void {
  const { shared } = crowd;
  if (shared.knots.length === 0) return;
  for (const knot of shared.knots) {
    if (shared.knotJob && isBeingReplaced(crowd, knot, shared.knotJob)) continue;
    knot.stalled += crowd.tick;
    if (knot.stalled <= Math.max(STUCK, 3 * crowd.tick) || knot.members.length === 0) continue;
    const { id } = knot.members.find(({ hasReached }) => !hasReached) ?? knot.members[0];
    if (knot.stalled > Math.max(2 * STUCK, 6 * crowd.tick) || knot.retries >= RETRIES) dissolve(crowd, knot);
    else shared.jammed = id;
  }
  shared.knots = shared.knots.filter(({ members }) => members.length > 0);
}

function isBeingReplaced({ members }: CrowdState, knot: Knot, job: KnotJob): boolean {
  return knot.members.some(({ id }) => id === job.id || members.get(id)?.body.awaitsPlan);
}

/** Whether someone is still leaving a spot by so sharp a turn that one who followed it there would be in its way. */
function isLeftSharply(
  { members, spots, spacing }: Knot,
  from: number,
  spot: number,
  seam: Seam | undefined,
): boolean {
  const corner = spots[spot];
  for (const { path, at, hasReached } of members) {
    if (hasReached || at === 0 || path[at - 1] !== spot) continue;
    const [before, after] = [seenFrom(seam, corner, spots[from]), seenFrom(seam, corner, spots[path[at]])];
    const [a, b] = [wayTo(corner, before), wayTo(corner, after)];
    // The two would be nearest when both are half way.
    if (a.x * b.x + a.y * b.y > SHARP && distance(before, after) / 2 < CLEAR * spacing) return true;
  }
  return false;
}

/** Whether a member's next spot is free, or about to be. Those in a ring all move at once. */
function mayGoOn(knot: Knot, member: KnotMember, seam: Seam | undefined): boolean {
  let link = member;
  for (let left = knot.members.length; left > 0; left--) {
    const spot = link.path[link.at + 1];
    const queue = knot.queues[spot] as number[] | undefined;
    if (queue?.[0] === link.id) return !isLeftSharply(knot, link.path[link.at], spot, seam);
    if (queue?.[1] !== link.id) return false;
    link = knot.memberOf(queue[0]);
    if (link === member) return true;
    if (!link.hasReached || link.path[link.at] !== spot) return false;
  }
  return false;
}

function goOn(body: AgentBody, knot: Knot, member: KnotMember): void {
  const { seam } = body.surface;
  const [from, to] = [member.path[member.at], member.path[++member.at]];
  const queue = knot.queues[from];
  const start = seenFrom(seam, body, knot.spots[from]);
  const footholds = knot.bends[`${from} ${to}`] ?? [routePointAt(knot.spots[to])];
  queue.splice(queue.indexOf(member.id), 1);
  member.move = new Route(straightened(body.surface, knot, start, footholds));
  // It has come only near its spot, and a corner may hide the next from there.
  if (!body.surface.isClear(body, member.move.next))
    member.move = new Route([routePointAt(start), ...member.move.points]);
  member.hasReached = false;
  member.leastLeft = Infinity;
  member.turned = 0;
}

/** Replaces a member's wish with the next move of the plan, or with standing still until there is one. */
export function steerInKnot(body: AgentBody, velocity: Velocity): void {
  const { journey, knot } = body;
  const { seam } = body.surface;
  // Some other behaviour has taken it over.
  if (journey === undefined && (velocity.x !== 0 || velocity.y !== 0)) return leaveKnot(body);
  if (knot === undefined || body.awaitsPlan) return void (velocity.x = velocity.y = 0);
  const member = knot.memberOf(body.id);
  measureRoute(body, member.move);
  passPoints(body, member.move);
  // One that is wedged against others must get right onto its spot, or the next move could be blocked by a corner.
  const isWedged = !member.hasReached && (member.at === 0 || body.isHindered);
  member.hasReached =
    member.move.left < (isWedged ? NEAR / 3 : NEAR) * knot.spacing && member.move.isOnLastLeg;
  if (member.hasReached && member.at === member.path.length - 1) return leaveKnot(body);
  if (member.hasReached && mayGoOn(knot, member, seam)) {
    goOn(body, knot, member);
    measureRoute(body, member.move);
    if (journey?.phase === 'held-up') journey.resume();
    if (journey) journey.stalled = journey.lingered = 0;
  }
  const { move } = member;
  // Turning to face the way is progress too, but swaying to and fro is not.
  const isTurning = body.isTurning && !body.isHindered && member.turned < 2 * Math.PI;
  if (isTurning) member.turned += body.turnRate * body.clock.tick;
  if (!member.hasReached && (move.left < member.leastLeft - body.radius / 10 || isTurning)) {
    member.leastLeft = Math.min(member.leastLeft, move.left);
    knot.stalled = 0;
  }
  velocity.x = velocity.y = 0;
  move.short = mayGoOn(knot, member, seam) ? -knot.spacing : 0;
  if (move.left > body.radius / 10) steerAlong(body, move, velocity);
  body.lane = move.lane;
  body.claim = CLAIM;
  // Of those who are wedged together, the one with farthest to go is let out first.
  body.rank = member.hasReached ? 1 : knot.spacing / (knot.spacing + member.leastLeft);
}
