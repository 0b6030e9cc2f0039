import type { Lattice } from '../../cells/geometry/lattice.js';
import type { CellMap } from '../../cells/map/cell-map.js';
import type { Link } from '../../cells/map/passages.js';
import { NONE } from '../../core/frontier.js';
import type { Point } from '../../geometry/point.js';
import type { WorldPoint } from '../../world/map/point.js';
import type { WorldNetwork } from '../../world/tables/world-network.js';
import type { WorldFinder } from '../../world/world-finder.js';
import type { CellGround } from './cell-ground.js';
import type { Floors, PlanPoint } from './floors.js';
import { searchBy, weightOf, type RouteSearch } from './route.js';
import { SIDE } from './sampled-footholds.js';
import type { Footholds } from './surface.js';
import { WorldPast } from './world-past.js';

/** Tiles can be told apart up to about this far from (0, 0). */
const FARTHEST = 2 ** 28;

const floorUnder = ({ groundY = 0 }: PlanPoint): number => Math.round(groundY) | 0;

/** The cells of a `World`, which is known only by type, so that a game on a grid bundles none of it. */
export class WorldGround implements CellGround {
  readonly network: WorldNetwork;
  readonly pattern: CellMap;
  readonly lattice: Lattice;
  readonly isEndless = true;
  readonly floors: Floors = { up: 'z', headroom: 0.5, groundAt: floorUnder, groundAfter: floorUnder };
  readonly hasStepCosts = true;
  readonly hasThinWalls = true;
  readonly widestLook = 128;
  private readonly before: WorldPast;

  constructor(private readonly finder: WorldFinder) {
    this.network = finder.network as WorldNetwork;
    this.pattern = finder.mover.onBlock.table.reader.map;
    this.lattice = finder.mover.onBlock.lattice;
    this.before = new WorldPast(finder.mover);
  }

  get links(): Link[] {
    return this.finder.world.links;
  }

  get past(): WorldPoint[] {
    return this.before.closed;
  }

  set past(closed: WorldPoint[]) {
    this.before.closed = closed;
  }

  forgetPast(): void {
    this.before.forget();
  }

  nodeAt(x: number, y: number, z: number): number {
    return this.network.numbering.nodeAt(x, y, z);
  }

  nearestTo({ x, y }: Point, z: number): number {
    const clamp = (value: number): number => Math.max(-FARTHEST, Math.min(FARTHEST, value));
    return this.nodeAt(clamp(x), clamp(y), z);
  }

  markXOf(node: number): number {
    return this.network.numbering.xOf(node);
  }

  markYOf(node: number): number {
    return this.network.numbering.yOf(node);
  }

  floorOf(node: number): number {
    return this.network.numbering.zOf(node);
  }

  neighbour(node: number, direction: number): number {
    return this.network.neighbour(node, direction);
  }

  around(node: number, steps: number): number[] {
    return this.rectangle(node, -steps, 2 * steps + 1, 2 * steps + 1);
  }

  footprint(node: number): number[] {
    return this.rectangle(node, 0, this.finder.size.width, this.finder.size.height);
  }

  rateAt(node: number): number {
    return this.network.table.costAt(this.markXOf(node), this.markYOf(node), this.floorOf(node));
  }

  terrainCostAt(node: number): number {
    return this.rateAt(node);
  }

  wasOpen(node: number): boolean {
    return this.before.wasOpen(this.network.placeOf(node));
  }

  hasWall(node: number, direction: number): boolean {
    const sides = this.network.table.sidesAt(this.markXOf(node), this.markYOf(node), this.floorOf(node));
    return (((sides?.walls ?? 0) >> direction) & 1) === 1;
  }

  isFloor(node: number): boolean {
    return this.finder.world.costAt(this.network.placeOf(node)) < Infinity;
  }

  /** Nodes are numbered as they are met, so a foothold's number says where it lies from one cell. */
  renumbered(footholds: Footholds, near: number): Footholds {
    const { x, y, z } = this.network.placeOf(near);
    const [left, top] = [x - SIDE / 2, y - SIDE / 2];
    const nodeOf = (id: number): number => this.nodeAt(left + (id % SIDE), top + Math.floor(id / SIDE), z);
    const idOf = (node: number): number => {
      if (node === NONE || this.floorOf(node) !== z) return NONE;
      const [column, row] = [this.markXOf(node) - left, this.markYOf(node) - top];
      return Math.min(column, row) < 0 || Math.max(column, row) >= SIDE ? NONE : row * SIDE + column;
    };
    return {
      grain: footholds.grain,
      spacing: footholds.spacing,
      cost: 2 * footholds.cost,
      at: (point) => idOf(footholds.at(point)),
      pointOf: (id) => footholds.pointOf(nodeOf(id)),
      stepsFrom: (id) => footholds.stepsFrom(nodeOf(id)).map(idOf),
      roomAt: (id) => footholds.roomAt(nodeOf(id)),
      isSqueeze: (from, to) => footholds.isSqueeze?.(nodeOf(from), nodeOf(to)) === true,
    };
  }

  search(start: Point, goals: readonly Point[], closest: boolean, blockers: readonly Point[]): RouteSearch {
    const options = { closest, blockers: blockers as WorldPoint[] };
    const search = this.finder.begin(start as WorldPoint, goals as WorldPoint[], options);
    return searchBy(search.pin(), (path) => path, 2 * weightOf(this.finder.mover.onBlock));
  }

  private rectangle(node: number, offset: number, width: number, height: number): number[] {
    const { x, y, z } = this.network.placeOf(node);
    return Array.from({ length: width * height }, (_, i) =>
      this.nodeAt(x + offset + (i % width), y + offset + Math.floor(i / width), z),
    );
  }
}
