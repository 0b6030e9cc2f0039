import { Circle, Polygon as Outline, System } from 'check2d';
import {
  checkFlag,
  checkNoOptions,
  checkNumber,
  checkOptions,
  checkPoint,
  checkPositive,
  unexpected,
} from '../core/check.js';
import type { Point } from '../geometry/point.js';
import { signedArea, type Polygon } from '../geometry/polygon.js';
import { Crowd } from './crowd.js';
import { bodyOf } from './model/body.js';
import { EventQueue } from './model/event-queue.js';
import { areOnOtherFloors, planOf } from './surfaces/floors.js';
import type { Surface } from './surfaces/surface.js';
import { checkShape } from './surfaces/vector.js';

/** Anything with a place, such as an agent, a bullet or a sprite. Its place and heading are read at each update. */
export interface Collider extends Point {
  /** In radians. The default is 0. */
  readonly heading?: number;
  /** Its outline, drawn facing +x around (0, 0). It may be concave. It is read once. */
  readonly shape?: Polygon;
  /** For a circle, when there is no `shape`. It is read once. */
  readonly radius?: number;
}

export interface ColliderOptions {
  /** In place of the thing's own. */
  readonly shape?: Polygon;
  readonly radius?: number;
  /** Two static things never collide with each other. The default is false. */
  readonly isStatic?: boolean;
}

/** Two things that overlap. `a` has been known for longer. */
export interface Contact<Thing> {
  readonly a: Thing;
  readonly b: Thing;
}

/** What {@link Collisions} reports, by the name that `on` takes. */
export interface CollisionEvents<Thing> {
  /** They have begun to overlap. */
  collide: Contact<Thing>;
  /** They have ceased to. Removing one of them reports nothing. */
  separate: Contact<Thing>;
}

interface ColliderEntry<Thing> {
  readonly thing: Thing;
  readonly order: number;
  readonly form: Circle<ColliderEntry<Thing>> | Outline<ColliderEntry<Thing>>;
  readonly isStatic: boolean;
  readonly options: ColliderOptions;
  /** The later entries that it overlaps. */
  touching: ColliderEntry<Thing>[];
}

/**
 * Reports when circles and rotated outlines begin and cease to overlap. It moves nothing. Given a crowd, it
 * covers all its agents and updates itself at every tick; alone, it waits for {@link Collisions.update}. The
 * geometry is that of the package check2d.
 *
 * - It looks once a tick, so something that moves farther than its own length in a tick can miss.
 * - Avoidance sees only circles. Two outlines that lie inside their agents' circles collide only if one agent is the
 *   other's target, or has `avoidance: 'none'`.
 * - For rotated outlines, engines may differ by a rounding error.
 */
export class Collisions<Thing extends Collider = Collider> {
  private readonly system = new System();
  private readonly entries = new Map<Thing, ColliderEntry<Thing>>();
  private readonly events = new EventQueue<CollisionEvents<Thing>>(
    ['collide', 'separate'],
    ({ a, b }) => this.has(a) && this.has(b),
  );
  private readonly surface: Pick<Surface, 'floors' | 'seam'>;
  private added = 0;
  /** Agents up to this id have been added, so one that is taken out stays out. */
  private lastAgent = -1;
  private readonly excluded = new WeakSet<Thing>();

  /** @param crowd A `Crowd`. To mix its agents with other things, name both: `new Collisions<Agent | Rock>(crowd)`. */
  constructor(
    private readonly crowd?: { readonly agents: readonly Thing[] },
    ...extra: []
  ) {
    checkNoOptions('Collisions', extra, 'give them to add()');
    if (crowd !== undefined && !(crowd instanceof Crowd)) throw unexpected('crowd', crowd, 'a Crowd');
    this.surface = crowd?.simulation.surfaces.main ?? {};
    crowd?.simulation.observers.push({
      afterTick: () => this.update(),
      afterRestore: () => this.startOver(),
    });
    this.addNewAgents();
  }

  /** Adds a thing, or gives one that it knows another form. */
  add<Added extends Thing>(thing: Added, options: ColliderOptions = {}): Added {
    const place = this.placeOf(thing);
    checkOptions('The collider', options, ['shape', 'radius', 'isStatic']);
    const isStatic = checkFlag('isStatic', options.isStatic);
    const { shape, radius } = options.shape !== undefined || options.radius !== undefined ? options : thing;
    const form: ColliderEntry<Thing>['form'] =
      shape === undefined ? new Circle(place, checkPositive('radius', radius)) : outlineOf(place, shape);
    this.drop(thing);
    const entry = { thing, order: this.added++, form, isStatic, options, touching: [] };
    this.excluded.delete(thing);
    form.userData = entry;
    this.entries.set(thing, entry);
    this.system.insert(form);
    return thing;
  }

  /** Safe at any time, also in a handler. Agents that leave their crowd are removed without being told. */
  remove(thing: Thing): void {
    this.addNewAgents();
    if (this.has(thing)) this.excluded.add(thing);
    this.drop(thing);
  }

  /** Gives a function that unsubscribes. */
  on<Kind extends keyof CollisionEvents<unknown>>(
    kind: Kind,
    handler: (contact: Contact<Thing>) => void,
  ): () => void {
    return this.events.on(kind, handler);
  }

  /** What overlapped the thing at the latest update. */
  touching(thing: Thing): Thing[] {
    const own = this.entries.get(thing);
    if (own === undefined) return [];
    const earlier = [...this.entries.values()].filter(({ touching }) => touching.includes(own));
    return [...earlier, ...own.touching].map((entry) => entry.thing).filter((other) => this.has(other));
  }

  /** Reads where everything is, and calls the handlers. */
  update(): void {
    this.measure();
    this.events.deliver();
  }

  /** After a restore, what overlaps did so before the snapshot, and was reported then. */
  private startOver(): void {
    const agents = this.crowd?.agents ?? [];
    this.lastAgent = bodyOf(agents.at(-1))?.id ?? -1;
    // The order of the entries settles which of two is `a`.
    const forms = new Map([...this.entries].map(([thing, { options }]) => [thing, options]));
    for (const agent of agents) if (!this.excluded.has(agent)) this.add(agent, forms.get(agent));
    this.measure();
    this.events.clear();
  }

  private measure(): void {
    this.addNewAgents();
    for (const { thing, form } of this.entries.values()) {
      if (!this.has(thing)) this.drop(thing);
      else {
        const { x, y } = this.placeOf(thing);
        const angle = form instanceof Outline ? checkNumber('thing.heading', thing.heading ?? 0) : form.angle;
        if (x === form.x && y === form.y && angle === form.angle) continue;
        if (form instanceof Outline) form.setAngle(angle, false);
        form.setPosition(x, y);
      }
    }
    for (const entry of this.entries.values()) this.check(entry);
  }

  private check(entry: ColliderEntry<Thing>): void {
    const { events } = this;
    const { seam } = this.surface;
    const { thing: a, form, touching: before } = entry;
    const touching = new Set(this.overlapping(entry));
    for (let which = 1; seam !== undefined && which <= 3; which++) {
      const { x, y } = form;
      if (!seam.findCopy(form, which)) continue;
      form.setPosition(x + seam.shift.x, y + seam.shift.y);
      for (const other of this.overlapping(entry)) touching.add(other);
      form.setPosition(x, y);
    }
    entry.touching = [...touching].sort((first, second) => first.order - second.order);
    for (const other of before)
      if (!entry.touching.includes(other)) events.post('separate', { a, b: other.thing });
    for (const other of entry.touching)
      if (!before.includes(other)) events.post('collide', { a, b: other.thing });
  }

  /** The later entries that overlap one where its form lies now. */
  private overlapping(entry: ColliderEntry<Thing>): ColliderEntry<Thing>[] {
    const { system } = this;
    return system
      .search(entry.form)
      .map((found) => found.userData as typeof entry)
      .filter((other) => other.order > entry.order && !(entry.isStatic && other.isStatic))
      .filter((other) => !this.areApart(entry.thing, other.thing))
      .filter((other) => system.checkCollision(entry.form, other.form));
  }

  /** On a map with floors, things are seen from above, and meet only on one floor. */
  private placeOf(thing: Thing): Point {
    const { floors, seam } = this.surface;
    const place = floors ? planOf(this.surface, 'thing', thing) : checkPoint('thing', thing);
    return seam?.wrapped(place) ?? place;
  }

  private areApart(a: Thing, b: Thing): boolean {
    return (
      this.surface.floors !== undefined && areOnOtherFloors(this.surface, this.placeOf(a), this.placeOf(b))
    );
  }

  private drop(thing: Thing): void {
    const entry = this.entries.get(thing);
    if (entry) this.system.remove(entry.form);
    this.entries.delete(thing);
  }

  private has(thing: Thing): boolean {
    return this.entries.has(thing) && !(bodyOf(thing)?.isRemoved ?? false);
  }

  private addNewAgents(): void {
    for (const agent of this.crowd?.agents ?? []) {
      const id = bodyOf(agent)?.id ?? -1;
      if (id <= this.lastAgent) continue;
      this.lastAgent = id;
      if (!this.entries.has(agent)) this.add(agent);
    }
  }
}

/** The library splits a concave outline correctly only if it winds this way. */
function outlineOf<Tag>(place: Point, shape: Polygon): Outline<Tag> {
  const corners = checkShape(shape);
  return new Outline(place, signedArea(corners) > 0 ? [...corners] : corners.toReversed());
}
