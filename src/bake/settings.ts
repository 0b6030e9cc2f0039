import {
  checkFlag,
  checkFunction,
  checkNumber,
  checkOptions,
  checkPositive,
  unexpected,
} from '../core/check.js';

/** The mover that a mesh is baked for. Lengths are in the level's own units, and the defaults suit a person in metres. */
export interface BakeOptions {
  /** How far its centre keeps from walls and ledges, to within one `cellSize`. The default is a sixth of `height`. */
  readonly radius?: number;
  /** The headroom that it needs. The default is 1.8, or six times a `radius` that is given. */
  readonly height?: number;
  /**
   * The tallest step that it takes. A very low one also keeps it off steep slopes. The default is 0.5 for a height
   * of 1.8, and in that proportion.
   */
  readonly climb?: number;
  /** The steepest ground that it walks on, in degrees. The default is 45. */
  readonly slope?: number;
  /** The width of a voxel. Smaller is truer and slower. The default is a third of the radius, or less for a low `climb`. */
  readonly cellSize?: number;
  /**
   * Takes only faces that face up as floors: those that are anticlockwise from above. By default either side of a
   * face is a floor, so the top of a bare ceiling becomes an island.
   */
  readonly oneSided?: boolean;
  /** Is called before each stage, with the share of the work that is done and the name of the stage. */
  readonly onProgress?: (share: number, stage: string) => void;
}

/** Checked options, with the defaults filled in. */
export interface BakeSettings extends Required<BakeOptions> {
  readonly cellHeight: number;
}

export function checkSettings(options: BakeOptions): BakeSettings {
  checkOptions('options', options, [
    'radius',
    'height',
    'climb',
    'slope',
    'cellSize',
    'oneSided',
    'onProgress',
  ]);
  // One length is enough to tell the level's units.
  const given = options.radius === undefined ? 0 : checkNumber('radius', options.radius, 0);
  const height = checkPositive('height', options.height ?? (6 * given || 1.8));
  const radius = options.radius ?? height / 6;
  const climb = checkNumber('climb', options.climb ?? height / 3.6, 0);
  const slope = checkNumber('slope', options.slope ?? 45, 0);
  if (slope >= 90) throw unexpected('slope', slope, 'an angle in degrees, below 90');
  if (climb >= height) throw unexpected('climb', climb, `less than the height, ${height}`);
  const coarsest = Math.max(radius / 3, height / 36);
  // Recast takes ground for a ledge where it rises by more than a step over two cells.
  const forSlopes = climb / 2.5 / Math.tan((slope * Math.PI) / 180) || 0;
  const cellSize = checkPositive(
    'cellSize',
    options.cellSize ?? Math.min(coarsest, Math.max(forSlopes, coarsest / 2)),
  );
  const cellHeight = Math.min(cellSize / 2, height / 8, Math.max(climb / 4, cellSize / 8));
  const onProgress = checkFunction('onProgress', options.onProgress) ?? ((): void => undefined);
  return {
    radius,
    height,
    climb,
    slope,
    cellSize,
    cellHeight,
    oneSided: checkFlag('oneSided', options.oneSided),
    onProgress,
  };
}
