/**
 * A formation on the move. Its middle runs along one route, no faster than the members keep up. Each member's place
 * lies so far ahead along that route and so far to its side, and the ranks close up where the walls do.
 */
import type { Point } from '../../geometry/point.js';
import { between, distance } from '../../geometry/segment.js';
import type { AgentBody } from '../model/body.js';
import type { CrowdMember, CrowdState } from '../model/crowd-state.js';
import { March, type Group } from '../model/group.js';
import type { Journey } from '../model/journey.js';
import { Route, routePointAt } from '../surfaces/route.js';
import { seenFrom } from '../surfaces/seam.js';
import { leastBy, moved, Vector, vectorOf, wayTo, type Velocity } from '../surfaces/vector.js';
import { steerAlong } from './follow-route.js';
import { uncross } from './places.js';
import { swapStations } from './settling.js';
import { placesInRanks } from './shapes.js';

/** It slows by this share of its pace for each spacing that the members are out of place, but never below the least. */
const SLOWING = 0.25;
const LEAST_PACE = 0.3;
/** The share of its way to its place that a member makes up in a second. */
const CATCHING_UP = 3;
/** It looks for gaps this many spacings ahead of the first rank. */
const LOOK_AHEAD = 3;

interface Marcher {
  readonly body: AgentBody;
  readonly journey: Journey;
}

/** The members that still have the group's orders. */
function marchersOf(crowd: CrowdState, group: Group): Marcher[] {
  return group.members.flatMap((id) => {
    const body = crowd.members.get(id)?.body;
    const journey = body?.journeys.find(({ order }) => order.group === group);
    return body && journey ? { body, journey } : [];
  });
}

/** The point so far along the route. Beyond its ends, it goes on by its entry and exit. */
function pointAlong({ route: { points }, entry, exit }: March, along: number): Vector {
  const rest = points[0].rest - along;
  if (along < 0) return moved(points[0], entry, along);
  if (rest < 0) return moved(points[points.length - 1], exit, -rest);
  let index = 1;
  while (index < points.length - 1 && points[index].rest > rest) index++;
  const [from, to] = [points[index - 1], points[index]];
  const share = (from.rest - rest) / (from.rest - to.rest);
  const point = vectorOf(between(from, to, share));
  if (from.groundY !== undefined) point.groundY = from.groundY + share * ((to.groundY ?? 0) - from.groundY);
  return point;
}

/** The way that a rank faces there. The wider the formation, the more gently it wheels. */
function headingAlong(march: March, along: number, reach: number): Vector {
  return wayTo(pointAlong(march, along - reach), pointAlong(march, along + reach));
}

function reachOf({ layout }: March, spacing: number): number {
  return layout.reduce((most, { y }) => Math.max(most, Math.abs(y)), spacing);
}

/** Sets a formation off along a route from one of its members, as far as the first link or squeeze. */
export function beginMarch({ body, crowd }: CrowdMember, group: Group, { points }: Route): void {
  const count = points.findIndex(({ traversal }) => traversal !== 'walk');
  const path = [routePointAt(body), ...points.slice(0, count < 0 ? undefined : count)];
  const route = new Route(path.filter((point, i) => i === 0 || distance(point, path[i - 1]) > 0));
  group.needsRoute = false;
  if (route.points[0].rest < group.spacing) return;
  group.march = new March(route);
  group.march.layout = (group.shape ?? []).map(vectorOf);
  runOut(body, group, group.march);
  crowd.shared.marching.push(group);
  const marchers = marchersOf(crowd, group);
  regroup(group, group.march, marchers);
}

/**
 * A route's first and last legs may only hook on and off a road. So where there is room, the rear lines up behind
 * the route's general run, and the front goes on along the line of its final places.
 */
function runOut(body: AgentBody, { facing, spacing }: Group, march: March): void {
  const { points } = march.route;
  const [start, end] = [vectorOf(points[0]), vectorOf(points[points.length - 1])];
  const overhang = march.layout.reduce((most, { x }) => Math.max(most, Math.abs(x)), reachOf(march, spacing));
  const run = Math.min(points[0].rest, overhang);
  const roomiest = (from: Vector, sign: number, ways: Vector[]): Vector =>
    leastBy(ways, ({ x, y }) => -roomBeside(body, from, new Vector(sign * x, sign * y), overhang)) as Vector;
  const approach = wayTo(pointAlong(march, points[0].rest - run), end);
  const onward = moved(new Vector(), facing, approach.x * facing.x + approach.y * facing.y < 0 ? -1 : 1);
  march.entry = roomiest(start, -1, [wayTo(start, pointAlong(march, run)), wayTo(start, points[1])]);
  march.exit = roomiest(end, 1, [onward, approach, wayTo(points[points.length - 2], end)]);
}

/** Moves every formation on by a tick. */
export function advanceMarches(crowd: CrowdState): void {
  const { shared } = crowd;
  if (shared.marching.length > 0) shared.marching = shared.marching.filter((group) => advance(crowd, group));
}

/** False once the march has ended. */
function advance(crowd: CrowdState, group: Group): boolean {
  const march = group.march as March;
  const marchers = marchersOf(crowd, group);
  const { points } = march.route;
  const isOnBeat = marchers.length > 0 && crowd.isOnBeat(marchers[0].body);
  group.needsRoute = isOnBeat && isCut(march, marchers[0].body);
  if (marchers.length === 0 || march.along >= points[0].rest || group.needsRoute) {
    group.march = undefined;
    for (const { journey } of marchers) journey.hasGoalMoved = true;
    if (!group.keepsPlaces && !group.needsRoute)
      trade(marchers, ({ centre, station }) => moved(centre, station, 1), swapStations);
    return false;
  }
  if (isOnBeat) regroup(group, march, marchers);
  let pace = Infinity;
  let [sum, most] = [0, 0];
  for (const { body, journey } of marchers) {
    const place = seenFrom(body.surface.seam, body, march.places[journey.seat]);
    const { x, y } = march.headings[journey.seat];
    const behind = Math.max(0, (place.x - body.x) * x + (place.y - body.y) * y);
    const lag = behind + Math.abs((place.x - body.x) * y - (place.y - body.y) * x) / 2;
    sum += lag;
    most = Math.max(most, lag);
    if (body.maxSpeed > 0) pace = Math.min(pace, body.maxSpeed);
  }
  const share = Math.max(
    LEAST_PACE,
    Math.min(1, 1.02 - (SLOWING * (sum / marchers.length + most / 2)) / group.spacing),
  );
  march.speed = pace < Infinity ? share * pace : 0;
  march.along = Math.min(points[0].rest, march.along + march.speed * crowd.tick);
  placeMembers(group, march, marchers);
  return true;
}

function regroup(group: Group, march: March, marchers: readonly Marcher[]): void {
  const isNarrowed = arrange(group, march, marchers);
  if (group.keepsPlaces && !isNarrowed)
    for (const { body, journey } of marchers) journey.seat = group.members.indexOf(body.id);
  placeMembers(group, march, marchers);
  if (group.keepsPlaces && !isNarrowed) return;
  trade(
    marchers,
    ({ seat }) => march.places[seat],
    (a, b) => ([a.seat, b.seat] = [b.seat, a.seat]),
  );
}

/** Whether a wall has been built across the rest of the route. */
function isCut(march: March, { surface, edits }: AgentBody): boolean {
  if (march.edits === edits) return false;
  const { points } = march.route;
  const ahead = [
    pointAlong(march, march.along),
    ...points.filter(({ rest }) => rest < points[0].rest - march.along),
  ];
  march.edits = edits;
  return ahead.some((point, i) => i > 0 && !surface.isClear(ahead[i - 1], point));
}

/** Has members trade seats, or at the end their places, so that none has to push past another. */
function trade(
  marchers: readonly Marcher[],
  placeOf: (journey: Journey) => Point,
  swap: (a: Journey, b: Journey) => void,
): void {
  const places = marchers.map(({ body, journey }) => seenFrom(body.surface.seam, body, placeOf(journey)));
  uncross(
    marchers.map(({ body }) => body),
    places,
    (i, j) => {
      swap(marchers[i].journey, marchers[j].journey);
      return true;
    },
  );
}

/** How far a body's centre can go from a point in one direction, up to `most`. */
function roomBeside(body: AgentBody, point: Vector, way: Vector, most: number): number {
  const { surface } = body;
  const clearance = surface.clearanceOf(body);
  let [clear, blocked] = [0, most + clearance];
  if (surface.isClear(point, moved(point, way, blocked))) return most;
  while (blocked - clear > body.radius / 4) {
    const middle = (clear + blocked) / 2;
    if (surface.isClear(point, moved(point, way, middle))) clear = middle;
    else blocked = middle;
  }
  return Math.max(0, clear - clearance);
}

/** Lays the members out for the room that there is: in their shape, or in as many files as pass the narrowest gap. True if the latter. */
function arrange(group: Group, march: March, marchers: readonly Marcher[]): boolean {
  const { spacing } = group;
  const { route, along, layout } = march;
  const { body } = marchers[0];
  const seats = marchers.map(({ journey }) => journey.seat);
  let places = seats.map((seat) => (group.shape as Vector[])[seat]);
  const span = (values: number[]): number[] => [Math.min(...values), Math.max(...values)];
  const [left, right] = span(places.map(({ y }) => y));
  const [, front] = span(places.map(({ x }) => x));
  const [rear] = span(seats.map((seat) => layout[seat].x));
  const reach = reachOf(march, spacing);
  const first = Math.max(0, along + rear);
  const last = Math.min(route.points[0].rest, along + front + LOOK_AHEAD * spacing + (right - left) / 2);
  const rooms: number[][] = [];
  for (let at = first; at <= last || rooms.length === 0; at += spacing / 2) {
    const { x, y } = headingAlong(march, at, reach);
    const most = Math.max(right, 0) - Math.min(left, 0);
    rooms.push(
      [1, -1].map((side) => roomBeside(body, pointAlong(march, at), new Vector(side * y, -side * x), most)),
    );
  }
  const width = Math.min(...rooms.map(([toLeft, toRight]) => toLeft + toRight));
  const isNarrowed = width < 0.999 * (right - left);
  if (isNarrowed) {
    // Those in front and in the middle go first.
    const order = [...places.keys()].sort(
      (a, b) => places[b].x - places[a].x || Math.abs(places[a].y) - Math.abs(places[b].y),
    );
    const files = Math.floor(width / spacing) + 1;
    const narrow = [...places];
    for (let start = 0; start < order.length; start += files) {
      const row = order.slice(start, start + files).sort((a, b) => places[a].y - places[b].y);
      placesInRanks([row.length], spacing).forEach(
        ({ y }, i) => (narrow[row[i]] = new Vector(front - (start / files) * spacing, y)),
      );
    }
    places = narrow;
  }
  const [least, most] = span(places.map(({ y }) => y));
  places.forEach(({ x, y }, i) => {
    // A route hugs its corners, so a rank moves over to where the room is.
    const sample = Math.max(0, Math.min(rooms.length - 1, Math.round((2 * (along + x - first)) / spacing)));
    const near = rooms.slice(Math.max(0, sample - 2), sample + 2 * LOOK_AHEAD);
    const wary = [0, 1].map((side) => Math.min(...near.map((room) => room[side])));
    const [toLeft, toRight] = wary[0] + wary[1] >= most - least ? wary : rooms[sample];
    const shift = Math.max(-toLeft - least, Math.min(0, toRight - most));
    layout[seats[i]] = new Vector(x, Math.max(-toLeft, Math.min(toRight, y + shift)));
  });
  return isNarrowed;
}

function placeMembers({ spacing }: Group, march: March, marchers: readonly Marcher[]): void {
  const { route, along, layout } = march;
  const reach = reachOf(march, spacing);
  for (const { body, journey } of marchers) {
    const { x, y } = layout[journey.seat];
    const heading = headingAlong(march, along + x, reach);
    const nearest = pointAlong(march, Math.max(0, Math.min(route.points[0].rest, along + x)));
    const onRoute = pointAlong(march, along + x);
    const place = moved(onRoute, new Vector(-heading.y, heading.x), y);
    const usable = [place, onRoute].find((point) => body.surface.isClear(nearest, point));
    march.headings[journey.seat] = heading;
    march.places[journey.seat] = usable ?? nearest;
  }
  for (let seat = 0; seat < layout.length; seat++) {
    march.headings[seat] ??= new Vector();
    march.places[seat] ??= new Vector();
  }
}

/** Steers a member to its place, and along with it once that is in sight. False if it is as good as there. */
export function keepStep(body: AgentBody, journey: Journey, route: Route, velocity: Velocity): boolean {
  const { speed, headings } = journey.order.group?.march as March;
  if (!route.isOnLastLeg || route.lane) {
    steerAlong(body, route, velocity);
    return true;
  }
  const { x, y } = headings[journey.seat];
  const [dx, dy] = [route.next.x - body.x, route.next.y - body.y];
  const behind = dx * x + dy * y;
  // One that is ahead of its place waits for it.
  const forward = Math.max(0, speed + CATCHING_UP * behind);
  const sideways = CATCHING_UP * (dy * x - dx * y) * (forward > 0 ? 1 : body.radius / (body.radius - behind));
  velocity.x = forward * x - sideways * y;
  velocity.y = forward * y + sideways * x;
  if (forward > 0 && route.gap > 2 * body.radius) return true;
  journey.stalled = journey.lingered = 0;
  journey.leastLeft = Infinity;
  return false;
}
