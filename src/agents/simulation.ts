import { checkPoint } from '../core/check.js';
import type { Agent } from './agent.js';
import { AvoidanceSolver } from './avoidance/solver.js';
import { leaveKnot, steerInKnot, tendKnots } from './knots/follow-knot.js';
import { KnotPlanner } from './knots/knot-planner.js';
import type { AgentBody } from './model/body.js';
import type { CrowdState } from './model/crowd-state.js';
import type { Ride } from './model/ride.js';
import type { SurfaceRegister } from './surfaces/register.js';
import { distanceOver, seenFrom } from './surfaces/seam.js';
import { Vector } from './surfaces/vector.js';
import { carry, tendLinks } from './travel/links.js';
import { advanceMarches } from './travel/march.js';
import { search } from './travel/searching.js';
import { listStanders } from './travel/standing.js';

/** Sums of frame times are off by rounding, which must not set off a tick. In ticks. */
const ROUNDING = 1e-6;

export interface SimulationOptions {
  readonly maxFrame: number;
  readonly horizon: number;
  readonly searchBudget: number;
}

/** Something that follows a crowd from outside. */
export interface Observer {
  afterTick(): void;
  afterRestore(): void;
}

/**
 * Runs a crowd in ticks of one length, so that what happens does not depend on the frame rate. It runs up to one
 * tick ahead of the caller's clock, and agents show themselves between their last two ticks.
 */
export class Simulation<Data> {
  readonly observers: Observer[] = [];
  /** Whether a step is under way, and whether its tick has yet to get to the handlers. */
  isRunning = false;
  isMidTick = false;
  private agents: Agent<Data>[] = [];
  private bodies: AgentBody[] = [];
  private hasRemovals = false;
  private readonly avoidance: AvoidanceSolver;
  private readonly knots: KnotPlanner;
  private readonly wish = new Vector();
  private readonly ticked: { readonly seconds: number };

  constructor(
    readonly state: CrowdState,
    readonly surfaces: SurfaceRegister,
    readonly options: SimulationOptions,
  ) {
    this.avoidance = new AvoidanceSolver(state, options.horizon);
    this.knots = new KnotPlanner(state);
    this.ticked = { seconds: state.tick };
  }

  /** A removal makes a new array, so a loop over the old one skips nobody. */
  roster(): readonly Agent<Data>[] {
    if (this.hasRemovals) this.setRoster(this.agents.filter((agent) => !agent.isRemoved));
    return this.agents;
  }

  setRoster(agents: Agent<Data>[]): void {
    this.agents = agents;
    this.bodies = agents.map(({ body }) => body);
    this.hasRemovals = false;
  }

  add(agent: Agent<Data>): void {
    this.agents.push(agent);
    this.bodies.push(agent.body);
    this.state.members.set(agent.id, agent);
    this.surfaces.hold(agent.body.surface);
  }

  remove(agent: Agent<Data>): void {
    const { body } = agent;
    if (body.isRemoved) return;
    agent.stop();
    leaveKnot(body);
    body.place(agent);
    body.isRemoved = this.hasRemovals = true;
    body.ride = undefined;
    this.state.members.delete(body.id);
    this.surfaces.release(body.surface);
  }

  /** Takes the caller's number as it is: one computed on the way here would be boxed. */
  advance(seconds: number): void {
    const { state } = this;
    if (this.isRunning) throw new TypeError('step() was called during a step, from a handler or a behaviour');
    let owed = Math.min(seconds, this.options.maxFrame) / state.tick - state.lag;
    this.isRunning = true;
    try {
      for (; owed > ROUNDING; owed--) this.tick();
      state.lag = owed < -ROUNDING ? -owed : 0;
    } finally {
      this.isRunning = this.isMidTick = false;
    }
  }

  private tick(): void {
    const { state } = this;
    const agents = this.roster();
    const { bodies } = this;
    const count = agents.length;
    this.isMidTick = true;
    state.lag = 0;
    state.ticks++;
    state.budget = this.options.searchBudget;
    const edited = this.surfaces.refresh();
    if (edited !== undefined) {
      for (const surface of edited) surface.noteEdits?.();
      for (const body of bodies) if (edited.has(body.surface)) noteEdit(body);
    }
    state.hash.rebuild(bodies);
    listStanders(state, bodies);
    this.plan();
    for (let i = 0; i < count; i++) if (!bodies[i].isRemoved) this.steer(agents[i]);
    for (let i = 0; i < count; i++) if (!bodies[i].isRemoved) bodies[i].move();
    if (edited !== undefined) for (const surface of edited) surface.forgetPast?.();
    tendLinks(state);
    this.isMidTick = false;
    state.events.post('tick', this.ticked);
    state.events.deliver();
    for (let i = 0; i < this.observers.length; i++) this.observers[i].afterTick();
  }

  /** The work that is for many agents at once. */
  private plan(): void {
    const { state } = this;
    tendKnots(state);
    this.knots.work();
    advanceMarches(state);
    search(state);
  }

  private steer(agent: Agent<Data>): void {
    const { wish } = this;
    const { body } = agent;
    wish.x = wish.y = 0;
    if (body.isRiding) return carry(agent, body.ride as Ride);
    if (body.lane !== undefined) body.isChecked = false;
    else if (!body.isChecked && isGoingBack(body)) return;
    body.clearAims();
    if (body.slowedByTerrain) body.maxSpeed = body.ownSpeed / (body.surface.terrainCostAt?.(body) ?? 1);
    agent.orders?.steering(wish);
    if (!Number.isFinite(wish.x + wish.y)) checkPoint(`The behaviour of agent ${body.id}: velocity`, wish);
    if (body.isRiding) return carry(agent, body.ride as Ride);
    if (body.knot !== undefined || body.awaitsPlan) steerInKnot(body, wish);
    body.limit(wish);
    this.avoidance.solve(body, wish);
  }
}

function noteEdit(body: AgentBody): void {
  const end = body.wayBack?.at(-1);
  body.edits++;
  body.isChecked = false;
  if (end !== undefined && !body.surface.contains(end)) body.wayBack = undefined;
}

/** Moves a body that is off its surface along the way back, which it works out only once. */
function isGoingBack(body: AgentBody): boolean {
  const { surface } = body;
  const way = surface.contains(body) ? [] : (body.wayBack ?? surface.wayBackFrom(body));
  body.isChecked = way.length === 0;
  body.wayBack = body.isChecked ? undefined : way;
  if (body.isChecked) return false;
  if (way.length > 1 && distanceOver(surface.seam, body, way[0]) < 1e-3 * body.radius) way.shift();
  leaveKnot(body);
  body.rushTo(seenFrom(surface.seam, body, way[0]));
  return true;
}
