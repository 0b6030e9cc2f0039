/** The surveyed ground becomes a roadmap, and `planTogether` says who passes which spot after whom. */
import { NONE } from '../../core/frontier.js';
import type { Effort } from '../../core/job.js';
import type { Point } from '../../geometry/point.js';
import { seededRandom } from '../../random/index.js';
import type { Entrant, KnotJob } from '../model/knot-job.js';
import { Knot, KnotMember } from '../model/knot.js';
import { Route } from '../surfaces/route.js';
import type { Seam } from '../surfaces/seam.js';
import type { Footholds } from '../surfaces/surface.js';
import { SpacedPoints } from '../travel/places.js';
import { planningTogether } from '../turns/plan-together.js';
import { Roadmap } from './roadmap.js';
import { goalsOf, spreadOut } from './trips.js';

/** The planner may try this many moves, and this many turns at least. */
const MOVES = 4000;
const LEAST_TURNS = 300;
/** Bodies that fill a smaller ring of spots have no room to go round it all at once. */
const LEAST_RING = 5;
/** Places that are this many radii apart can each be a spot. */
const PLACES_APART = 2.15;
/** In expansions: listing a move of the plan, and finding a member's way onto it. */
const PER_MOVE = 5;
const PER_MEMBER = 100;

export interface KnotPlan {
  /** Of those who had to move. */
  readonly ids: readonly number[];
  /** Undefined if there is no plan, or no need of one. */
  readonly knot?: Knot;
}

/** Takes out each trip to and fro that lets nobody by. */
function* dropDetours(paths: number[][]): Effort {
  const holders: Map<number, number>[] = [];
  for (const turn of paths[0].keys()) {
    holders.push(new Map(paths.map((path, agent) => [path[turn], agent])));
    yield paths.length;
  }
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const [agent, path] of paths.entries()) {
      for (let turn = 0; turn + 1 < path.length; turn++) {
        const spot = path[turn];
        if (path[turn + 1] === spot) continue;
        let back = turn + 1;
        while (back < path.length && !holders[back].has(spot)) back++;
        yield back - turn;
        if (path[back] !== spot) continue;
        for (let between = turn + 1; between < back; between++) {
          holders[between].delete(path[between]);
          holders[between].set((path[between] = spot), agent);
        }
        hasChanged = true;
      }
    }
  }
}

/**
 * Ends each path soon after it has left the passages and the ground on which others wait for them, as avoidance does
 * better in the open. The path of one who never needs a passage is left whole.
 */
function cutShort(roadmap: Roadmap, paths: readonly number[][]): number[][] {
  const contested = new Set<number>();
  for (const path of paths) {
    const last = path.findLastIndex((spot) => roadmap.isNarrow(spot));
    for (const spot of last < 0 ? path : path.slice(0, last + 1)) contested.add(spot);
  }
  return paths.map((path) => {
    const last = path.findLastIndex((spot) => contested.has(spot));
    return path.slice(0, last + 2);
  });
}

function* knotOf(roadmap: Roadmap, entrants: readonly Entrant[], paths: readonly number[][]): Effort<Knot> {
  const knot = new Knot(roadmap.spots, roadmap.spacing);
  const turns = Math.max(...paths.map(({ length }) => length));
  knot.queues = roadmap.spots.map(() => []);
  for (let turn = 0; turn < turns; turn++) {
    paths.forEach((path, i) => {
      if (turn >= path.length || path[turn] === path[turn - 1]) return;
      knot.queues[path[turn]].push(entrants[i].id);
      const key = `${path[turn - 1]} ${path[turn]}`;
      const bends = turn === 0 || key in knot.bends ? undefined : roadmap.bendsOf(path[turn - 1], path[turn]);
      if (bends) knot.bends[key] = bends;
    });
    yield PER_MOVE * paths.length;
  }
  for (const [i, { id, point, foothold }] of entrants.entries()) {
    const path = paths[i].filter((spot, turn) => spot !== paths[i][turn - 1]);
    const [start] = path;
    // One who is in nobody's way is left in peace.
    if (path.length === 1 && knot.queues[start].length === 1 && roadmap.spotOf(foothold) === start) continue;
    const member = new KnotMember(id, path);
    member.move = new Route(roadmap.wayFrom(point, foothold, start));
    knot.members.push(member);
    yield PER_MEMBER;
  }
  return knot;
}

/** By foothold, the points at which journeys end. A plan that left them all a little off would start a new jam. */
function placesOf({ entrants, widest }: KnotJob): Map<number, Point> {
  const taken = new SpacedPoints(PLACES_APART * widest.radius);
  const places = new Map<number, Point>();
  for (const { goal, end } of entrants) {
    if (end === undefined || goal === NONE || places.has(goal) || !taken.hasRoomFor(end)) continue;
    taken.add(end);
    places.set(goal, end);
  }
  return places;
}

/** It reads nothing but its arguments, and changes none. */
export function* planKnot(
  job: KnotJob,
  seam: Seam | undefined,
  { spacing, areSamples }: Pick<Footholds, 'spacing' | 'areSamples'>,
): Effort<KnotPlan> {
  const { scale, seed, retries } = job;
  const roadmap = new Roadmap(seam, spacing * job.widest.radius);
  yield* roadmap.build(job.ground, areSamples ? placesOf(job) : new Map());
  // Those who stand in the open are left to be shoved aside, unless that has failed.
  const entrants = job.entrants.filter(
    ({ foothold, isStanding }) =>
      roadmap.spotOf(foothold) !== undefined &&
      (!isStanding || scale > 2 || roadmap.isCramped(roadmap.spotOf(foothold))),
  );
  const ids = entrants.map(({ id }) => id);
  if (ids.length < 2) return { ids };
  const starts = yield* spreadOut(
    roadmap,
    entrants.map(({ point }) => point),
    entrants.map(({ foothold }) => roadmap.spotOf(foothold) as number),
    retries > 0 ? seededRandom(seed) : () => 0,
  );
  const goals = starts && (yield* goalsOf(roadmap, entrants, starts));
  if (!goals) return { ids };
  const trips = starts.map((from, i) => ({ from, to: goals[i] }));
  const maxExpansions = Math.max(LEAST_TURNS, Math.floor((scale * MOVES) / ids.length));
  const { status, turns, paths } = yield* planningTogether(
    { network: roadmap },
    trips,
    { maxExpansions, seed },
    LEAST_RING,
  );
  if (status !== 'found' || turns === 0) return { ids };
  yield* dropDetours(paths);
  return { ids, knot: yield* knotOf(roadmap, entrants, cutShort(roadmap, paths)) };
}
