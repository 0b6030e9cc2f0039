/**
 * Runs a crowd's searches within its budget. Each sees the map as it was when it began, and ends in the tick that
 * pays its last expansion, so a run depends on nothing but the calls that were made.
 */
import type { Point } from '../../geometry/point.js';
import type { CrowdMember, CrowdState } from '../model/crowd-state.js';
import type { Journey } from '../model/journey.js';
import { SearchJob, type SearchRequest } from '../model/search-queue.js';
import { Detour } from '../surfaces/detour.js';
import { copyPlanPoint } from '../surfaces/floors.js';
import { nearestTo, Route, routePointAt, type FoundPath } from '../surfaces/route.js';
import { acceptRoute, leaveRoute } from './accept-route.js';
import { borrowRoute } from './borrowing.js';
import { beginMarch } from './march.js';
import { firstBarredLeg, isLegBarred, obstaclesOn } from './standing.js';

/** What the work around a search costs, in expansions: for each route, and for each place on its path. */
const PER_ROUTE = 100;
const PER_PLACE = 4;
/** The seconds between two looks for a way round standing agents. */
const DETOUR_PAUSE = 1;

/** Puts a journey in the queue, unless it is in it. */
export function requestRoute({ body, crowd }: CrowdMember, journey: Journey): void {
  const { searches } = crowd.shared;
  if (journey.ticket !== 0) return;
  journey.ticket = ++searches.tickets;
  searches.waiting.push({ id: body.id, journey, ticket: journey.ticket });
}

/** Gives a journey the place in the queue of the one that it carries on. */
export function passOnRequest({ shared: { searches } }: CrowdState, journey: Journey): void {
  if (journey.ticket === 0) return;
  const isSame = ({ ticket }: SearchRequest): boolean => ticket === journey.ticket;
  const request =
    searches.job && isSame(searches.job.request) ? searches.job.request : searches.waiting.find(isSame);
  if (request) request.journey = journey;
}

/** Searches until the tick's budget is spent or nobody waits. */
export function search(crowd: CrowdState): void {
  const { searches } = crowd.shared;
  while (crowd.budget > 0) {
    const request = searches.job?.request ?? searches.waiting.shift();
    if (request === undefined) return;
    const { job } = searches;
    const agent = ownerOf(crowd, request);
    // A detour reads the map as it goes.
    if (
      agent === undefined ||
      (job?.stage === 'round' && job.tail.length > 0 && job.edits !== agent.body.edits)
    ) {
      if (request.journey.ticket === request.ticket) request.journey.ticket = 0;
      job?.search?.cancel();
      searches.job = undefined;
    } else if (job === undefined) searches.job = open(agent, request);
    else if (pay(agent, job) && conclude(agent, job, job.found as FoundPath)) searches.job = undefined;
  }
}

/** Finishes the search that is under way, which leaves plain data. Its route still comes when it would have. */
export function finishSearch({ shared: { searches } }: CrowdState): void {
  if (searches.job?.search) advance(searches.job, Infinity);
}

function ownerOf(crowd: CrowdState, { id, journey, ticket }: SearchRequest): CrowdMember | undefined {
  const agent = crowd.members.get(id);
  const isWanted = journey.ticket === ticket && journey.steeredAt >= crowd.ticks - 1;
  return isWanted && agent?.body.isRiding === false ? agent : undefined;
}

/** Undefined if the request needs no search. */
function open(agent: CrowdMember, request: SearchRequest): SearchJob | undefined {
  const { body, crowd } = agent;
  const { journey } = request;
  const { group, target } = journey.order;
  const isForMarch = group?.needsRoute === true;
  const choices =
    group || journey.hasStation ? [] : (target?.all().filter((point) => target.counts(point)) ?? []);
  const isOwn =
    isForMarch || choices.length > 1 || group?.march !== undefined || journey.order.field !== undefined;
  const borrowed = isOwn || journey.stalled > 0.5 ? undefined : borrowRoute(agent, journey);
  if (
    borrowed &&
    (borrowed.isDetour ||
      firstBarredLeg(agent, journey, borrowed) < 0 ||
      journey.standers === crowd.standersMark)
  ) {
    crowd.budget -= PER_ROUTE;
    leaveRoute(body, journey);
    acceptRoute(agent, journey, borrowed);
    return undefined;
  }
  const goals = choices.length > 1 ? choices : [isForMarch ? group.centre : journey.goal];
  const job = new SearchJob(request, {
    from: copyPlanPoint(body),
    goals: goals.map(copyPlanPoint),
    closest: false,
    avoid: [],
    within: journey.within,
  });
  job.goal.copy(journey.goal);
  job.choices = journey.choices;
  job.edits = body.edits;
  job.isForMarch = isForMarch;
  return job;
}

function advance(job: SearchJob, expansions: number): void {
  job.found = job.search?.step(expansions);
  if (job.found === undefined) return;
  job.cost = job.search?.expanded ?? 0;
  job.search = undefined;
}

/** Gives the job's stage what is left of the budget. True if it has ended. */
function pay({ body, crowd }: CrowdMember, job: SearchJob): boolean {
  const { surface } = body;
  if (job.found === undefined) {
    job.search ??= job.tail.length > 0 ? new Detour(surface, body, job.query) : surface.search(job.query);
    advance(job, crowd.budget);
  }
  const owed = job.found === undefined ? Infinity : job.cost - job.paid;
  const share = Math.min(crowd.budget, owed);
  job.paid += share;
  crowd.budget -= share;
  return job.found !== undefined && share === owed;
}

function nextStage(job: SearchJob, stage: SearchJob['stage'], changes: Partial<SearchJob['query']>): false {
  job.stage = stage;
  job.query = { ...job.query, ...changes };
  job.found = undefined;
  job.paid = job.cost = 0;
  return false;
}

/** Hands the route over, or begins the next stage. True if the job is done. */
function conclude(agent: CrowdMember, job: SearchJob, path: FoundPath): boolean {
  const { body, crowd } = agent;
  const { surface } = body;
  const { journey } = job.request;
  if (job.stage === 'path' && path.places.length === 0) return nextStage(job, 'closest', { closest: true });
  if (job.stage === 'closest' && surface.regions === 'labelling') surface.regions = 'exact';
  crowd.budget -= PER_ROUTE + PER_PLACE * path.places.length;
  if (job.direct !== undefined) {
    const route = path.isWhole
      ? roundRoute(agent, job, path)
      : surface.routeAlong(body, job.direct.query, job.direct.path);
    route.isDetour = path.isWhole;
    journey.isWaiting &&= !path.isWhole;
    journey.standers = job.standers;
    journey.nextDetour = crowd.ticks + Math.ceil(DETOUR_PAUSE / crowd.tick);
    return deliver(agent, job, route, job.direct.query.goals);
  }
  const route = surface.routeAlong(body, job.query, path);
  const barred = firstBarredLeg(agent, journey, route);
  if (barred < 0 || (surface.takesBlockers && !path.isWhole)) {
    journey.standers = barred < 0 ? 0 : crowd.standersMark;
    journey.isWaiting &&= barred >= 0 || journey.isRanged;
    return deliver(agent, job, route, job.query.goals);
  }
  job.direct = { query: job.query, path };
  job.standers = crowd.standersMark;
  const changes = { from: copyPlanPoint(body), avoid: obstaclesOn(agent, journey), closest: false };
  if (surface.takesBlockers) return nextStage(job, 'round', changes);
  let rejoin = barred;
  while (rejoin + 1 < route.points.length && isLegBarred(agent, journey, route, rejoin + 1)) rejoin++;
  job.tail = route.points.slice(rejoin);
  return nextStage(job, 'round', { ...changes, goals: [copyPlanPoint(job.tail[0])] });
}

function roundRoute({ body }: CrowdMember, { query, tail, direct }: SearchJob, path: FoundPath): Route {
  if (tail.length === 0 || direct === undefined) return body.surface.routeAlong(body, query, path);
  const { beyond, reason, isBlind } = body.surface.routeAlong(body, direct.query, direct.path);
  const points = path.places.slice(1, -1).map(routePointAt);
  return Object.assign(new Route([...points, ...tail], beyond, reason), { isBlind });
}

function deliver(agent: CrowdMember, job: SearchJob, route: Route, goals: readonly Point[]): true {
  const { body } = agent;
  const { journey } = job.request;
  const { group, field } = journey.order;
  if (job.isForMarch && group) {
    if (group.needsRoute) beginMarch(agent, group, route);
    journey.dropRoute();
    return true;
  }
  const hasMoved =
    job.goal.x !== journey.goal.x || job.goal.y !== journey.goal.y || job.choices !== journey.choices;
  if (goals.length > 1) {
    journey.centre.copy(nearestTo(route.end, goals, body.surface.seam));
    journey.goal.copy(journey.centre);
  }
  route.isDetour ||= field !== undefined;
  leaveRoute(body, journey);
  acceptRoute(agent, journey, route);
  journey.hasGoalMoved = hasMoved;
  journey.edits = job.edits;
  return true;
}
