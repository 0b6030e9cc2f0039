import {
  checkChoice,
  checkFlag,
  checkNumber,
  checkObject,
  checkPoint,
  checkPositive,
  unexpected,
} from '../core/check.js';
import { angleOf, directionAt } from '../geometry/angles.js';
import type { Point } from '../geometry/point.js';
import type { Polygon } from '../geometry/polygon.js';
import { lengthOf } from '../geometry/segment.js';
import { checkLimit, type AgentOptions } from './agent-options.js';
import { leaveKnot } from './knots/follow-knot.js';
import type { AgentBody, Avoidance } from './model/body.js';
import type { CrowdState } from './model/crowd-state.js';
import { Journey } from './model/journey.js';
import { checkBehaviour, type Behaviour, type Steer } from './steering/behaviour.js';
import { drive } from './steering/drive.js';
import { follow, goTo, type ArriveOptions, type GoToOptions } from './steering/go-to.js';
import type { Target } from './steering/target.js';
import {
  onFloorOf,
  placeOf,
  planOf,
  type AgentLink,
  type AgentPoint,
  type PlanPoint,
} from './surfaces/floors.js';
import type { BlockReason } from './surfaces/route.js';
import { distanceOver, seenFrom } from './surfaces/seam.js';
import type { Flow } from './surfaces/surface.js';
import { checkShape, Vector, wrapAngle } from './surfaces/vector.js';
import { fieldEndFrom, isDisplaced } from './travel/goals.js';
import { carryOn, isRepeatOf, targetOf } from './travel/watch-target.js';

/** `'idle'` has no orders. `'arrived'` and `'blocked'` keep theirs, and move on if the target or the map does. */
export type AgentStatus = 'idle' | 'moving' | 'arrived' | 'blocked';

/** @internal A behaviour as one agent has it. */
export interface Orders {
  readonly behaviour: object;
  readonly steering: Steer;
  /** What the behaviour asked to have remembered as it began. */
  readonly states: readonly object[];
  /** Set if it asked for more later on, which no snapshot could give back. */
  hasLateState: boolean;
}

/**
 * A round body in a `Crowd`, which makes it. It is a live point, and so a target for others. Its `heading`, `maxSpeed`,
 * `acceleration`, `turnRate`, `mass` and `avoidance` can be set at any time.
 */
export class Agent<Data = unknown> implements Point {
  /** Whatever was given as `data`. */
  data: Data;
  readonly shape: Polygon | undefined;
  /** @internal */
  orders: Orders | undefined = undefined;
  /** Set while a behaviour begins. */
  private states: object[] | undefined = undefined;

  /** @internal */
  constructor(
    /** @internal */
    public body: AgentBody,
    /** @internal */
    readonly crowd: CrowdState,
    options: AgentOptions<Data>,
  ) {
    const { radius = body.surface.usualRadius, maxSpeed = 10 * radius, dodgeSpeed = 0 } = options;
    const { acceleration = 4 * (maxSpeed || 10 * radius), turnRate = 4 * Math.PI } = options;
    const { heading = 0, avoidance = 'mutual', mass = 1 } = options;
    if (options.z !== undefined && !body.surface.floors)
      throw new TypeError('The agent has a z, but its finder is not a NavMesh3DFinder or a WorldFinder');
    this.placeAt('agent', options);
    body.radius = checkPositive('radius', radius);
    body.dodgeSpeed = checkNumber('dodgeSpeed', dodgeSpeed, 0);
    body.team = options.team;
    body.slowedByTerrain = checkFlag('slowedByTerrain', options.slowedByTerrain);
    this.mass = mass;
    this.maxSpeed = maxSpeed;
    this.acceleration = acceleration;
    this.turnRate = turnRate;
    this.heading = heading;
    this.avoidance = avoidance;
    this.shape = options.shape === undefined ? undefined : checkShape(options.shape);
    this.data = options.data as Data;
  }

  /** Counts up from 0 in its crowd, and is never used again. */
  get id(): number {
    return this.body.id;
  }

  get x(): number {
    const { body } = this;
    return body.surface.seam ? this.wrapped().x : body.x - body.clock.lag * body.movedX;
  }

  /** On a `NavMesh3D`, the height of its feet. */
  get y(): number {
    const { body } = this;
    if (body.surface.floors?.up === 'y') return body.shownHeight;
    return body.surface.seam ? this.wrapped().y : body.y - body.clock.lag * body.movedY;
  }

  /** On a `World`, its floor, which is fractional on a link that takes time. It is 0 on a flat map. */
  get z(): number {
    const { body } = this;
    return body.surface.floors?.up === 'y' ? body.y - body.clock.lag * body.movedY : body.shownHeight;
  }

  get vx(): number {
    return this.body.vx;
  }

  get vy(): number {
    const { body } = this;
    return body.surface.floors?.up === 'y' ? body.climb : body.vy;
  }

  get vz(): number {
    const { body } = this;
    return body.surface.floors?.up === 'y' ? body.vy : body.climb;
  }

  get speed(): number {
    return lengthOf(this.body.vx, this.body.vy);
  }

  /** The way it faces, from -π to π: a sprite's rotation. Setting it turns the agent at once. */
  get heading(): number {
    const { hx, hy, lastHx, lastHy, clock } = this.body;
    const turn = clock.lag > 0 ? angleOf(lastHx * hx + lastHy * hy, lastHx * hy - lastHy * hx) : 0;
    return wrapAngle(angleOf(hx, hy) - clock.lag * turn);
  }

  set heading(angle: number) {
    const { body } = this;
    const { x, y } = directionAt(checkNumber('heading', angle));
    body.hx = body.lastHx = x;
    body.hy = body.lastHy = y;
  }

  get radius(): number {
    return this.body.radius;
  }

  get mass(): number {
    return this.body.mass;
  }

  set mass(mass: number) {
    this.body.mass = checkPositive('mass', mass);
  }

  get team(): string | number | undefined {
    return this.body.team;
  }

  get maxSpeed(): number {
    return this.body.ownSpeed;
  }

  set maxSpeed(speed: number) {
    this.body.maxSpeed = this.body.ownSpeed = checkNumber('maxSpeed', speed, 0);
  }

  get acceleration(): number {
    return this.body.acceleration;
  }

  set acceleration(rate: number) {
    this.body.acceleration = checkLimit('acceleration', rate);
  }

  get turnRate(): number {
    return this.body.turnRate;
  }

  set turnRate(rate: number) {
    this.body.setTurnRate(checkLimit('turnRate', rate));
  }

  get avoidance(): Avoidance {
    return this.body.avoidance;
  }

  set avoidance(avoidance: Avoidance) {
    this.body.avoidance = checkChoice('avoidance', avoidance, ['mutual', 'firm', 'none'] as const);
  }

  get isRemoved(): boolean {
    return this.body.isRemoved;
  }

  get status(): AgentStatus {
    const { body } = this;
    const { journey } = body;
    if (journey === undefined) return this.orders ? 'moving' : 'idle';
    return journey.phase === 'arrived' && isDisplaced(body, journey) ? 'moving' : journey.status;
  }

  /** Why it is blocked or, while it heads for the closest approach, why it is going to be. */
  get reason(): BlockReason | undefined {
    return this.body.journey?.reason;
  }

  /** Who is in its way, once it has been held up for half a second. Behind a queue, that is whom the queue waits for. */
  get blockedBy(): Agent<Data> | undefined {
    const { journey } = this.body;
    return journey && (this.crowd.members.get(journey.blocker) as Agent<Data> | undefined);
  }

  /** The link that it is on, if that takes time. */
  get link(): AgentLink | undefined {
    return this.body.isRiding ? this.body.ride?.link : undefined;
  }

  /** What it is heading for, if anything. */
  get target(): AgentPoint | undefined {
    const { body } = this;
    const { journey } = body;
    if (journey === undefined) return body.target;
    const target: PlanPoint | undefined = targetOf(journey) ?? fieldEndFrom(body, journey, body);
    if (target === undefined || journey.order.group === undefined)
      return target && body.surface.floors ? (target.given ?? placeOf(body.surface, target)) : target;
    const place = onFloorOf(target, { x: target.x + journey.station.x, y: target.y + journey.station.y });
    return placeOf(body.surface, body.surface.seam?.wrapped(place) ?? place);
  }

  /** To the target in a straight line; 0 with no target. */
  get distance(): number {
    return distanceOver(this.body.surface.seam, this.fromAbove(this), this.fromAbove(this.target ?? this));
  }

  /** The direction of the target, as an angle like `heading`; the heading itself with no target. */
  get bearing(): number {
    const own = this.fromAbove(this);
    const { x, y } = seenFrom(this.body.surface.seam, own, this.fromAbove(this.target ?? this));
    return x === own.x && y === own.y ? this.heading : angleOf(x - own.x, y - own.y);
  }

  /** The turn that would face it to the target, from -π to π. Above 0 is towards +y: clockwise on a screen. */
  get relativeBearing(): number {
    return wrapAngle(this.bearing - this.heading);
  }

  /**
   * Where it is, then the corners that lie ahead. Empty until its search has ended, and once it stops. On a wrapped
   * map it runs on past the edge.
   */
  get path(): AgentPoint[] {
    const { body } = this;
    const { route, isStopped } = body.journey ?? {};
    if (route === undefined || isStopped) return [];
    const points = [
      seenFrom(body.surface.seam, body, this.fromAbove(this)),
      ...route.points.slice(route.index),
    ];
    return points.map((point) => placeOf(body.surface, point));
  }

  /**
   * Replaces its orders with a behaviour. A journey that is ordered again, to the same place or nearly, goes on as it
   * was, and `arrive` fires once. A removed agent takes no orders.
   */
  steer(behaviour: Behaviour<Data>): void {
    const { body } = this;
    const { journey: old, view } = body;
    checkBehaviour('behaviour', behaviour);
    if (body.isRemoved) return;
    body.view = 0;
    try {
      const orders = this.begin(behaviour);
      this.setOrders(orders, old && journeysOf(orders).find((journey) => isRepeatOf(this, journey, old)));
    } catch (error) {
      body.view = view;
      throw error;
    }
  }

  /** Short for `steer(goTo(target, options))`. */
  goTo(target: Target<Data>, options?: GoToOptions): void {
    this.steer(goTo(target, options));
  }

  /** Short for `steer(follow(field, options))`. */
  follow(field: Flow, options?: ArriveOptions): void {
    this.steer(follow(field, options));
  }

  /** Short for `steer(drive(direction))`. */
  drive(direction: AgentPoint): void {
    this.steer(drive(direction));
  }

  /** Drops its orders. It brakes to a halt. */
  stop(): void {
    this.setOrders(undefined);
    this.body.clearAims();
  }

  /** Puts it somewhere else, at a standstill and with the same orders. */
  teleport(point: AgentPoint): void {
    const { body } = this;
    this.placeAt('point', point);
    leaveKnot(body);
    body.vx = body.vy = 0;
    body.ride = body.lane = undefined;
    body.journey?.restart();
  }

  /**
   * For a behaviour of your own, as it begins: has a snapshot save this object of plain data, and gives it back.
   * Keep all of the behaviour's state in it.
   */
  remember<State extends object>(state: State): State {
    checkObject('state', state, 'an object of plain data');
    if (this.states) this.states.push(state);
    else if (this.orders) this.orders.hasLateState = true;
    return state;
  }

  /** @internal Begins a behaviour, which may throw. */
  begin(behaviour: Behaviour<Data>): Orders {
    const outer = this.states;
    const states: object[] = (this.states = []);
    try {
      const steering = behaviour(this);
      if (typeof steering !== 'function') throw unexpected('What the behaviour gave', steering, 'a function');
      return { behaviour, steering, states, hasLateState: false };
    } finally {
      this.states = outer;
    }
  }

  /** @param repeat The new journey that carries on the present one. */
  private setOrders(orders: Orders | undefined, repeat?: Journey): void {
    const { body } = this;
    if (repeat && body.journey) carryOn(this, repeat, body.journey);
    else if (body.journey !== undefined || orders !== undefined) leaveKnot(body);
    for (const journey of body.journeys) journey.ticket = 0;
    this.orders = orders;
    body.journeys = journeysOf(orders);
    body.journey = repeat ?? body.journeys[0];
    body.target = undefined;
  }

  private placeAt(name: string, given: AgentPoint): void {
    const point = this.body.surface.floors ? planOf(this.body.surface, name, given) : checkPoint(name, given);
    this.body.place(this.body.surface.seam?.wrapped(point) ?? point);
  }

  private fromAbove(point: AgentPoint): PlanPoint {
    return planOf(this.body.surface, 'target', point);
  }

  /** Between two ticks it may not have crossed a seam yet. */
  private wrapped(): Point {
    const { x, y, movedX, movedY, clock, surface } = this.body;
    const point = new Vector(x - clock.lag * movedX, y - clock.lag * movedY);
    return surface.seam?.wrapped(point) ?? point;
  }
}

/** @internal */
export function journeysOf(orders: Orders | undefined): Journey[] {
  return orders?.states.filter((state) => state instanceof Journey) ?? [];
}
