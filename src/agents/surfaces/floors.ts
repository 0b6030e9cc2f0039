/**
 * A crowd works as seen from above. On a mesh in 3D, the caller's (x, y, z) is its (x, y) with a `groundY`, which
 * tells the floor. On a world, `groundY` is the caller's z. On any other map no point has one.
 */
import type { Link } from '../../cells/map/passages.js';
import { checkPoint, unexpected } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';

/** A position for an agent: `{ x, y }`, or `{ x, y, z }` with y up on a `NavMesh3D`, or with z as the floor of a `World`. */
export interface AgentPoint extends Point {
  readonly z?: number;
}

/** A link of the crowd's map. On a `World`, its ends have a `z`. */
export interface AgentLink extends Link {
  readonly from: AgentPoint;
  readonly to: AgentPoint;
}

export interface PlanPoint extends Point {
  /** The height of the ground there or, for a point that was made from another, nearby. */
  groundY?: number | undefined;
  /** The caller's own object, if it stands for one. */
  readonly given?: AgentPoint;
}

/** What a surface with floors above each other adds. */
export interface Floors {
  /** Which of the caller's axes is the height. */
  readonly up: 'y' | 'z';
  /** Bodies whose feet are this far apart in height do not meet. */
  readonly headroom: number;
  /** The height of a point's floor, or undefined if it is off the surface. */
  groundAt(point: PlanPoint): number | undefined;
  /** The same for a body that has just come from a point nearby. */
  groundAfter(from: PlanPoint, to: Point): number | undefined;
}

interface HasFloors {
  readonly floors?: Floors | undefined;
}

/** Gives a point the floor of another. */
export function onFloorOf<Made extends PlanPoint>(source: PlanPoint, point: Made): Made {
  if (source.groundY !== point.groundY) point.groundY = source.groundY;
  return point;
}

export function copyPlanPoint(point: PlanPoint): PlanPoint {
  return onFloorOf(point, { x: point.x, y: point.y });
}

export function areOnOtherFloors({ floors }: HasFloors, a: PlanPoint, b: PlanPoint): boolean {
  return floors !== undefined && Math.abs((a.groundY ?? NaN) - (b.groundY ?? NaN)) >= floors.headroom;
}

/** Gives a copy, with its `z` if it has one. */
export function checkAgentPoint(name: string, point: AgentPoint): AgentPoint {
  const copy = checkPoint(name, point);
  return typeof point.z === 'number' ? { ...copy, z: point.z } : copy;
}

/** The `z` of a point, which it must have on a map with floors. */
export function checkZ({ up }: Floors, name: string, { z }: AgentPoint): number {
  if (Number.isFinite(z)) return z as number;
  const why = up === 'z' ? 'on a world, z is the floor' : 'on a mesh in 3D, y is the height';
  throw unexpected(`${name}.z`, z, `a finite number (${why})`);
}

/** Refuses, as an order is given, a point that would otherwise make every later tick throw. */
export function checkFloorsOf({ floors }: HasFloors, name: string, points: readonly AgentPoint[]): void {
  if (floors === undefined) return;
  for (const point of points) if (!('groundY' in point)) checkZ(floors, name, point);
}

/** A caller's point as the crowd works with it. On a flat map that is the point itself. */
export function planOf({ floors }: HasFloors, name: string, given: AgentPoint): PlanPoint {
  if (floors === undefined || 'groundY' in given) return given;
  const { x, y } = checkPoint(name, given);
  const z = checkZ(floors, name, given);
  const point = floors.up === 'y' ? { x, y: z, groundY: y, given } : { x, y, groundY: z, given };
  point.groundY = floors.groundAt(point) ?? point.groundY;
  return point;
}

/** A crowd's point as the caller knows points. It is a copy. */
export function placeOf({ floors }: HasFloors, point: PlanPoint): AgentPoint {
  const { x, y, groundY = 0 } = point;
  if (floors === undefined) return { x, y };
  const height = floors.groundAt(point) ?? groundY;
  return floors.up === 'y' ? { x, y: height, z: y } : { x, y, z: height };
}
