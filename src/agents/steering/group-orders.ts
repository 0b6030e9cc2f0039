/** Orders for a whole group: each member gets a journey with a place of its own. */
import { directionAt } from '../../geometry/angles.js';
import type { Point } from '../../geometry/point.js';
import { distance } from '../../geometry/segment.js';
import type { Agent } from '../agent.js';
import { bodyOf } from '../model/body.js';
import { Group } from '../model/group.js';
import type { Journey } from '../model/journey.js';
import { areOnOtherFloors, placeOf, planOf } from '../surfaces/floors.js';
import { distanceOver, seenFrom } from '../surfaces/seam.js';
import { leastBy, moved, Vector, vectorOf, wayTo } from '../surfaces/vector.js';
import { travel } from '../travel/journey-runner.js';
import { inRanks, placesAround, placesOnRings } from '../travel/places.js';
import { requestRoute } from '../travel/searching.js';
import { middleOf, placesInRanks, ranksOf, type Formation } from '../travel/shapes.js';
import { hasRoomAt } from '../travel/stations.js';
import { aim, watchTarget } from '../travel/watch-target.js';
import type { Behaviour } from './behaviour.js';
import { blend, type Weighted } from './combine.js';
import { described, Live } from './recipe.js';
import { TargetReader } from './target.js';

/** A ring lies this many times the radii from its target. */
const STANDOFF = 1.1;

/** Checked options. */
export interface GroupOrder<Data> {
  readonly spacing: number;
  readonly alongside?: Behaviour<Data> | Weighted<Data>;
  readonly formation?: Formation;
  readonly facing?: number;
  readonly within?: number;
}

/** A member's journey to its place around the group's centre, or around a target. */
export function member<Data>(group: Group, target?: Point): Behaviour<Data> {
  return described('member', [group, target && new Live(target)], (agent) =>
    travel(agent, {
      target: new TargetReader(target ?? group.centre, agent),
      searches: true,
      within: 0,
      group,
    }),
  );
}

function journeyIn<Data>(group: Group, { body }: Agent<Data>): Journey | undefined {
  return body.journeys.find(({ order }) => order.group === group);
}

/** The group that these agents make up already, if it was given the same options and nearly the same point. */
function groupOf<Data>(agents: readonly Agent<Data>[], point: Point, options: string): Group | undefined {
  const { body } = agents[0];
  const group = body.journeys.find(({ order }) => order.group)?.order.group;
  if (group?.options !== options || agents.some((agent) => !journeyIn(group, agent))) return undefined;
  if (areOnOtherFloors(body.surface, group.asked, point)) return undefined;
  const slight = group.isRing
    ? Infinity
    : Math.max(group.spacing, Math.min(body.wayLeft, distance(body, point)) / 8);
  const isWhole = group.members.filter((id) =>
    agents[0].crowd.members.get(id)?.body.journeys.some(({ order }) => order.group === group),
  );
  return isWhole.length === agents.length && distanceOver(body.surface.seam, group.asked, point) <= slight
    ? group
    : undefined;
}

/**
 * Gives every member the order. They queue for routes from the middle outwards, so that each finds a neighbour to
 * borrow one from.
 * @param stations Left out for a group that has its places.
 */
function enlist<Data>(
  group: Group,
  agents: readonly Agent<Data>[],
  trip: Behaviour<Data>,
  { alongside }: GroupOrder<Data>,
  stations?: readonly Vector[],
): void {
  const orders = alongside === undefined ? trip : blend(trip, alongside);
  const before = agents.map((agent) => journeyIn(group, agent) as Journey);
  for (const agent of agents) agent.steer(orders);
  if (stations !== undefined) {
    group.members = agents.map(({ id }) => id);
    group.extent = stations.reduce((most, station) => Math.max(most, distance(station, new Vector())), 0);
  }
  const leader = leaderOf(agents);
  const away = agents.map(({ body }) => distanceOver(body.surface.seam, leader.body, body));
  for (const index of [...agents.keys()].sort((a, b) => away[a] - away[b])) {
    const agent = agents[index];
    const journey = journeyIn(group, agent) as Journey;
    journey.station.copy(stations?.[index] ?? before[index].station);
    journey.seat = stations ? index : before[index].seat;
    journey.hasStation = true;
    if (stations === undefined || group.isRing || !watchTarget(agent, journey)) continue;
    aim(agent.body, journey);
    requestRoute(agent, journey);
  }
}

function positionsOf<Data>(agents: readonly Agent<Data>[], from: Point): Vector[] {
  return agents.map(({ body }) => vectorOf(seenFrom(body.surface.seam, from, body)));
}

function leaderOf<Data>(agents: readonly Agent<Data>[]): Agent<Data> {
  const positions = positionsOf(agents, agents[0].body);
  const middle = middleOf(positions);
  return agents[leastBy(agents.keys(), (i) => distance(positions[i], middle)) ?? 0];
}

/** Sends agents to places around a point, and gives those. */
export function send<Data>(agents: readonly Agent<Data>[], point: Point, order: GroupOrder<Data>): Point[] {
  const { spacing, formation, facing } = order;
  const { body } = leaderOf(agents);
  const { surface } = body;
  const options = JSON.stringify([spacing, formation, facing]);
  surface.refresh?.();
  const centre = vectorOf(surface.contains(point) ? point : (surface.snap(point, body) ?? point));
  const old = groupOf(agents, point, options);
  const fits = (agent: Agent<Data>): boolean => {
    const place = moved(centre, journeyIn(old as Group, agent)?.station as Vector, 1);
    return surface.contains(place);
  };
  const group = old && (distance(old.centre, centre) === 0 || agents.every(fits)) ? old : new Group();
  group.centre.copy(centre);
  if (group === old) enlist(group, agents, member(group), order);
  else {
    Object.assign(group, { options, spacing }).asked.copy(point);
    const positions = positionsOf(agents, body);
    const way = wayTo(middleOf(positions), seenFrom(surface.seam, body, centre));
    const places = formation
      ? placesInFormation(
          group,
          agents,
          positions,
          formation,
          facing === undefined ? way : directionAt(facing),
        )
      : placesInCluster(group, agents, positions, way);
    enlist(
      group,
      agents,
      member(group),
      order,
      places.map((place) => moved(place, centre, -1)),
    );
  }
  return agents.map((agent) => {
    const place = moved(centre, journeyIn(group, agent)?.station as Vector, 1);
    return placeOf(surface, surface.seam?.wrapped(place) ?? place);
  });
}

/** The widest of some agents, for whom any place is wide enough. */
function widestOf<Data>(agents: readonly Agent<Data>[]): Agent<Data> {
  return leastBy(agents, ({ radius }) => -radius) ?? agents[0];
}

/**
 * Those in front get the far places, so that nobody has to push through the ones who came first. If there are too
 * few places, the last are sent to the centre itself.
 */
function placesInCluster<Data>(
  { centre, spacing }: Group,
  agents: readonly Agent<Data>[],
  positions: Point[],
  way: Point,
): Vector[] {
  const places = placesAround(widestOf(agents).body, vectorOf(centre), spacing, agents.length);
  const widths = [Math.ceil(Math.sqrt(places.length))];
  const ranked = inRanks(places, way, widths);
  const dealt = agents.map(() => centre);
  inRanks(positions, way, widths).forEach((index, i) => (dealt[index] = places[ranked[i]] ?? centre));
  return dealt;
}

/** Also gives the group its shape. A place that lies in or behind a wall gives way to the nearest that is free. */
function placesInFormation<Data>(
  group: Group,
  agents: readonly Agent<Data>[],
  positions: Point[],
  formation: Formation,
  way: Point,
): Vector[] {
  const { centre, spacing } = group;
  const { body } = widestOf(agents);
  let shape: Vector[];
  if (typeof formation === 'string') {
    const ranks = ranksOf(formation, agents.length);
    const places = placesInRanks(ranks, spacing);
    const middle = middleOf(places);
    shape = [...places];
    inRanks(positions, way, ranks).forEach((index, i) => (shape[index] = moved(places[i], middle, -1)));
  } else shape = formation.slice(0, agents.length).map(vectorOf);
  Object.assign(group, { shape, needsRoute: true, keepsPlaces: typeof formation !== 'string' });
  group.facing.copy(way);
  const places = shape.map(({ x, y }) => moved(moved(centre, way, x), new Vector(-way.y, way.x), y));
  const fits = places.map((place) => hasRoomAt(body, place) && body.surface.isClear(centre, place));
  const kept = places.filter((_, i) => fits[i]);
  const spare = placesAround(body, vectorOf(centre), spacing, places.length - kept.length, kept);
  return places.map((place, i) => {
    if (fits[i] || spare.length === 0) return fits[i] ? place : centre;
    return spare.splice(leastBy(spare.keys(), (index) => distance(spare[index], place)) ?? 0, 1)[0];
  });
}

/** Sends agents to places evenly round a target, which they keep as it moves. */
export function surround<Data>(agents: readonly Agent<Data>[], target: Point, order: GroupOrder<Data>): void {
  const { spacing, within } = order;
  const { body } = widestOf(agents);
  const options = JSON.stringify(['ring', spacing, within]);
  const centre = vectorOf(bodyOf(target) ?? planOf(body.surface, 'target', target));
  const old = groupOf(agents, centre, options);
  const before = old && journeyIn(old, agents[0])?.order.target?.nearest();
  const isSame =
    before &&
    !areOnOtherFloors(body.surface, before, centre) &&
    (bodyOf(target) ? bodyOf(before) === bodyOf(target) : distance(before, centre) <= body.radius);
  if (old && isSame) return enlist(old, agents, member(old, target), order);
  const group = Object.assign(new Group(), { options, spacing, isRing: true });
  const ring = within ?? STANDOFF * (body.radius + (bodyOf(target)?.radius ?? body.radius));
  body.surface.refresh?.();
  enlist(
    group,
    agents,
    member(group, target),
    order,
    placesOnRings(body, positionsOf(agents, centre), centre, ring, spacing),
  );
}
