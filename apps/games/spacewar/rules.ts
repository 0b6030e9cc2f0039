import type { Point, Polygon } from 'pathwright';
import {
  alignment,
  blend,
  cohesion,
  Collisions,
  Crowd,
  flee,
  goTo,
  near,
  patrol,
  pursue,
  separation,
  when,
  type Agent,
} from 'pathwright/agents';
import { NavMeshFinder } from 'pathwright/navmesh';
import { seededRandom, type Random } from 'pathwright/random';
import { angleTo, distance, isBetween } from '../shared/numbers.js';
import {
  BOLT,
  CRYSTALS,
  FLEET,
  GATE,
  MESH,
  PATROLS,
  RAIDER,
  RIFTS,
  ROCKS,
  SHIP,
  type Rock,
} from './sector.js';

export const HULL = 3;
/** In seconds. */
export const SWARM_TIME = 20;
export const WARP_TIME = 1.5;
const MINING_TIME = 6;
const RELOAD_TIME = 1.3;
/** In the sector's units. */
export const MINING_RANGE = 70;
export const GUN_RANGE = 140;
export const SIGHT_RANGE = 160;
export const FEAR_RANGE = 80;
/** A ship this near the open gate's centre jumps, and an order within its glow means "fly into it". */
const JUMP_RANGE = 55;
export const GATE_GLOW = 85;
const BOLT_SPEED = 420;
const LARGEST_WAVE = 14;

export type Ship = Agent<{ hull: number; loadedAt: number; isHunting?: boolean; isLeaving?: boolean }>;
export interface Bolt {
  x: number;
  y: number;
  readonly heading: number;
  readonly shape: Polygon;
  readonly endsAt: number;
}
type Collider = Ship | Bolt | Rock;
export interface Crystal extends Point {
  /** From 0 to 1. */
  mined: number;
}
/** Something brief that happened, for the drawing to show. */
export interface Flash extends Point {
  readonly kind: 'spark' | 'ship' | 'raider' | 'crystal' | 'jump' | 'order' | 'rift';
  readonly time: number;
}

/** Mine every crystal, then get the fleet through the gate. */
export class SpacewarGame {
  readonly selected = new Set<Ship>();
  readonly bolts = new Set<Bolt>();
  crystals: Crystal[] = CRYSTALS.map((place) => ({ ...place, mined: 0 }));
  flashes: Flash[] = [];
  escaped = 0;
  kills = 0;
  private nextWave = SWARM_TIME;
  private readonly crowd = new Crowd<Ship['data']>({ finder: new NavMeshFinder(MESH) });
  private readonly collisions = new Collisions<Collider>(this.crowd);
  private readonly random: Random;

  constructor(seed = 1) {
    this.random = seededRandom(seed);
    for (const place of FLEET) {
      const data = { hull: HULL, loadedAt: 0 };
      this.crowd.add({
        ...place,
        team: 'fleet',
        shape: SHIP,
        radius: 18,
        maxSpeed: 105,
        acceleration: 220,
        turnRate: 4.5,
        data,
      });
    }
    for (const route of PATROLS) {
      this.addRaider(route[0], route);
      this.addRaider(route[2], [...route.slice(2), ...route.slice(0, 2)]);
    }
    for (const rock of ROCKS) this.collisions.add(rock, { isStatic: true });
    this.collisions.on('collide', ({ a, b }) => {
      this.collide(a, b);
      this.collide(b, a);
    });
    this.crowd.on('tick', ({ seconds }) => this.tick(seconds));
  }

  get time(): number {
    return this.crowd.time;
  }

  get isSwarming(): boolean {
    return this.time >= SWARM_TIME;
  }

  get isGateOpen(): boolean {
    return this.crystals.length === 0;
  }

  get ships(): Ship[] {
    return this.crowd.agents.filter(({ team }) => team === 'fleet');
  }

  get raiders(): Ship[] {
    return this.crowd.agents.filter(({ team }) => team === 'raiders');
  }

  get outcome(): 'won' | 'lost' | undefined {
    if (this.ships.length > 0) return undefined;
    return this.escaped > 0 ? 'won' : 'lost';
  }

  /** Everything happens in the crowd's ticks, so the frame rate changes nothing. */
  update(seconds: number): void {
    this.crowd.step(seconds);
  }

  /**
   * Selects or deselects the ship within `reach` of the point, or else sends those selected there. A crystal or
   * the gate that is nearer than the ship counts as the place to go. If nothing can be done, it says why.
   */
  tap(point: Point, reach = 26): string | undefined {
    const { selected } = this;
    const ship = this.crowd.near(point, reach).find(({ team }) => team === 'fleet');
    const sights = selected.size > 0 ? [...this.crystals, GATE] : [];
    if (ship && sights.every((sight) => distance(sight, point) >= distance(ship, point))) {
      if (!selected.delete(ship)) selected.add(ship);
    } else if (selected.size === 0) return 'No ship is selected. Tap one first, or drag a box round several.';
    else this.send([...selected], point);
    return undefined;
  }

  /** Selects the ships between two corners, and no others. */
  selectBox(a: Point, b: Point): void {
    this.selected.clear();
    for (const ship of this.ships) if (isBetween(ship, a, b)) this.selected.add(ship);
  }

  /** Each ship gets a place of its own round the point. At the open gate they need none, and all make for its centre. */
  send(ships: Ship[], point: Point): void {
    const isToGate = distance(point, GATE) <= GATE_GLOW;
    for (const { data } of ships) data.isLeaving = isToGate;
    const groups = isToGate && this.isGateOpen ? ships.map((ship) => [ship]) : [ships];
    const shy = flee(() => this.raiders, { within: FEAR_RANGE });
    for (const group of groups) {
      const places = this.crowd.send(group, isToGate ? GATE : point, { alongside: [shy, 1.2] });
      for (const place of places) this.flash('order', place);
    }
  }

  /** A raider patrols until it sees a ship or the swarm begins, and from then on hunts with the others. */
  private addRaider(place: Point, route: Point[] = [place]): void {
    const data = { hull: 2, loadedAt: 0 };
    const raider = this.crowd.add({
      x: place.x,
      y: place.y,
      team: 'raiders',
      shape: RAIDER,
      radius: 11,
      maxSpeed: 55,
      acceleration: 200,
      turnRate: 3.5,
      data,
    });
    const prey = (): Ship[] => this.ships;
    const flock = blend(goTo(prey), [cohesion(), 0.4], [alignment(), 0.4], [separation(), 0.8]);
    const hunt = when(near(prey, 60), pursue(prey), flock);
    raider.steer(when(() => raider.data.isHunting === true, hunt, patrol(route)));
  }

  private tick(dt: number): void {
    const { time } = this;
    for (const ship of this.ships) {
      this.shoot(ship);
      if (!this.isGateOpen || distance(ship, GATE) > JUMP_RANGE) continue;
      this.escaped++;
      this.remove(ship, 'jump');
    }
    for (const bolt of this.bolts) {
      bolt.x += BOLT_SPEED * dt * Math.cos(bolt.heading);
      bolt.y += BOLT_SPEED * dt * Math.sin(bolt.heading);
      if (time > bolt.endsAt) this.removeBolt(bolt);
    }
    if (!this.isGateOpen) this.mine(dt);

    const isDone = (flash: Flash): boolean => time > flash.time + WARP_TIME;
    for (const flash of this.flashes) if (flash.kind === 'rift' && isDone(flash)) this.addRaider(flash);
    this.flashes = this.flashes.filter((flash) => !isDone(flash));
    if (time >= this.nextWave && !this.outcome) this.callWave();
    for (const raider of this.raiders) {
      raider.data.isHunting ||=
        this.isSwarming || this.ships.some((ship) => distance(ship, raider) < SIGHT_RANGE);
      if (raider.data.isHunting) raider.maxSpeed = 115;
    }
  }

  /** The last crystal opens the gate, and the ships that were sent there to wait go in. */
  private mine(dt: number): void {
    for (const crystal of this.crystals) {
      if (this.minersOf(crystal).length > 0) crystal.mined += dt / MINING_TIME;
      if (crystal.mined >= 1) this.flash('crystal', crystal);
    }
    this.crystals = this.crystals.filter(({ mined }) => mined < 1);
    if (!this.isGateOpen) return;
    const waiting = this.ships.filter(({ data }) => data.isLeaving);
    this.send(waiting, GATE);
  }

  minersOf(crystal: Point): Ship[] {
    return this.ships.filter((ship) => distance(ship, crystal) <= MINING_RANGE);
  }

  /** The waves grow as time passes. */
  private callWave(): void {
    this.nextWave += 7;
    const rift = RIFTS[Math.floor(this.random() * RIFTS.length)];
    const size = Math.min(LARGEST_WAVE, 2 + Math.floor(this.time / 8));
    for (let i = 0; i < size; i++) {
      const spread = 20 * Math.sqrt(i);
      const place = { x: rift.x + spread * Math.cos(2.4 * i), y: rift.y + spread * Math.sin(2.4 * i) };
      this.flash('rift', MESH.snap(place) ?? rift);
    }
  }

  private shoot(ship: Ship): void {
    if (this.time < ship.data.loadedAt) return;
    const target = this.crowd.near(ship, GUN_RANGE).find(({ team }) => team === 'raiders');
    if (!target) return;
    const flight = distance(ship, target) / BOLT_SPEED;
    const heading = angleTo(ship, { x: target.x + flight * target.vx, y: target.y + flight * target.vy });
    const endsAt = this.time + (1.3 * GUN_RANGE) / BOLT_SPEED;
    this.bolts.add(this.collisions.add({ x: ship.x, y: ship.y, heading, shape: BOLT, endsAt }));
    ship.data.loadedAt = this.time + RELOAD_TIME;
  }

  private collide(thing: Collider, other: Collider): void {
    const team = 'team' in other ? other.team : undefined;
    if ('endsAt' in thing && (team === 'raiders' || 'size' in other)) {
      this.removeBolt(thing);
      this.flash('spark', thing);
      if ('team' in other) this.damage(other, 1);
    } else if ('team' in thing && 'team' in other && thing.team === 'raiders' && team === 'fleet') {
      this.damage(thing, Infinity);
      this.damage(other, 1);
    }
  }

  private damage(ship: Ship, amount: number): void {
    ship.data.hull -= amount;
    if (ship.data.hull > 0) return;
    if (ship.team === 'raiders') this.kills++;
    this.remove(ship, ship.team === 'fleet' ? 'ship' : 'raider');
  }

  private remove(ship: Ship, kind: Flash['kind']): void {
    this.flash(kind, ship);
    this.selected.delete(ship);
    this.crowd.remove(ship);
  }

  private removeBolt(bolt: Bolt): void {
    this.bolts.delete(bolt);
    this.collisions.remove(bolt);
  }

  private flash(kind: Flash['kind'], { x, y }: Point): void {
    this.flashes.push({ kind, x, y, time: this.time });
  }
}
