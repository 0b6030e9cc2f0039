import type { Algorithm, GridFinderOptions, RangeMetric, Size } from 'pathwright';
import type { GridShape, LevelData } from '../level/level-data.js';
import type { Settings } from './settings.js';

export function usesEstimate(algorithm: Algorithm | 'none'): boolean {
  return algorithm === 'astar' || algorithm === 'auto' || algorithm === 'greedy';
}

/** Only such a level has a mesh, or movers of more than one cell. */
export function isSquare(shape: GridShape): boolean {
  return shape.kind === 'square' && shape.options.stagger === undefined;
}

/** Undefined for a mover of one cell. */
export function bodyOf(
  shape: GridShape,
  { bodyWidth: width, bodyHeight: height }: Settings,
): Size | undefined {
  return isSquare(shape) && width * height > 1 ? { width, height } : undefined;
}

/** The finder's options that say what steps cost and which are preferred. Those at their defaults are left out. */
export function stepOptions({ shape, parts }: LevelData, settings: Settings): GridFinderOptions {
  const { turnCost, diagonalCost, ties } = settings;
  // Given alone, a diagonal cost would allow diagonals.
  const hasDiagonals = shape.kind === 'square' && (parts.diagonals ?? 'never') !== 'never';
  return {
    ...(hasDiagonals && diagonalCost !== 'length' && { diagonalCost }),
    ...(turnCost > 0 && { turnCost }),
    ...(ties !== 'straight' && { ties }),
  };
}

/** All of the finder's options that apply to this level and algorithm. */
export function moverOptions(
  levelData: LevelData,
  settings: Settings,
  algorithm = settings.algorithm,
): GridFinderOptions {
  const { shape } = levelData;
  const { estimate, weight } = settings;
  const isGuided = usesEstimate(algorithm);
  const size = bodyOf(shape, settings);
  return {
    ...(algorithm !== 'auto' && { algorithm }),
    ...(isGuided && shape.kind === 'square' && estimate !== 'exact' && { estimate }),
    ...(isGuided && weight !== 1 && { weight }),
    ...(size && { size }),
    ...stepOptions(levelData, settings),
  };
}

/** A radius of sight counts diagonals as walking does, where the library has such a metric. Otherwise it is round. */
export function sightOptions({ diagonalCost }: GridFinderOptions): { metric?: RangeMetric } {
  if (diagonalCost === 'alternating') return { metric: 'alternating' };
  if (diagonalCost === 1) return { metric: 'chebyshev' };
  return diagonalCost !== undefined && diagonalCost >= 2 ? { metric: 'manhattan' } : {};
}

/** One algorithm, or the two that stand side by side. */
export function algorithmsShown({ algorithm, compare, mode }: Settings): Algorithm[] {
  return compare === 'none' || mode === 'mesh' ? [algorithm] : [algorithm, compare];
}
