import type { Point } from 'pathwright';
import type { LevelData } from '../level/level-data.js';
import type { Settings } from './settings.js';
import type { Timeline } from './timeline.js';

export interface SearchRequest {
  readonly levelData: LevelData;
  readonly settings: Settings;
  /** In mid-stroke, a long search is not recorded, so that its path keeps up with the brush. */
  readonly isMidStroke: boolean;
}

/** All that is drawn over the level. Long lists are typed arrays, which cost a frame next to nothing to receive. */
export interface SearchResponse {
  /** One for each algorithm that is shown. */
  readonly outcomes: readonly Outcome[];
  readonly overlay?: Overlay;
  /** The outlines of the mesh's polygons. */
  readonly mesh?: Lines;
}

/** Level pixels as x, y, x, y…, with a pair of NaN between one line and the next. */
export type Lines = Float64Array;

export interface Outcome {
  /**
   * `'idle'`: there was nothing to search for. `'stepped-out'`: a path was found, but from a Start where the mover
   * cannot stand. Every status but `'found'` has a `why`.
   */
  readonly status: 'found' | 'stepped-out' | 'unreachable' | 'idle';
  readonly why?: string;
  readonly cost: number;
  readonly expanded: number;
  readonly milliseconds: number;
  /** The coordinates along the path, as text, and how many there are. */
  readonly listing: string;
  readonly length: number;
  readonly line: Lines;
  readonly dots: Lines;
  readonly timeline?: Timeline;
}

export interface Overlay {
  /** `'split'` shows why there is no path: 1 is the Start's region and 2 an End's. */
  readonly kind: 'flow' | 'contours' | 'range' | 'sight' | 'regions' | 'split';
  /** A number for each cell, and 0 where nothing is drawn. A line runs between cells whose numbers differ. */
  readonly zones: Uint16Array;
  /** For each cell, the index of the next one on the way to the End, or -1. */
  readonly arrows?: Int32Array;
  /** What the colours mean. */
  readonly caption: string;
}

/** Lets other work run, and throws if this response is no longer wanted. */
export type Pause = () => Promise<void>;

export function idle(why: string): Outcome {
  const none = new Float64Array(0);
  return {
    status: 'idle',
    why,
    cost: Infinity,
    expanded: 0,
    milliseconds: 0,
    listing: '',
    length: 0,
    line: none,
    dots: none,
  };
}

export function linesOf(strokes: readonly (readonly Point[])[]): Lines {
  const lines = new Float64Array(2 * strokes.reduce((sum, points) => sum + points.length + 1, 0)).fill(NaN);
  let at = 0;
  for (const points of strokes) {
    for (const { x, y } of points) {
      lines[at++] = x;
      lines[at++] = y;
    }
    at += 2;
  }
  return lines;
}

export function rounded(value: number): number {
  return Number(value.toFixed(2));
}

export function listingOf(path: readonly Point[]): string {
  return path.map(({ x, y }) => `(${rounded(x)},\u00a0${rounded(y)})`).join(' ');
}

/** Expansions between two pauses. */
export const SLICE = 20_000;

/** The longest search that is timed more than once, and that is recorded in mid-stroke. */
export const QUICK_STEPS = 5000;

interface Sliced<Result> {
  step(expansions: number): Result | undefined;
}

/** Runs a search to its end in slices, and times them without the pauses. */
export async function finish<Result>(
  search: Sliced<Result>,
  pause: Pause,
): Promise<Result & { milliseconds: number }> {
  for (let milliseconds = 0; ; await pause()) {
    const began = performance.now();
    const result = search.step(SLICE);
    milliseconds += performance.now() - began;
    if (result !== undefined) return { ...result, milliseconds };
  }
}

/** A short search gets its best time of three, as its first run mostly measures the compiler. */
export async function timed<Result extends { expanded: number }>(
  begin: () => Sliced<Result>,
  pause: Pause,
): Promise<Result & { milliseconds: number }> {
  const result = await finish(begin(), pause);
  for (let rerun = 0; rerun < 2 && result.expanded <= QUICK_STEPS; rerun++) {
    result.milliseconds = Math.min(result.milliseconds, (await finish(begin(), pause)).milliseconds);
  }
  return result;
}
