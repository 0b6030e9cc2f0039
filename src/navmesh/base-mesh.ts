import {
  checkFlag,
  checkInteger,
  checkNoOptions,
  checkNumber,
  checkOptions,
  unexpected,
} from '../core/check.js';
import { NONE } from '../core/frontier.js';
import type { Point } from '../geometry/point.js';
import { signedArea } from '../geometry/polygon.js';
import { distance, type Segment } from '../geometry/segment.js';
import { checkName, checkShape, RADIUS_ADVICE } from './input.js';
import type { MeshLink, MeshLinkOptions } from './links.js';
import { pickPoint, type MeshLocation } from './locate.js';
import { wallsNear } from './nearby-walls.js';
import type { Piece } from './piece.js';
import { castRay, normalOf, type RayHit } from './ray.js';
import { slideTowards } from './slide.js';
import type { MeshShape, MeshStore } from './store.js';

/** Keeps a query to what can be reached. */
export interface IslandOptions<Place = Point> {
  /** Consider only the part of the mesh that can be reached from this point, by walking or by links. */
  readonly reachableFrom?: Place;
}

/** An obstacle of a mesh, as it was given: without the mover's radius. */
export interface MeshObstacle<Place = Point> {
  readonly id: number;
  readonly polygon: readonly Place[];
}

/** Ground that a finder may give a cost of its own, by its name. */
export interface MeshArea<Place = Point> extends MeshObstacle<Place> {
  readonly name: string;
}

/** Ground that is an obstacle while the door is shut. */
export interface MeshDoor<Place = Point> extends MeshObstacle<Place> {
  readonly isOpen: boolean;
}

/** What flat meshes and those in 3D both do. `Place` is `{ x, y }` or `{ x, y, z }`. */
export abstract class BaseNavMesh<Place> {
  /** How far the mesh keeps from walls and obstacles. */
  readonly radius: number;
  /** @internal */
  readonly store: MeshStore<Place>;
  private views: { revision?: number; polygons?: Place[][]; walls?: { from: Place; to: Place }[] } = {};

  /** @internal */
  constructor(store: MeshStore<Place>) {
    this.store = store;
    this.radius = store.radius;
  }

  /** Rises with every edit. */
  get revision(): number {
    return this.store.revision;
  }

  /** The convex polygons of the mesh. The same array is given until the next edit. */
  get polygons(): readonly (readonly Place[])[] {
    const { pieces, space } = this.store;
    return (this.freshViews.polygons ??= pieces.map((piece) =>
      piece.points.map((point) => space.placeAt(point, piece)),
    ));
  }

  /**
   * The edges of the mesh, which are already `radius` away from the real walls. The mesh lies on the side that
   * (from.y - to.y, to.x - from.x) points to; in 3D, read z for y. The same array is given until the next edit.
   */
  get walls(): readonly { readonly from: Place; readonly to: Place }[] {
    const { mesh, pieces, space } = this.store;
    return (this.freshViews.walls ??= pieces.flatMap((piece) =>
      mesh.wallsOf(piece).map((wall) => ({
        from: space.placeAt(mesh.startOf(wall), piece),
        to: space.placeAt(mesh.endOf(wall), piece),
      })),
    ));
  }

  /** How much ground there is, as seen from above. */
  get area(): number {
    return this.store.pieces.reduce((sum, { points }) => sum + signedArea(points), 0);
  }

  /** Every obstacle, in order of id. */
  get obstacles(): MeshObstacle<Place>[] {
    return this.store.shapesOf('obstacle').map(({ id, polygon }) => ({ id, polygon }));
  }

  get areas(): MeshArea<Place>[] {
    return this.store
      .shapesOf('area')
      .map(({ id, polygon, name }) => ({ id, polygon, name: name as string }));
  }

  get doors(): MeshDoor<Place>[] {
    return this.store
      .shapesOf('door')
      .map(({ id, polygon }) => ({ id, polygon, isOpen: !this.store.isBarrier(id) }));
  }

  get links(): MeshLink<Place>[] {
    return [...this.store.links];
  }

  /**
   * Cuts out a polygon of any shape, padded by the radius. Gives an id for `removeObstacle`.
   *
   * The work is done at the next query. Only the polygons around the obstacle are cut again, so the size of the
   * mesh does not matter. Removing it leaves no stray points, so a mesh does not fragment over a long game. Which
   * of several equally short paths you get may depend on the order of the edits.
   */
  addObstacle(polygon: readonly Place[], ...extra: []): number {
    checkNoOptions('addObstacle', extra, RADIUS_ADVICE);
    return this.addShape('obstacle', polygon);
  }

  /** Takes away an obstacle that was added, or one that the mesh was built with. */
  removeObstacle(id: number): void {
    this.store.remove(this.checkId(id, 'obstacle'));
  }

  /**
   * Names the ground in a polygon, so that a finder's `costs` apply there. Gives an id for `removeArea`. An area is
   * not padded by the radius, and a later area covers an earlier one.
   */
  addArea(polygon: readonly Place[], name: string, ...extra: []): number {
    checkNoOptions('addArea', extra, 'a cost belongs to the finder, as in { costs: { mud: 3 } }');
    return this.addShape('area', polygon, checkName('name', name));
  }

  removeArea(id: number): void {
    this.store.remove(this.checkId(id, 'area'));
  }

  /** Marks out a door, which is open unless `open` is false. While shut, it is an obstacle. Gives its id. */
  addDoor(polygon: readonly Place[], options: { readonly open?: boolean } = {}): number {
    checkOptions('options', options, ['open']);
    const isOpen = checkFlag('open', options.open ?? true);
    const id = this.addShape('door', polygon);
    this.store.swing(id, isOpen);
    return id;
  }

  openDoor(id: number): void {
    this.store.swing(this.checkId(id, 'door'), true);
  }

  shutDoor(id: number): void {
    this.store.swing(this.checkId(id, 'door'), false);
  }

  removeDoor(id: number): void {
    this.store.remove(this.checkId(id, 'door'));
  }

  /**
   * Joins two points of the mesh by a jump, a ladder or a teleport. The link is out of use while an obstacle or a
   * shut door covers either end.
   */
  addLink(from: Place, to: Place, options: MeshLinkOptions = {}): MeshLink<Place> {
    const { space } = this.store;
    [from, to] = [this.checkOnMesh('from', from)[0], this.checkOnMesh('to', to)[0]];
    checkOptions('options', options, ['cost', 'oneWay', 'name']);
    const link = Object.freeze({
      from: Object.freeze(from),
      to: Object.freeze(to),
      cost: checkNumber('cost', options.cost ?? space.distance(from, to), 0),
      oneWay: checkFlag('oneWay', options.oneWay),
      ...(options.name !== undefined && { name: checkName('name', options.name) }),
    });
    this.store.addLink(link);
    return link;
  }

  /** Takes a link that `addLink` or `links` gave. */
  removeLink(link: MeshLink<Place>): void {
    if (!this.store.links.has(link)) throw unexpected('link', link, "one of this mesh's links");
    this.store.removeLink(link);
  }

  /** Whether a finder accepts the point: it is on the mesh, edges included. */
  contains(point: Place, ...extra: []): boolean {
    checkNoOptions('contains', extra, RADIUS_ADVICE);
    return this.locate('point', point) !== undefined;
  }

  /** The name of the area at a point; undefined on plain ground, and off the mesh. */
  areaAt(point: Place): string | undefined {
    const location = this.locate('point', point);
    return location && this.store.mesh.pieces[location.slots[0]]?.zone.area;
  }

  /**
   * The nearest point on the mesh, which a finder always accepts. It is undefined only if the mesh is empty, as
   * when the radius fits nowhere.
   */
  snap(point: Place, options: IslandOptions<Place> = {}): Place | undefined {
    const { space, current, mesh } = this.store;
    const location = space.nearest(current, space.check('point', point), this.islandOf(options));
    return location && space.placeOf(mesh, location);
  }

  /**
   * Where a straight walk between two points first leaves the mesh, or undefined if it gets there. A start that is
   * off the mesh hits at distance 0.
   *
   * In 3D the ray follows the ground. If it comes to the `x` and `z` of `to` on another floor, it hits there, with
   * a normal of all zeros.
   */
  raycast(from: Place, to: Place, ...extra: []): RayHit<Place> | undefined {
    checkNoOptions('raycast', extra, RADIUS_ADVICE);
    const { space, mesh } = this.store;
    const [start, goal] = [this.locate('from', from), this.locate('to', to)];
    const none = space.vectorOf({ x: 0, y: 0 });
    if (start === undefined) return { point: space.check('from', from), distance: 0, normal: none };
    const end = castRay(mesh, start, goal?.point ?? space.planOf(space.check('to', to)));
    // With no wall in the way, it may still have passed above or below the point.
    if (end.wall === NONE && (goal === undefined || goal.slots.some((slot) => end.slots.includes(slot))))
      return undefined;
    const normal = end.wall === NONE ? none : space.vectorOf(normalOf(mesh, end.wall));
    return { point: space.placeOf(mesh, end), distance: distance(space.planOf(from), end.point), normal };
  }

  /**
   * Where a player ends up who tries to move straight to `to`, and slides along the walls in the way. The answer is
   * on the mesh, and undefined only if the mesh is empty. A start that is off the mesh is snapped onto it first.
   */
  slide(from: Place, to: Place, ...extra: []): Place | undefined {
    checkNoOptions('slide', extra, RADIUS_ADVICE);
    const { space, mesh, current } = this.store;
    const target = space.planOf(space.check('to', to));
    const start = this.locate('from', from) ?? space.nearest(current, space.check('from', from), () => true);
    return start && space.placeOf(mesh, slideTowards(mesh, start, target).at(-1) as MeshLocation);
  }

  /**
   * A point chosen evenly by area. Undefined only if the mesh is empty.
   * @param random Gives numbers in [0, 1), as `seededRandom(seed)` and `Math.random` do.
   */
  randomPoint(random: () => number, options: IslandOptions<Place> = {}): Place | undefined {
    if (typeof random !== 'function')
      throw unexpected('random', random, 'a function, such as seededRandom(1)');
    const draw = (): number => {
      const value = random();
      if (value >= 0 && value < 1) return value;
      throw unexpected('random()', value, 'a number from 0 up to 1');
    };
    const picked = pickPoint(this.store.pieces.filter(this.islandOf(options)), draw);
    return picked && this.store.space.placeAt(...picked);
  }

  /**
   * For crowds: the walls of a point's own floor that are within a range of it, as seen from above.
   * @internal
   */
  wallsNear(point: Place, range: number, isShunned: (area: string | undefined) => boolean): Segment[] {
    const { store } = this;
    const location = store.locate(point) ?? store.space.nearest(store.current, point, () => true);
    return location ? wallsNear(store.mesh, location, range, isShunned) : [];
  }

  private get freshViews(): BaseNavMesh<Place>['views'] {
    const { revision } = this;
    return this.views.revision === revision ? this.views : (this.views = { revision });
  }

  private locate(name: string, place: Place): MeshLocation | undefined {
    return this.store.locate(this.store.space.check(name, place));
  }

  private addShape(kind: MeshShape<Place>['kind'], polygon: readonly Place[], name?: string): number {
    const mustEnclose = kind === 'area' || (kind === 'door' && this.radius === 0);
    return this.store.add({ kind, name, polygon: checkShape(kind, polygon, this.store.space, mustEnclose) });
  }

  private checkId(id: number, kind: MeshShape<Place>['kind']): number {
    if (this.store.shapes.get(checkInteger('id', id))?.shape.kind === kind) return id;
    throw unexpected('id', id, `the id of ${kind === 'door' ? 'a' : 'an'} ${kind} that is on the mesh`);
  }

  private checkOnMesh(name: string, given: Place): [Place, MeshLocation] {
    const place = this.store.space.check(name, given);
    const location = this.store.locate(place);
    if (location !== undefined) return [place, location];
    const numbers = Object.values(place as object).join(', ');
    throw new RangeError(`${name} is (${numbers}), but expected a point on the mesh (snap it first)`);
  }

  private islandOf(options: IslandOptions<Place>): (piece: Piece) => boolean {
    checkOptions('options', options, ['reachableFrom']);
    if (options.reachableFrom === undefined) return () => true;
    const canReach = this.store.reachFrom(this.checkOnMesh('reachableFrom', options.reachableFrom)[1]);
    return ({ slot }) => canReach(slot);
  }
}
