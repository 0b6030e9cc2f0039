import type { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import type { Link } from '../../cells/map/passages.js';
import { NONE } from '../../core/frontier.js';
import type { Disc, Point } from '../../geometry/point.js';
import { between, distance } from '../../geometry/segment.js';
import { CellEdges } from './cell-edges.js';
import { wayToOpen } from './cell-escape.js';
import { CellFields } from './cell-fields.js';
import { CellFootholds } from './cell-footholds.js';
import type { CellGround, CellSteps } from './cell-ground.js';
import { CellRoutes } from './cell-routes.js';
import { areOnOtherFloors, onFloorOf, type Floors, type PlanPoint } from './floors.js';
import { roomAt } from './room.js';
import { nearestTo, Route, type FoundPath, type RouteQuery, type RouteSearch } from './route.js';
import { distanceOver, seenFrom, type Seam } from './seam.js';
import { SKIN, type Flow, type Footholds, type RegionState, type Surface } from './surface.js';
import { naturalLayout, Tiles } from './tiles.js';
import { leastBy, vectorOf, type Vector } from './vector.js';

/** A body fits wherever the finder says it does, so it keeps at most this share of a tile's gateway clear. */
const WIDEST = 0.95;
/** A goal on another floor counts as this many cells away, which is out of any range. */
const OTHER_FLOOR = 1e6;

/** A square, staggered or hex grid, or a world. */
export class CellSurface implements Surface {
  revision: number;
  readonly usualRadius: number;
  readonly takesBlockers = true;
  readonly walls: CellEdges;
  readonly tiles: Tiles;
  readonly seam: Seam | undefined;
  readonly floors: Floors | undefined;
  private readonly network: CellSteps;
  private readonly routes: CellRoutes;
  private readonly fields: CellFields;
  private readonly footholds: CellFootholds;
  /** The part of a large mover's radius that its tiles have made room for. */
  private readonly bulk: number;

  constructor(
    private readonly ground: CellGround,
    layout: PixelLayout = naturalLayout(ground.pattern),
  ) {
    this.network = ground.network;
    this.revision = this.network.refresh();
    this.floors = ground.floors;
    this.tiles = new Tiles(ground, layout);
    this.seam = this.tiles.seam;
    this.walls = new CellEdges(ground, this.tiles);
    this.routes = new CellRoutes(ground, this.tiles, this.walls);
    this.fields = new CellFields(ground, this.tiles, this.routes);
    this.footholds = new CellFootholds(ground, this.tiles, this.walls, this.routes);
    const { width, height } = this.network.moverSize;
    this.bulk = (Math.min(width, height) - 1) * this.tiles.inner;
    this.usualRadius = this.bulk + 0.6 * this.tiles.inner;
  }

  get links(): readonly Link[] {
    return this.ground.links;
  }

  get past(): unknown {
    return this.ground.past;
  }

  set past(past: unknown) {
    this.ground.past = past;
  }

  get regions(): RegionState | undefined {
    return this.ground.regions;
  }

  set regions(state: RegionState) {
    this.ground.regions = state;
  }

  refresh(): void {
    this.revision = this.network.refresh();
  }

  noteEdits(): void {
    this.ground.noteEdits?.();
  }

  forgetPast(): void {
    this.ground.forgetPast();
  }

  footholdsAround(point: Point): Footholds {
    return this.ground.renumbered?.(this.footholds, this.nodeNear(point)) ?? this.footholds;
  }

  clearanceOf(body: Disc): number {
    return Math.max(SKIN * body.radius, Math.min(body.radius - this.bulk, WIDEST * this.tiles.gateway));
  }

  search({ from, goals, closest, avoid }: RouteQuery): RouteSearch {
    const { network } = this;
    const start = this.nodeNear(from);
    const ends = goals.map((goal) => this.nodeNear(goal));
    const covered = avoid.flatMap((disc) => this.cellsUnder(disc));
    // The blockers of a large mover would otherwise shut it in where it stands.
    const spared = new Set([start, ...ends].flatMap((node) => this.ground.footprint(node)));
    const blockers = covered.filter((node) => !spared.has(node)).map((node) => network.placeOf(node));
    const cells = ends.map((node) => network.placeOf(node));
    return this.ground.search(network.placeOf(start), cells, closest, blockers);
  }

  routeAlong(body: Disc, query: RouteQuery, { places, isWhole }: FoundPath): Route {
    const { from, goals, avoid, within = 0 } = query;
    const { network, routes, walls, seam } = this;
    const nodes =
      places.length > 0 ? places.map((cell) => network.nodeOf(cell, 'cell')) : [this.nodeNear(from)];
    let count = 1;
    routes.begin(body, nodes[0]);
    while (count < nodes.length && routes.stepTo(nodes[count])) count++;
    const last = vectorOf(routes.last);
    const seen = goals.map((goal) => seenFrom(seam, last, goal));
    const reached = seen.find((goal) => walls.nodeAt(goal) === nodes[count - 1]);
    const goal = reached ?? nearestTo(last, seen);
    const route = new Route();
    if (reached) routes.append(this.standingRoom(body, last, reached), 'walk');
    else {
      route.beyond = areOnOtherFloors(this, last, goal)
        ? OTHER_FLOOR * this.tiles.inner
        : distance(last, goal);
      if (route.beyond > within && route.beyond < within + this.tiles.outer) {
        // The middle of the last tile is out of range, but its edge may not be.
        const edge = this.standingRoom(body, last, goal, nodes[count - 1]);
        if (distance(edge, goal) <= within) {
          routes.append(edge, 'walk');
          route.beyond = distance(edge, goal);
        }
      }
      // A path that edits have cut short is only the first part of the way.
      if (count === nodes.length && !this.contains(goal)) route.reason = 'goal-blocked';
      else if (count === nodes.length && !isWhole) route.reason = 'no-route';
    }
    walls.clearance = this.clearanceOf(body);
    routes.finish(body, route, avoid.length > 0 ? avoid : undefined);
    return route;
  }

  followField(body: Disc, field: Flow, route: Route): void {
    this.tiles.point.x = body.x;
    this.tiles.point.y = body.y;
    this.tiles.standOn(body);
    const node = this.tiles.locate();
    this.walls.clearance = this.clearanceOf(body);
    this.fields.follow(body, node === NONE ? this.nodeNear(body) : node, field, route);
  }

  endOfField(point: Point, field: Flow): Point | undefined {
    const end = this.fields.endFrom(this.nodeNear(point), field);
    return end === NONE ? undefined : this.centreOf(end);
  }

  terrainCostAt(point: Point): number {
    const node = this.walls.nodeAt(point);
    return node === NONE ? 1 : this.ground.terrainCostAt(node);
  }

  contains(point: Point): boolean {
    return this.walls.nodeAt(point) !== NONE;
  }

  isClear(from: Point, to: Point): boolean {
    return this.walls.isClear(from, to);
  }

  canSkip(body: Disc, via: Point, to: Point): boolean {
    const { walls } = this;
    walls.isClear(body, via);
    walls.limit = walls.cost;
    walls.isClear(via, to);
    walls.limit += walls.cost;
    walls.from.x = body.x;
    walls.from.y = body.y;
    onFloorOf(body, walls.from);
    walls.clearance = this.clearanceOf(body);
    return !areOnOtherFloors(this, body, to) && walls.isShortCut();
  }

  snap(point: Point, from?: Point): Point | undefined {
    const { network, ground, seam } = this;
    const isJoined = from && ground.joinedTo?.(this.nodeNear(from));
    const isUsable = (node: number): boolean => network.isOpen(node) && (isJoined?.(node) ?? true);
    if (this.contains(point) && isUsable(this.nodeNear(point))) return point;
    for (let steps = 1; steps < ground.widestLook; steps *= 2) {
      const usable = ground.around(this.nodeNear(point), steps).filter(isUsable);
      const best = leastBy(usable, (node) => distanceOver(seam, point, this.footholds.pointOf(node)));
      if (best !== undefined) return this.centreOf(best);
    }
    return undefined;
  }

  wayBackFrom(point: Point): Point[] {
    const { ground, seam } = this;
    const start = this.nodeNear(point);
    const away = (node: number): number => distanceOver(seam, point, this.centreOf(node));
    // Ground that only this mover or a layer blocks is left without crossing one of the map's own walls.
    const way =
      wayToOpen(ground, start, (node) => ground.wasOpen(node), away) ??
      wayToOpen(ground, start, (node) => ground.isFloor(node), away) ??
      (ground.hasThinWalls ? wayToOpen(ground, start, () => true, away)?.slice(-1) : undefined);
    if (way !== undefined) return way.slice(way.length === 1 ? 0 : 1).map((node) => this.centreOf(node));
    const nearest = this.snap(point);
    return nearest ? [nearest] : [];
  }

  private centreOf(node: number): PlanPoint {
    const { x, y, z } = this.tiles.centreOf(this.network.placeOf(node));
    return z === undefined ? { x, y } : { x, y, groundY: z };
  }

  /** The cell under a point, brought within the map. */
  private nodeNear(point: Point): number {
    const { tiles } = this;
    tiles.point.copy(point);
    tiles.standOn(point);
    const node = tiles.locate();
    if (node !== NONE) return node;
    return this.ground.nearestTo(tiles.cellAt({ x: point.x, y: point.y, z: tiles.floor }), tiles.floor);
  }

  /** The cells to block so that the mover's centre keeps out of a disc: at least the one at its middle. */
  private cellsUnder(disc: Disc): number[] {
    const { tiles, network, seam, bulk } = this;
    // A large mover's tile is not where its anchor is drawn.
    const { width, height } = network.moverSize;
    const { stepX, stepY } = tiles.shape;
    const [across, down] = [(width - 1) / 2, (height - 1) / 2];
    const at = onFloorOf(disc, {
      x: disc.x + across * stepX[0] + down * stepX[2],
      y: disc.y + across * stepY[0] + down * stepY[2],
    });
    const middle = this.nodeNear(at);
    return this.ground
      .around(middle, Math.ceil(disc.radius / (2 * tiles.inner)) + 1)
      .filter(
        (node) =>
          node === middle || distanceOver(seam, at, this.footholds.pointOf(node)) < disc.radius - bulk,
      );
  }

  /**
   * The goal or, if the body would overlap a wall there, the nearest point towards a tile's centre.
   * @param node That tile, if the goal lies outside it.
   */
  private standingRoom(body: Disc, centre: Vector, goal: Point, node?: number): Vector {
    const clearance = this.clearanceOf(body);
    for (let share = 0; share < 1; share += 1 / 32) {
      const point = onFloorOf(centre, between(goal, centre, share));
      if (node !== undefined && this.walls.nodeAt(point) !== node) continue;
      if (roomAt(this, point, clearance) >= clearance) return vectorOf(point);
    }
    return centre;
  }
}
