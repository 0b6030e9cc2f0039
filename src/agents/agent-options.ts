import { checkOptions, checkPositive, unexpected } from '../core/check.js';
import type { Polygon } from '../geometry/polygon.js';
import type { Avoidance } from './model/body.js';
import type { AgentFinder } from './surfaces/create-surface.js';

/** A new agent. Lengths are in map units, times in seconds, and angles in radians from +x towards +y. */
export interface AgentOptions<Data = unknown> {
  readonly x: number;
  readonly y: number;
  /** Only on a `NavMesh3D`, where y is up, and on a `World`, where it is the floor. */
  readonly z?: number;
  /** The default is 0, along +x. */
  readonly heading?: number;
  /**
   * The default is 0.3 of a cell's width on a grid, a mesh's own radius, or else 0.5. On a grid, an agent of any radius
   * passes every gap that its finder does.
   */
  readonly radius?: number;
  /** The lighter of two does more of the avoiding, and the heavier goes first. The default is 1. */
  readonly mass?: number;
  /** The default is 10 radii a second. */
  readonly maxSpeed?: number;
  /**
   * Whether its top speed is `maxSpeed` divided by its finder's cost for the terrain under it. A road that costs less
   * than 1 then speeds it up, and the cheapest route is the quickest. Cost layers, costs by side and `stepCost` still
   * only steer. The default is false.
   */
  readonly slowedByTerrain?: boolean;
  /** A higher speed that it may reach to get out of the way. The default is none. */
  readonly dodgeSpeed?: number;
  /** For speeding up and slowing down; may be Infinity. The default reaches `maxSpeed` in a quarter second. */
  readonly acceleration?: number;
  /** In radians a second; may be Infinity. The default is two full turns a second. It never turns faster. */
  readonly turnRate?: number;
  /** The default is `'mutual'`. */
  readonly avoidance?: Avoidance;
  /** Alignment and cohesion heed only agents of the same team, and the crowd's `canPush` can ask for it. */
  readonly team?: string | number;
  /** Its outline for `Collisions`, drawn facing +x around (0, 0). The default is its circle. */
  readonly shape?: Polygon;
  /** For a kind of mover other than the crowd's, such as a boat among walkers. Share one between agents of a kind. */
  readonly finder?: AgentFinder;
  /** Anything of yours, such as its sprite. A snapshot holds those of its fields that are plain data or registered. */
  readonly data?: Data;
}

export const AGENT_OPTIONS = [
  'x',
  'y',
  'z',
  'heading',
  'radius',
  'mass',
  'maxSpeed',
  'slowedByTerrain',
  'dodgeSpeed',
  'acceleration',
  'turnRate',
  'avoidance',
  'team',
  'shape',
  'finder',
  'data',
] as const;

/** A number above 0, or Infinity for no limit. */
export function checkLimit(name: string, value: unknown): number {
  if (typeof value === 'number' && value > 0) return value;
  throw unexpected(name, value, 'a number above 0, or Infinity');
}

/** Checks options whose one member is a range, which may be left out. */
export function checkWithin(name: string, options: { readonly within?: number }): number | undefined {
  checkOptions(name, options, ['within']);
  return options.within === undefined ? undefined : checkPositive('within', options.within);
}
