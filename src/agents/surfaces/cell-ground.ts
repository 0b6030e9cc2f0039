import type { Lattice, Size } from '../../cells/geometry/lattice.js';
import type { CellMap } from '../../cells/map/cell-map.js';
import type { Link } from '../../cells/map/passages.js';
import type { Network } from '../../core/network.js';
import type { Point } from '../../geometry/point.js';
import type { Floors } from './floors.js';
import type { RouteSearch } from './route.js';
import type { Footholds, RegionState } from './surface.js';

/** The steps of one mover between cells. */
export interface CellSteps extends Network<Point> {
  /** Set if its nodes are those of a grid. */
  readonly lattice?: Lattice;
  readonly moverSize: Size;
  readonly hasFunctions: boolean;
  /** A bit for each direction of a legal step, before any function has had its say. */
  movesAt(node: number): number;
  /** Infinity if the step is not allowed. */
  costOfStep(node: number, direction: number): number;
  linksBetween(from: number, to: number): Link[];
}

/**
 * Numbered cells, be they a grid's or a world's: all that a `CellSurface` needs of them. The members that a `Surface`
 * has too mean the same here.
 */
export interface CellGround {
  readonly network: CellSteps;
  /** A map whose cells have the same shape, and its lattice. Unless it `isEndless`, it is the map itself. */
  readonly pattern: CellMap;
  readonly lattice: Lattice;
  readonly isEndless: boolean;
  readonly floors?: Floors;
  readonly links: readonly Link[];
  /** Whether a step's cost may depend on more than the cell that it enters. */
  readonly hasStepCosts: boolean;
  /** Whether walls may stand between its cells. */
  readonly hasThinWalls: boolean;
  /** How many steps from a point it is worth looking for open ground. */
  readonly widestLook: number;
  past: unknown;
  regions?: RegionState;

  noteEdits?(): void;
  forgetPast(): void;
  /** The cell whose centre lies on these marks (see `CellShape`); NONE outside the map. */
  nodeAt(markX: number, markY: number, floor: number): number;
  /** The node nearest to a cell that may lie outside the map. */
  nearestTo(cell: Point, floor: number): number;
  markXOf(node: number): number;
  markYOf(node: number): number;
  floorOf(node: number): number;
  neighbour(node: number, direction: number): number;
  /** At least those that are within so many steps over open ground. */
  around(node: number, steps: number): number[];
  /** The cells under the mover's body. */
  footprint(node: number): number[];
  /** What the mover pays for a unit of length in a cell, and the same without cost layers. */
  rateAt(node: number): number;
  terrainCostAt(node: number): number;
  /** Whether the mover could stand there before the latest edits. */
  wasOpen(node: number): boolean;
  /** Whether a wall stands between a cell and its neighbour. */
  hasWall(node: number, direction: number): boolean;
  /** Whether the map's own terrain leaves a cell open, whatever this mover and its layers make of it. */
  isFloor(node: number): boolean;
  /** A test for the cells that may have a way from this one, if it knows. */
  joinedTo?(node: number): (node: number) => boolean;
  /** Gives footholds that are known by nodes the numbers that they keep for good, if the nodes do not. */
  renumbered?(footholds: Footholds, near: number): Footholds;
  search(start: Point, goals: readonly Point[], closest: boolean, blockers: readonly Point[]): RouteSearch;
}
