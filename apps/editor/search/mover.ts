import type { Algorithm, GridFinderOptions, RangeMetric, Size, ViewOptions } from 'pathwright';
import type { GridShape, LevelData, Swatch } from '../level/level-data.js';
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
function sightMetric({ diagonalCost }: GridFinderOptions): RangeMetric | undefined {
  if (diagonalCost === 'alternating') return 'alternating';
  if (diagonalCost === 1) return 'chebyshev';
  return diagonalCost !== undefined && diagonalCost >= 2 ? 'manhattan' : undefined;
}

export function blocksSight({ key, cost }: Swatch, { opaque }: Settings): boolean {
  return Object.hasOwn(opaque, key) ? opaque[key] : cost === Infinity;
}

/** The options of `fieldOfView`. Those at their defaults are left out. */
export function sightOptions(levelData: LevelData, settings: Settings): ViewOptions {
  const metric = sightMetric(stepOptions(levelData, settings));
  const unusual = levelData.parts.terrains
    .filter((swatch) => blocksSight(swatch, settings) !== (swatch.cost === Infinity))
    .map(({ key, cost }) => [key, cost < Infinity]);
  return { ...(metric && { metric }), ...(unusual.length > 0 && { opaque: Object.fromEntries(unusual) }) };
}

/** One algorithm, or the two that stand side by side. */
export function algorithmsShown({ algorithm, compare, mode }: Settings): Algorithm[] {
  return compare === 'none' || mode === 'mesh' ? [algorithm] : [algorithm, compare];
}
