/** Taking links, and the queues at those that take time. */
import { checkInteger, checkNumber, checkOptions } from '../../core/check.js';
import { distance } from '../../geometry/segment.js';
import type { CrowdMember, CrowdState } from '../model/crowd-state.js';
import type { Journey } from '../model/journey.js';
import { Ride } from '../model/ride.js';
import { areOnOtherFloors, onFloorOf } from '../surfaces/floors.js';
import type { Route } from '../surfaces/route.js';
import { isSameLink } from '../surfaces/same-link.js';
import { measureRoute } from './follow-route.js';
import { PATIENCE } from './progress.js';

/** The queue begins this many radii before a link, which leaves room to step off. */
const QUEUE = 5;

/** Whether it may go on towards the next link of its route. It joins the queue on reaching it. */
export function mayApproachLink(agent: CrowdMember, journey: Journey, route: Route): boolean {
  const { body, crowd } = agent;
  const { points } = route;
  let index = route.index + 1;
  while (points[index].traversal !== 'jump') index++;
  const { link } = points[index];
  if (link === undefined || crowd.rules.crossing === undefined) return true;
  // One that cannot get to the front gives up its turn.
  if (
    body.ride === undefined ||
    !isSameLink(body.ride.link, link) ||
    (journey.stalled >= PATIENCE && crowd.isOnBeat(body))
  ) {
    const isInQueue = (): boolean =>
      crowd.neighbours
        .around(body, 2 * (body.radius + crowd.hash.largestRadius), body)
        .some(
          ({ body: other }) =>
            isSameLink(other.ride?.link, link) && other.isResting && other.wayLeft < body.wayLeft,
        );
    const isNear = route.left - points[index].rest < QUEUE * body.radius;
    if (!isNear && !(crowd.shared.riders.length > 0 && crowd.isOnBeat(body) && isInQueue())) return true;
    const crossing = crowd.rules.crossing(link, agent) ?? { seconds: 0 };
    checkOptions('The crossing', crossing, ['seconds', 'capacity']);
    const { seconds, capacity = 1 } = crossing;
    const ride = new Ride(link);
    ride.seconds = checkNumber('seconds', seconds, 0);
    ride.capacity = capacity === Infinity ? capacity : checkInteger('capacity', capacity, 1);
    ride.from.copy(body.surface.seam?.wrapped(points[index - 1]) ?? points[index - 1]);
    ride.to.copy(body.surface.seam?.wrapped(points[index]) ?? points[index]);
    body.ride = ride;
    crowd.shared.riders = [...crowd.shared.riders.filter((id) => id !== body.id), body.id];
  }
  body.ride.seenAt = crowd.ticks;
  return isCalled(agent, body.ride);
}

/** Whether the link has room for it and for all who came before, and they all go its way. */
function isCalled({ body, crowd }: CrowdMember, ride: Ride): boolean {
  let count = 0;
  let isBefore = true;
  for (const id of crowd.shared.riders) {
    const other = crowd.members.get(id)?.body.ride;
    isBefore &&= id !== body.id;
    if (
      !other ||
      !isSameLink(other.link, ride.link) ||
      other.seconds === 0 ||
      !(isBefore || other.hasBoarded)
    )
      continue;
    if (
      ++count >= ride.capacity ||
      distance(other.to, ride.to) > body.radius ||
      areOnOtherFloors(body.surface, other.to, ride.to)
    )
      return ride.seconds === 0;
  }
  return true;
}

/** Takes the link that follows the route's next point. */
export function takeLink(agent: CrowdMember, route: Route): void {
  const { body, crowd } = agent;
  const { ride } = body;
  const { link } = route.points[++route.index];
  route.lane = undefined;
  if (link) crowd.events.post('board', { agent, link });
  if (ride !== undefined && isSameLink(link, ride.link) && ride.seconds > 0) {
    ride.hasBoarded = true;
    ride.ticksLeft = Math.max(1, Math.round(ride.seconds / crowd.tick));
    return;
  }
  // Those who stand on another floor have yet to be gone round.
  if (body.journey && areOnOtherFloors(body.surface, body, route.next)) body.journey.standers = 0;
  body.place(route.next);
  measureRoute(body, route);
  if (link) crowd.events.post('link', { agent, link });
}

/** Moves a rider on by a tick, in a straight line and through anything. */
export function carry(agent: CrowdMember, ride: Ride): void {
  const { body, crowd } = agent;
  const seconds = ride.ticksLeft * crowd.tick;
  body.vx = (ride.to.x - body.x) / seconds;
  body.vy = (ride.to.y - body.y) / seconds;
  body.lastHx = body.hx;
  body.lastHy = body.hy;
  ride.ticksLeft--;
  for (const journey of body.journeys) if (journey.steeredAt === crowd.ticks - 1) journey.steeredAt++;
}

/** After the bodies have moved: lands the riders who are there, and forgets those who have left their queue. */
export function tendLinks(crowd: CrowdState): void {
  const { riders } = crowd.shared;
  let count = 0;
  for (let i = 0; i < riders.length; i++) {
    const agent = crowd.members.get(riders[i]);
    const ride = agent?.body.ride;
    if (agent === undefined || ride === undefined) continue;
    const { body } = agent;
    if (ride.hasBoarded ? ride.ticksLeft > 0 : ride.seenAt === crowd.ticks) {
      riders[count++] = riders[i];
      continue;
    }
    body.ride = undefined;
    if (!ride.hasBoarded) continue;
    body.x = ride.to.x;
    body.y = ride.to.y;
    onFloorOf(ride.to, body);
    body.vx = body.vy = 0;
    body.isChecked = false;
    body.journey?.dropRoute();
    crowd.events.post('link', { agent, link: ride.link });
  }
  if (count < riders.length) riders.length = count;
}
