import type { Point } from 'pathwright';
import { Crowd, type Agent } from 'pathwright/agents';
import { angleTo, distance } from '../shared/numbers.js';
import { EXIT, FINDER, isInView, placesOf, POSTS, SIGHT } from './base.js';
import { Guard } from './guard.js';
import { GUARD_KINDS, type GuardKind } from './actions.js';

export const PLAYER_HEALTH = 5;
export const FLASH_TIME = 0.7;
const COPY_TIME = 2;
const GUN_RANGE = 6;
/** The radius of a guard as it is drawn. */
export const BODY = 0.45;
const BULLET_SPEED = 11;
const ROSTER: GuardKind[] = ['Trooper', 'Scout', 'Brute', 'Trooper', 'Scout'];

export interface Bullet {
  x: number;
  y: number;
  readonly heading: number;
  readonly isPlayers: boolean;
}
/** Something brief that happened, for the drawing to show. */
export interface Flash extends Point {
  readonly kind: 'spark' | 'wound' | 'drive';
  readonly time: number;
}

/** Copy every drive, and get back to the exit. */
export class SquadGame {
  readonly crowd = new Crowd({ finder: FINDER });
  readonly player = this.crowd.add({ ...EXIT, radius: 0.3, maxSpeed: 2.9, acceleration: 25, turnRate: 20 });
  readonly guards = ROSTER.map(
    (kind, i) => new Guard(this, kind, Math.floor((i * POSTS.length) / ROSTER.length)),
  );
  /** `copied` runs from 0 to 1 while the player stands by. */
  drives = placesOf('D').map((place) => ({ ...place, copied: 0 }));
  health = PLAYER_HEALTH;
  darts = 12;
  outcome: 'won' | 'lost' | undefined;
  /** The guard that the player fires at whenever it is in view. */
  target: Guard | undefined;
  bullets: Bullet[] = [];
  flashes: Flash[] = [];
  /** The names of the actions that the guards may not use. */
  readonly switchedOff = new Set<string>();
  private loadedAt = 0;

  constructor(switchedOff: Iterable<string> = []) {
    for (const name of switchedOff) this.setEnabled(name, false);
    this.crowd.on('tick', ({ seconds }) => this.tick(seconds));
  }

  get time(): number {
    return this.crowd.time;
  }

  update(seconds: number): void {
    if (!this.outcome) this.crowd.step(seconds);
  }

  /**
   * A tap on a guard's body locks on to it, or lets it go. Any other sends the player there, or on to the drive
   * or the exit within `reach`. If it can do nothing, it says why.
   */
  tap(point: Point, reach = 0): string | undefined {
    const guard = this.guardNear(point, BODY);
    if (guard) return this.toggleTarget(guard);
    this.player.goTo([...this.drives, EXIT].find((place) => distance(place, point) <= reach) ?? point);
    return undefined;
  }

  /** Locks on to the nearest guard that a dart can reach. If there is none, it says so. */
  aimAtNearest(): string | undefined {
    const [guard] = this.guards
      .filter((one) => !one.isStunned && this.canHit(one))
      .sort((a, b) => distance(a.agent, this.player) - distance(b.agent, this.player));
    this.target = undefined;
    return guard ? this.toggleTarget(guard) : 'No guard is in sight and in range.';
  }

  /** The nearest guard that is on its feet. */
  private guardNear(point: Point, reach: number): Guard | undefined {
    const guards = this.crowd
      .near(point, reach)
      .map((agent) => this.guards.find((guard) => guard.agent === agent));
    return guards.find((guard) => guard && !guard.isStunned);
  }

  /** Switches an action off or on for every guard who has it. */
  setEnabled(name: string, isEnabled: boolean): void {
    if (isEnabled) this.switchedOff.delete(name);
    else this.switchedOff.add(name);
    for (const { kind, runner } of this.guards) {
      if (GUARD_KINDS[kind].actions.some((action) => action.name === name))
        runner.setEnabled(name, isEnabled);
    }
  }

  /** Gives the player away to the guards within `range` of a place. */
  makeNoise(at: Point, range: number): void {
    for (const guard of this.guards) if (distance(guard.agent, at) <= range) guard.alarm(this.player);
  }

  fire(from: Agent, at: Point): void {
    this.bullets.push({ x: from.x, y: from.y, heading: angleTo(from, at), isPlayers: from === this.player });
  }

  /** A wound is followed by a moment's grace, in which to run. */
  hurtPlayer(): void {
    if (this.flashes.some(({ kind }) => kind === 'wound')) return;
    this.health--;
    this.flash('wound', this.player);
  }

  private toggleTarget(guard: Guard): string | undefined {
    if (guard === this.target) this.target = undefined;
    else if (this.darts > 0) this.target = guard;
    else return 'You have no darts left. Each drive that you copy gives you more.';
    return undefined;
  }

  private canHit({ agent }: Guard): boolean {
    return distance(this.player, agent) <= GUN_RANGE && isInView(this.player, agent);
  }

  private tick(dt: number): void {
    if (this.outcome) return;
    for (const guard of this.guards) guard.update(dt);
    this.shoot();
    this.bullets = this.bullets.filter((bullet) => this.fly(bullet, dt));
    this.flashes = this.flashes.filter(({ time }) => this.time < time + FLASH_TIME);
    if (this.health === 0) this.outcome = 'lost';
    else if (this.drives.length === 0 && distance(this.player, EXIT) < 0.6) this.outcome = 'won';

    const drive = this.drives.find((place) => distance(place, this.player) < 0.7);
    if (!drive || (drive.copied += dt / COPY_TIME) < 1) return;
    this.drives = this.drives.filter((other) => other !== drive);
    this.darts += 4;
    this.flash('drive', drive);
    this.makeNoise(drive, 9);
  }

  private shoot(): void {
    if (this.target?.isStunned) this.target = undefined;
    const { player, target } = this;
    if (!target || this.darts === 0 || this.time < this.loadedAt) return;
    if (!this.canHit(target)) return;
    const { x, y, vx, vy } = target.agent;
    const flight = distance(player, target.agent) / BULLET_SPEED;
    this.fire(player, { x: x + flight * vx, y: y + flight * vy });
    this.darts--;
    this.loadedAt = this.time + 0.45;
  }

  /** False once the bullet has hit something. */
  private fly(bullet: Bullet, dt: number): boolean {
    bullet.x += BULLET_SPEED * dt * Math.cos(bullet.heading);
    bullet.y += BULLET_SPEED * dt * Math.sin(bullet.heading);
    const guard = bullet.isPlayers ? this.guardNear(bullet, 0.35) : undefined;
    if (!bullet.isPlayers && distance(bullet, this.player) < 0.35) this.hurtPlayer();
    else if (!guard && SIGHT.contains(bullet)) return true;
    guard?.hurt();
    this.flash('spark', bullet);
    return false;
  }

  private flash(kind: Flash['kind'], { x, y }: Point): void {
    this.flashes.push({ kind, x, y, time: this.time });
  }
}
