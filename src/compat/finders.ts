import { checkFunction } from '../core/check.js';
import { callable } from './callable.js';
import { DiagonalMovement } from './diagonal-movement.js';
import type { Grid } from './grid.js';
import { Heuristic, type HeuristicFunction } from './heuristic.js';
import { search, type Family } from './search.js';

export interface BiBreadthFirstFinderOptions {
  /** The default is `Never`, or what `allowDiagonal` and `dontCrossCorners` say. */
  diagonalMovement?: DiagonalMovement | undefined;
}

export interface JumpPointFinderOptions extends Heuristic, BiBreadthFirstFinderOptions {}

export interface JumpPointFinderBaseOptions extends Heuristic {
  /** Has no effect: a search leaves no marks on the nodes. */
  trackJumpRecursion?: boolean | undefined;
}

export interface FinderOptions extends JumpPointFinderOptions {
  /** Multiplies a heuristic of your own. */
  weight?: number | undefined;
  allowDiagonal?: boolean | undefined;
  dontCrossCorners?: boolean | undefined;
}

export interface IDAStarFinderOptions extends FinderOptions {
  /** Has no effect: a search leaves no marks on the nodes. */
  trackRecursion?: boolean | undefined;
  /** Has no effect: a search never needs to give up. */
  timeLimit?: number | undefined;
}

/** What every finder offers. */
export interface Finder {
  /** Each cell from the start to the end as `[x, y]`, with both; empty if there is no path. */
  findPath(startX: number, startY: number, endX: number, endY: number, grid: Grid): number[][];
}

/** A finder with its settings, which may be changed between searches. */
export interface ConfiguredFinder extends Finder {
  diagonalMovement: DiagonalMovement;
  heuristic: HeuristicFunction;
  weight: number;
  /** These two are as they were given. Only the constructor reads them. */
  allowDiagonal: boolean | undefined;
  dontCrossCorners: boolean | undefined;
}

/** The class of a finder. */
export type FinderClass<Options = FinderOptions> = new (options?: Options) => ConfiguredFinder;

function movementOf({ diagonalMovement, allowDiagonal, dontCrossCorners }: FinderOptions): DiagonalMovement {
  if (diagonalMovement) return diagonalMovement;
  if (!allowDiagonal) return DiagonalMovement.Never;
  return dontCrossCorners ? DiagonalMovement.OnlyWhenNoObstacles : DiagonalMovement.IfAtMostOneObstacle;
}

/** Unknown options are let through, because programs written for PathFinding.js pass them unpunished. */
function finderClass<Options extends FinderOptions>(
  name: string,
  family: Family,
  fixed?: DiagonalMovement,
): FinderClass<Options> {
  class Configured implements ConfiguredFinder {
    allowDiagonal: boolean | undefined;
    dontCrossCorners: boolean | undefined;
    diagonalMovement: DiagonalMovement;
    heuristic: HeuristicFunction;
    weight: number;

    constructor(options?: FinderOptions) {
      this.diagonalMovement = fixed ?? movementOf(options ?? {});
      const natural =
        this.diagonalMovement === DiagonalMovement.Never ? Heuristic.manhattan : Heuristic.octile;
      this.heuristic = checkFunction('heuristic', options?.heuristic || natural);
      this.weight = options?.weight || 1;
      this.allowDiagonal = options?.allowDiagonal;
      this.dontCrossCorners = options?.dontCrossCorners;
    }

    findPath(startX: number, startY: number, endX: number, endY: number, grid: Grid): number[][] {
      return search(family, this, startX, startY, endX, endY, grid);
    }
  }
  return callable(name, Configured);
}

/** Finds the shortest path, or runs A* with a heuristic of your own. */
export const AStarFinder = finderClass<FinderOptions>('AStarFinder', 'a-star');
export type AStarFinder = ConfiguredFinder;
/** As {@link AStarFinder}. */
export const BiAStarFinder = finderClass<FinderOptions>('BiAStarFinder', 'a-star');
export type BiAStarFinder = ConfiguredFinder;
/** As {@link AStarFinder}, but with few turns. */
export const IDAStarFinder = finderClass<IDAStarFinderOptions>('IDAStarFinder', 'ida-star');
export type IDAStarFinder = ConfiguredFinder;
/** Finds the shortest path, or greedily follows a heuristic of your own. */
export const BestFirstFinder = finderClass<FinderOptions>('BestFirstFinder', 'best-first');
export type BestFirstFinder = ConfiguredFinder;
/** As {@link BestFirstFinder}. */
export const BiBestFirstFinder = finderClass<FinderOptions>('BiBestFirstFinder', 'best-first');
export type BiBestFirstFinder = ConfiguredFinder;
/** Finds the path with the fewest steps, and of those the shortest. */
export const BreadthFirstFinder = finderClass<FinderOptions>('BreadthFirstFinder', 'breadth-first');
export type BreadthFirstFinder = ConfiguredFinder;
/** As {@link BreadthFirstFinder}. */
export const BiBreadthFirstFinder = finderClass<FinderOptions>('BiBreadthFirstFinder', 'breadth-first');
export type BiBreadthFirstFinder = ConfiguredFinder;
/** Finds the shortest path. */
export const DijkstraFinder = finderClass<FinderOptions>('DijkstraFinder', 'dijkstra');
export type DijkstraFinder = ConfiguredFinder;
/** As {@link DijkstraFinder}. */
export const BiDijkstraFinder = finderClass<FinderOptions>('BiDijkstraFinder', 'dijkstra');
export type BiDijkstraFinder = ConfiguredFinder;

/** What {@link JumpPointFinder} makes. */
export type JumpPointFinderBase = Finder;
/** {@link JumpPointFinder} with `Always`. */
export const JPFAlwaysMoveDiagonally = finderClass<JumpPointFinderBaseOptions>(
  'JPFAlwaysMoveDiagonally',
  'jump-point',
  DiagonalMovement.Always,
);
export type JPFAlwaysMoveDiagonally = ConfiguredFinder;
/** {@link JumpPointFinder} with `Never`. */
export const JPFNeverMoveDiagonally = finderClass<JumpPointFinderBaseOptions>(
  'JPFNeverMoveDiagonally',
  'jump-point',
  DiagonalMovement.Never,
);
export type JPFNeverMoveDiagonally = ConfiguredFinder;
/** {@link JumpPointFinder} with `IfAtMostOneObstacle`. */
export const JPFMoveDiagonallyIfAtMostOneObstacle = finderClass<JumpPointFinderBaseOptions>(
  'JPFMoveDiagonallyIfAtMostOneObstacle',
  'jump-point',
  DiagonalMovement.IfAtMostOneObstacle,
);
export type JPFMoveDiagonallyIfAtMostOneObstacle = ConfiguredFinder;
/** {@link JumpPointFinder} with `OnlyWhenNoObstacles`. */
export const JPFMoveDiagonallyIfNoObstacles = finderClass<JumpPointFinderBaseOptions>(
  'JPFMoveDiagonallyIfNoObstacles',
  'jump-point',
  DiagonalMovement.OnlyWhenNoObstacles,
);
export type JPFMoveDiagonallyIfNoObstacles = ConfiguredFinder;
export { JPFNeverMoveDiagonally as OrthogonalJumpPointFinder };

/** Works with and without `new`. */
export interface JumpPointFinder {
  (options?: JumpPointFinderOptions & JumpPointFinderBaseOptions): ConfiguredFinder;
  new (options?: JumpPointFinderOptions & JumpPointFinderBaseOptions): ConfiguredFinder;
}

const JumpingFinder = finderClass<FinderOptions>('JumpPointFinder', 'jump-point');

/** As {@link IDAStarFinder}, but the default is `IfAtMostOneObstacle` and only `diagonalMovement` changes it. */
export const JumpPointFinder = function (options?: JumpPointFinderOptions): ConfiguredFinder {
  const diagonalMovement = options?.diagonalMovement || DiagonalMovement.IfAtMostOneObstacle;
  return new JumpingFinder({ diagonalMovement, heuristic: options?.heuristic });
} as JumpPointFinder;
