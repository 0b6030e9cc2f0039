import type { Lattice } from '../../cells/geometry/lattice.js';
import type { CellMap } from '../../cells/map/cell-map.js';
import type { Link } from '../../cells/map/passages.js';
import type { CellNetwork } from '../../cells/tables/cell-network.js';
import { UNLIMITED } from '../../core/table-sync.js';
import type { Point } from '../../geometry/point.js';
import type { CellGround } from './cell-ground.js';
import { GridSearches, type CellFinder } from './grid-searches.js';
import type { RouteSearch } from './route.js';
import type { RegionState } from './surface.js';

function differ(a: Uint8Array, b: Uint8Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return true;
  return false;
}

/** The cells of a square, staggered or hex grid. */
export class GridGround implements CellGround {
  readonly network: CellNetwork;
  readonly pattern: CellMap;
  readonly lattice: Lattice;
  readonly isEndless = false;
  readonly widestLook: number;
  /** Before the latest edits: 1 for each open cell, and the revisions of the table's walls and the map's passages. */
  private readonly pastOpen: Uint8Array;
  private pastWalls = NaN;
  private pastPassages = NaN;
  private readonly searches: GridSearches;

  constructor(private readonly finder: CellFinder) {
    this.network = finder.network as CellNetwork;
    this.pattern = finder.grid;
    const { width, height, cellCount } = (this.lattice = this.network.lattice);
    this.widestLook = 2 * (width + height);
    this.pastOpen = new Uint8Array(cellCount);
    this.searches = new GridSearches(finder);
    this.forgetPast();
  }

  get links(): Link[] {
    return this.pattern.links;
  }

  get hasStepCosts(): boolean {
    return this.network.hasFunctions || this.network.table.leastSideCost < Infinity;
  }

  get hasThinWalls(): boolean {
    return this.pattern.passages.walls.size > 0;
  }

  /** The cells that have closed or opened. */
  get past(): number[] {
    const { open } = this.network.table.ground;
    const flipped: number[] = [];
    this.pastOpen.forEach((wasOpen, node) => wasOpen !== open[node] && flipped.push(node));
    return flipped;
  }

  set past(flipped: number[]) {
    this.forgetPast();
    for (const node of flipped) this.pastOpen[node] ^= 1;
    this.pastWalls = NaN;
  }

  get regions(): RegionState {
    return this.pastPassages === this.pattern.passages.revision ? this.searches.regions : 'stale';
  }

  set regions(state: RegionState) {
    this.searches.regions = state;
  }

  /** The table's log cannot tell whether walls have moved: what it holds depends on when the finder was used. */
  noteEdits(): void {
    const { ground, wallEdits } = this.network.table;
    const haveMoved = this.pastWalls !== wallEdits.revision && differ(this.pastOpen, ground.open);
    this.regions = haveMoved ? 'stale' : this.regions;
    this.pastPassages = this.pattern.passages.revision;
  }

  forgetPast(): void {
    const { ground, wallEdits } = this.network.table;
    if (this.pastWalls !== wallEdits.revision) this.pastOpen.set(ground.open);
    this.pastWalls = wallEdits.revision;
    this.pastPassages = this.pattern.passages.revision;
  }

  nodeAt(markX: number, markY: number): number {
    const { lattice } = this;
    return lattice.cellAt(markX >> lattice.staggersY, markY >> lattice.staggersX);
  }

  nearestTo({ x, y }: Point): number {
    const { lattice } = this;
    const { origin, width, height, wrapsX, wrapsY } = lattice;
    return lattice.cellAt(
      wrapsX ? x - origin.x : Math.max(0, Math.min(width - 1, x - origin.x)),
      wrapsY ? y - origin.y : Math.max(0, Math.min(height - 1, y - origin.y)),
    );
  }

  markXOf(node: number): number {
    const { lattice } = this;
    const column = node % lattice.width;
    return (
      (column << lattice.staggersY) + lattice.shiftOf(column, (node / lattice.width) | 0) * lattice.staggersY
    );
  }

  markYOf(node: number): number {
    const { lattice } = this;
    const row = (node / lattice.width) | 0;
    return (row << lattice.staggersX) + lattice.shiftOf(node % lattice.width, row) * lattice.staggersX;
  }

  floorOf(): number {
    return 0;
  }

  neighbour(node: number, direction: number): number {
    return this.lattice.neighbour(node, direction);
  }

  around(node: number, steps: number): number[] {
    const nodes: number[] = [];
    this.lattice.someAround(node, steps, (next) => void nodes.push(next));
    return nodes;
  }

  footprint(node: number): number[] {
    return this.network.footprint(node);
  }

  rateAt(node: number): number {
    const { costs, least } = this.network.table.ground;
    return costs === undefined ? least : costs[node];
  }

  terrainCostAt(node: number): number {
    const { reader } = this.network.table;
    return reader.isLarge ? this.dearestUnder(node) : reader.terrainCost(node);
  }

  wasOpen(node: number): boolean {
    return this.pastOpen[node] === 1;
  }

  hasWall(node: number, direction: number): boolean {
    return this.hasThinWalls && this.pattern.passages.hasWall(node, direction);
  }

  isFloor(node: number): boolean {
    return this.pattern.costAt(this.network.placeOf(node)) < Infinity;
  }

  joinedTo(node: number): (node: number) => boolean {
    const { regions } = this.finder.mover;
    this.network.refresh();
    regions.makeExact(UNLIMITED);
    return regions.around(node);
  }

  search(start: Point, goals: readonly Point[], closest: boolean, blockers: readonly Point[]): RouteSearch {
    return this.searches.begin(start, goals, closest, blockers);
  }

  private dearestUnder(node: number): number {
    const { reader } = this.network.table;
    return Math.max(...reader.body(node).map((cell) => reader.terrainCost(cell)));
  }
}
