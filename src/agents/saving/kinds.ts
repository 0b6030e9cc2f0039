/** What a snapshot can make again by name. */
import { Group, March } from '../model/group.js';
import { KnotJob } from '../model/knot-job.js';
import { Knot, KnotMember } from '../model/knot.js';
import { Ride } from '../model/ride.js';
import { SearchJob, SearchQueue } from '../model/search-queue.js';
import { evade, flee, pursue, seek } from '../steering/chase.js';
import { blend, far, near, when } from '../steering/combine.js';
import { drive } from '../steering/drive.js';
import { alignment, cohesion, separation } from '../steering/flock.js';
import { arrive, follow, goTo } from '../steering/go-to.js';
import { member } from '../steering/group-orders.js';
import { keepOffWalls } from '../steering/keep-off-walls.js';
import { patrol } from '../steering/patrol.js';
import { wander } from '../steering/wander.js';
import { Lane } from '../surfaces/lane.js';
import { Route, RoutePoint } from '../surfaces/route.js';
import { Vector } from '../surfaces/vector.js';

/** An argument that the saved fields replace. */
const LATER = undefined as never;

/**
 * Each class of state, as a blank. Filling in a real one, and not a bare object with its prototype, keeps the hidden
 * class that the hot loops know.
 */
export const BLANKS: Record<string, () => object> = {
  vector: () => new Vector(),
  point: () => new RoutePoint(),
  route: () => new Route(),
  lane: () => new Lane(new Vector(), new Vector(1, 0), 0),
  ride: () => new Ride(LATER),
  group: () => new Group(),
  march: () => new March(LATER),
  knot: () => new Knot(),
  knotMember: () => new KnotMember(),
  knotJob: () => new KnotJob(LATER, LATER, LATER, LATER, LATER, LATER),
  queue: () => new SearchQueue(),
  job: () => new SearchJob(LATER, LATER),
};

/** Those to which several may refer. */
export const SHARED = ['group', 'knot'];

export const MAKERS: Record<string, (...args: never[]) => unknown> = {
  alignment,
  arrive,
  blend,
  cohesion,
  drive,
  evade,
  far,
  flee,
  follow,
  goTo,
  keepOffWalls,
  member,
  near,
  patrol,
  pursue,
  seek,
  separation,
  wander,
  when,
};
