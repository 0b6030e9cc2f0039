import { directionAt } from '../../geometry/angles.js';
import type { Point } from '../../geometry/point.js';
import { distance } from '../../geometry/segment.js';
import type { Floors, PlanPoint } from '../surfaces/floors.js';
import type { Lane } from '../surfaces/lane.js';
import type { Surface } from '../surfaces/surface.js';
import type { Vector, Velocity } from '../surfaces/vector.js';
import { LastPatch } from '../surfaces/walls.js';
import type { Journey } from './journey.js';
import type { Knot } from './knot.js';
import type { Ride } from './ride.js';

/** Below this share of its wish, a hindered body faces more and more where it wants to go. */
const CRAWL = 0.3;

/** A body keeps its right of way for this many seconds after it was last hindered. */
export const CLAIM = 0.3;

/**
 * `'mutual'` shares the work of avoiding. `'firm'` leaves it to the others and cannot be pushed, though it runs
 * nobody over. `'none'` passes through other agents, and they through it. Walls stop all three.
 */
export type Avoidance = 'mutual' | 'firm' | 'none';

/** A crowd's time. */
export interface Clock {
  /** The seconds of one tick, and the ticks begun so far. */
  readonly tick: number;
  readonly ticks: number;
  /** The share of the latest tick that the caller's clock has yet to reach; 0 during a tick. */
  readonly lag: number;
}

/** The body of a point that is an agent. Sprites have bodies of their own. */
export function bodyOf(point: Point | undefined): AgentBody | undefined {
  const body = (point as { body?: unknown } | undefined)?.body;
  return body instanceof AgentBody ? body : undefined;
}

/** An agent as the simulation sees it, at the end of the latest tick. It moves along its heading. */
export class AgentBody {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  /** The heading, as a unit vector, which needs no trigonometry to turn. */
  hx = 1;
  hy = 0;
  /** The latest tick's move and the heading before it, for showing the body between two ticks. */
  movedX = 0;
  movedY = 0;
  lastHx = 1;
  lastHy = 0;

  /** On a surface with floors: the height of its feet, and how much of that the latest tick added. */
  declare groundY?: number | undefined;
  declare risen?: number;

  radius = 0;
  mass = 1;
  /** The top speed as it was given, and on the ground where the body stands. */
  ownSpeed = 0;
  maxSpeed = 0;
  slowedByTerrain = false;
  dodgeSpeed = 0;
  acceleration = 0;
  turnRate = 0;
  /** Of the most that it turns in a tick. */
  turnCos = -1;
  turnSin = 0;
  avoidance: Avoidance = 'mutual';
  team: string | number | undefined = undefined;

  /** The journeys of its orders. */
  journeys: readonly Journey[] = [];
  /** The journey that steered it in the latest tick. */
  journey: Journey | undefined = undefined;
  /** What it steered for in the latest tick, when on no journey. */
  target: Point | undefined = undefined;
  /** The body it is after, and so does not avoid. */
  chased: AgentBody | undefined = undefined;
  /** How far off the point is that it aims at; it slows down as needed to turn onto it. */
  reach = Infinity;
  /** The velocity that it last wished for or, at rest, was shoved with. */
  wishX = 0;
  wishY = 0;
  /** Whether it wished to stand still, and whether others or walls kept it from its wish. */
  isResting = true;
  isHindered = false;
  /** The way left on its journey; Infinity on none. */
  wayLeft = Infinity;

  /** The seconds for which it still claims right of way, after being held up. */
  claim = 0;
  /** The least way left during this claim. It never rises, so that two cannot keep changing places. */
  rank = Infinity;
  /** The seconds until it stops, at its present speed. */
  timeLeft = 0;
  /** Whether it has yet to face the way it is going. */
  isTurning = false;
  /** Set for a tick in which it slips between two corners. */
  lane: Lane | undefined = undefined;
  /** The ticks so far that began with edits to its map. What was planned at another count is stale. */
  edits = 0;
  /** Whether it is known to be on its surface and, while it is not, its way back. */
  isChecked = false;
  wayBack: Point[] | undefined = undefined;
  /** The knot that it is helping to undo; how many it has been in of late, and the tick from which it may start one. */
  knot: Knot | undefined = undefined;
  knots = 0;
  nextKnot = 0;
  /** Whether a knot is being planned that counts on its staying where it is. */
  awaitsPlan = false;
  /** The link that it is waiting for, or is on. */
  ride: Ride | undefined = undefined;
  readonly lastPatch = new LastPatch();
  /** How far it looks for bodies to avoid, and for flockmates. */
  sight = 0;
  view = 0;
  isRemoved = false;

  constructor(
    readonly id: number,
    readonly clock: Clock,
    readonly surface: Surface,
  ) {}

  /** Whether it is slow enough to stop within a tick or two. */
  get canHalt(): boolean {
    return Math.sqrt(this.vx * this.vx + this.vy * this.vy) <= 2 * this.acceleration * this.clock.tick;
  }

  /** The height of its feet between two ticks, and how fast that rises. Both are 0 on a flat map. */
  get shownHeight(): number {
    return (this.groundY ?? 0) - this.clock.lag * (this.risen ?? 0);
  }

  get climb(): number {
    return (this.risen ?? 0) / this.clock.tick;
  }

  get isRiding(): boolean {
    return this.ride !== undefined && this.ride.hasBoarded;
  }

  /** Whether others avoid it. */
  get isSolid(): boolean {
    return this.avoidance !== 'none' && !this.isRiding;
  }

  /** Whether it is at rest, and means to stay so. */
  get isStanding(): boolean {
    const { journey } = this;
    return (
      this.isResting &&
      this.knot === undefined &&
      (journey === undefined || journey.isStopped || journey.isWaiting)
    );
  }

  setTurnRate(rate: number): void {
    const turn = directionAt(Math.min(Math.PI, rate * this.clock.tick));
    this.turnRate = rate;
    this.turnCos = turn.x;
    this.turnSin = turn.y;
  }

  /** Puts it somewhere at once, with no move to show. */
  place(point: PlanPoint): void {
    this.x = point.x;
    this.y = point.y;
    if (this.surface.floors && point.groundY !== undefined)
      [this.groundY, this.risen] = [this.surface.floors?.groundAt(point) ?? point.groundY, 0];
    this.movedX = this.movedY = 0;
    this.isChecked = false;
    this.wayBack = undefined;
  }

  /** Forgets what the last steering said. */
  clearAims(): void {
    this.journey = this.target = this.chased = undefined;
    this.reach = this.wayLeft = Infinity;
    this.lane = undefined;
  }

  /** Shortens a velocity to the top speed. */
  limit(velocity: Velocity): void {
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
    if (speed <= this.maxSpeed) return;
    velocity.x *= this.maxSpeed / speed;
    velocity.y *= this.maxSpeed / speed;
  }

  /** Turns towards `velocity`, and replaces it with the nearest that turning and acceleration allow. */
  ease(velocity: Vector, wish: Vector): void {
    const { hx, hy } = this;
    const wanted = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
    const lean = Math.max(0, CRAWL - wanted / Math.sqrt(wish.x * wish.x + wish.y * wish.y));
    // In a jam it shuffles about and keeps facing where it wants to go, or it would spin on the spot.
    const shuffles = this.isHindered && (this.claim > 0 || velocity.x * wish.x + velocity.y * wish.y < 0);
    let aimX = shuffles ? wish.x : velocity.x + lean * wish.x;
    let aimY = shuffles ? wish.y : velocity.y + lean * wish.y;
    const length = Math.sqrt(aimX * aimX + aimY * aimY);
    let limit = Infinity;
    if (length > 0) {
      aimX /= length;
      aimY /= length;
      this.isTurning = this.turnCos > -1 && hx * aimX + hy * aimY < this.turnCos;
      if (!this.isTurning) {
        this.hx = aimX;
        this.hy = aimY;
      } else {
        const side = hx * aimY - hy * aimX;
        const sin = side < 0 ? -this.turnSin : this.turnSin;
        this.hx = hx * this.turnCos - hy * sin;
        this.hy = hy * this.turnCos + hx * sin;
        // Any faster, and the point would lie inside its turning circle, to be orbited for ever.
        limit = (this.turnRate * this.reach) / (3 * Math.abs(side) + 1e-9);
      }
    }
    if (shuffles) return this.approach(velocity);
    const goal = Math.max(0, Math.min(limit, velocity.x * this.hx + velocity.y * this.hy));
    const before = Math.max(0, this.vx * this.hx + this.vy * this.hy);
    const change = this.acceleration * this.clock.tick;
    const speed = Math.max(before - change, Math.min(before + change, goal));
    velocity.x = speed * this.hx;
    velocity.y = speed * this.hy;
  }

  /** Replaces a velocity with the nearest that acceleration allows, whatever the heading. */
  approach(velocity: Vector): void {
    const dx = velocity.x - this.vx;
    const dy = velocity.y - this.vy;
    const share = (this.acceleration * this.clock.tick) / Math.sqrt(dx * dx + dy * dy);
    if (share >= 1) return;
    velocity.x = this.vx + share * dx;
    velocity.y = this.vy + share * dy;
  }

  /** Heads straight for a point, whatever is in the way. It keeps its heading: it is being shoved, not walking. */
  rushTo(point: Point): void {
    const { x, y } = point;
    const { tick } = this.clock;
    const speed = Math.max(this.maxSpeed, 10 * this.radius);
    const scale = Math.min(1 / tick, speed / distance(this, point));
    this.vx = scale * (x - this.x);
    this.vy = scale * (y - this.y);
    this.lastHx = this.hx;
    this.lastHy = this.hy;
  }

  move(): void {
    this.x += this.movedX = this.vx * this.clock.tick;
    this.y += this.movedY = this.vy * this.clock.tick;
    const { seam, floors } = this.surface;
    if (floors !== undefined) this.followGround(floors);
    if (seam === undefined || !seam.measure(this)) return;
    this.x += seam.shift.x;
    this.y += seam.shift.y;
    for (const journey of new Set([...this.journeys, this.journey])) journey?.route?.shift(seam.shift);
    this.knot?.memberOf(this.id).move.shift(seam.shift);
  }

  private followGround(floors: Floors): void {
    const { x, y, movedX, movedY, groundY = 0, ride } = this;
    if (ride?.hasBoarded) this.risen = ((ride.to.groundY ?? groundY) - groundY) / (ride.ticksLeft + 1);
    else if (movedX === 0 && movedY === 0) this.risen = 0;
    else
      this.risen = (floors.groundAfter({ x: x - movedX, y: y - movedY, groundY }, this) ?? groundY) - groundY;
    this.groundY = groundY + this.risen;
  }
}
