import type { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import type { CellMap } from '../../cells/map/cell-map.js';
import type { Link } from '../../cells/map/passages.js';
import type { CellNetwork } from '../../cells/tables/cell-network.js';
import { NONE } from '../../core/frontier.js';
import { UNLIMITED } from '../../core/table-sync.js';
import type { Disc, Point } from '../../geometry/point.js';
import { between, distance } from '../../geometry/segment.js';
import { CellEdges } from './cell-edges.js';
import { wayToOpen } from './cell-escape.js';
import { CellFields } from './cell-fields.js';
import { CellFootholds } from './cell-footholds.js';
import { CellRoutes } from './cell-routes.js';
import { CellSearches, type CellFinder } from './cell-searches.js';
import { roomAt } from './room.js';
import { nearestTo, Route, type FoundPath, type RouteQuery, type RouteSearch } from './route.js';
import { distanceOver, seenFrom, type Seam } from './seam.js';
import { SKIN, type Flow, type RegionState, type Surface } from './surface.js';
import { naturalLayout, Tiles } from './tiles.js';
import { leastBy, vectorOf, type Vector } from './vector.js';

/** A body fits wherever the finder says it does, so it keeps at most this share of a tile's gateway clear. */
const WIDEST = 0.95;

function differ(a: Uint8Array, b: Uint8Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return true;
  return false;
}

/** A square, staggered or hex grid. */
export class CellSurface implements Surface {
  revision: number;
  readonly usualRadius: number;
  readonly takesBlockers = true;
  readonly walls: CellEdges;
  readonly tiles: Tiles;
  readonly seam: Seam | undefined;
  readonly footholds: CellFootholds;
  private readonly map: CellMap;
  private readonly network: CellNetwork;
  private readonly routes: CellRoutes;
  private readonly fields: CellFields;
  /** The part of a large mover's radius that its tiles have made room for. */
  private readonly bulk: number;
  /** 1 for each cell that was open before the latest edits. */
  private readonly wasOpen: Uint8Array;
  /** The revisions of the table's walls and of the map's passages at that time. */
  private pastWalls = NaN;
  private pastPassages = NaN;
  private readonly searches: CellSearches;

  constructor(
    private readonly finder: CellFinder,
    layout: PixelLayout = naturalLayout(finder.grid),
  ) {
    this.map = finder.grid;
    this.network = finder.network as CellNetwork;
    this.revision = this.network.refresh();
    const size = this.network.moverSize;
    this.tiles = new Tiles(this.map.lattice, layout, size);
    this.seam = this.tiles.seam;
    this.walls = new CellEdges(this.network, this.tiles);
    this.routes = new CellRoutes(this.network, this.tiles, this.walls);
    this.fields = new CellFields(this.network, this.tiles, this.routes);
    this.footholds = new CellFootholds(this.network, this.tiles, this.walls, this.routes);
    this.bulk = (Math.min(size.width, size.height) - 1) * this.tiles.inner;
    this.usualRadius = this.bulk + 0.6 * this.tiles.inner;
    this.wasOpen = new Uint8Array(this.network.nodeCount);
    this.searches = new CellSearches(finder);
    this.forgetPast();
  }

  get links(): Link[] {
    return this.map.links;
  }

  /** The cells that have closed or opened. */
  get past(): number[] {
    const { open } = this.network.table.ground;
    const flipped: number[] = [];
    this.wasOpen.forEach((wasOpen, node) => wasOpen !== open[node] && flipped.push(node));
    return flipped;
  }

  set past(flipped: number[]) {
    this.forgetPast();
    for (const node of flipped) this.wasOpen[node] ^= 1;
    this.pastWalls = NaN;
  }

  get regions(): RegionState {
    return this.pastPassages === this.map.passages.revision ? this.searches.regions : 'stale';
  }

  set regions(state: RegionState) {
    this.searches.regions = state;
  }

  refresh(): void {
    this.revision = this.network.refresh();
  }

  /** The table's log cannot tell whether walls have moved: what it holds depends on when the finder was used. */
  noteEdits(): void {
    const { ground, wallEdits } = this.network.table;
    const haveMoved = this.pastWalls !== wallEdits.revision && differ(this.wasOpen, ground.open);
    this.regions = haveMoved ? 'stale' : this.regions;
    this.pastPassages = this.map.passages.revision;
  }

  forgetPast(): void {
    const { ground, wallEdits } = this.network.table;
    if (this.pastWalls !== wallEdits.revision) this.wasOpen.set(ground.open);
    this.pastWalls = wallEdits.revision;
    this.pastPassages = this.map.passages.revision;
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
    const spared = new Set([start, ...ends].flatMap((node) => network.footprint(node)));
    const blockers = covered.filter((node) => !spared.has(node)).map((node) => network.placeOf(node));
    const cells = ends.map((node) => network.placeOf(node));
    return this.searches.begin(network.placeOf(start), cells, closest, blockers);
  }

  routeAlong(body: Disc, { from, goals, avoid }: RouteQuery, { places, isWhole }: FoundPath): Route {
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
      route.beyond = distance(last, goal);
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
    const node = this.tiles.locate();
    this.walls.clearance = this.clearanceOf(body);
    this.fields.follow(body, node === NONE ? this.nodeNear(body) : node, field, route);
  }

  endOfField(point: Point, field: Flow): Point | undefined {
    const end = this.fields.endFrom(this.nodeNear(point), field);
    return end === NONE ? undefined : this.centreOf(end);
  }

  terrainCostAt(point: Point): number {
    const { reader } = this.network.table;
    const node = this.walls.nodeAt(point);
    if (node === NONE) return 1;
    return reader.isLarge ? this.dearestUnder(node) : reader.terrainCost(node);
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
    walls.clearance = this.clearanceOf(body);
    return walls.isShortCut();
  }

  snap(point: Point, from?: Point): Point | undefined {
    const { network, seam } = this;
    const { lattice } = network;
    const { regions } = this.finder.mover;
    if (from) {
      network.refresh();
      regions.makeExact(UNLIMITED);
    }
    const isJoined = from && regions.around(this.nodeNear(from));
    const isUsable = (node: number): boolean => network.isOpen(node) && (isJoined?.(node) ?? true);
    if (this.contains(point) && isUsable(this.nodeNear(point))) return point;
    for (let steps = 1; steps < 2 * (lattice.width + lattice.height); steps *= 2) {
      const usable: number[] = [];
      lattice.someAround(this.nodeNear(point), steps, (node) => void (isUsable(node) && usable.push(node)));
      const best = leastBy(usable, (node) => distanceOver(seam, point, this.footholds.pointOf(node)));
      if (best !== undefined) return this.centreOf(best);
    }
    return undefined;
  }

  wayBackFrom(point: Point): Point[] {
    const { network, map, wasOpen, seam } = this;
    const start = this.nodeNear(point);
    const away = (node: number): number => distanceOver(seam, point, this.centreOf(node));
    // Ground that only this mover or a layer blocks is left without crossing one of the map's own walls.
    const way =
      wayToOpen(map, network, start, (node) => wasOpen[node] === 1, away) ??
      wayToOpen(map, network, start, (node) => map.costAt(network.placeOf(node)) < Infinity, away) ??
      (map.passages.walls.size > 0 ? wayToOpen(map, network, start, () => true, away)?.slice(-1) : undefined);
    if (way !== undefined) return way.slice(way.length === 1 ? 0 : 1).map((node) => this.centreOf(node));
    const nearest = this.snap(point);
    return nearest ? [nearest] : [];
  }

  private dearestUnder(node: number): number {
    const { reader } = this.network.table;
    return Math.max(...reader.body(node).map((cell) => reader.terrainCost(cell)));
  }

  private centreOf(node: number): Point {
    return this.tiles.centreOf(this.network.placeOf(node));
  }

  /** The cell under a point, brought within the map. */
  private nodeNear(point: Point): number {
    const { tiles } = this;
    const { origin, width, height, lattice } = this.map;
    tiles.point.copy(point);
    const node = tiles.locate();
    if (node !== NONE) return node;
    const { x, y } = tiles.cellAt(point);
    const column = lattice.wrapsX ? x - origin.x : Math.max(0, Math.min(width - 1, x - origin.x));
    return lattice.cellAt(
      column,
      lattice.wrapsY ? y - origin.y : Math.max(0, Math.min(height - 1, y - origin.y)),
    );
  }

  /** The cells to block so that the mover's centre keeps out of a disc: at least the one at its middle. */
  private cellsUnder(disc: Disc): number[] {
    const { tiles, network, seam, bulk } = this;
    // A large mover's tile is not where its anchor is drawn.
    const { width, height } = network.moverSize;
    const { stepX, stepY } = tiles.shape;
    const [across, down] = [(width - 1) / 2, (height - 1) / 2];
    const at = {
      x: disc.x + across * stepX[0] + down * stepX[2],
      y: disc.y + across * stepY[0] + down * stepY[2],
    };
    const middle = this.nodeNear(at);
    const cells: number[] = [];
    network.lattice.someAround(middle, Math.ceil(disc.radius / (2 * tiles.inner)) + 1, (node) => {
      const isCovered = distanceOver(seam, at, this.footholds.pointOf(node)) < disc.radius - bulk;
      if (isCovered || node === middle) cells.push(node);
    });
    return cells;
  }

  /** The goal or, if the body would overlap a wall there, the nearest point towards its tile's centre. */
  private standingRoom(body: Disc, centre: Vector, goal: Point): Vector {
    const clearance = this.clearanceOf(body);
    for (let share = 0; share < 1; share += 1 / 32) {
      const point = between(goal, centre, share);
      if (roomAt(this, point, clearance) >= clearance) return vectorOf(point);
    }
    return centre;
  }
}
