import { checkInteger, checkObject } from '../../core/check.js';

/** A cell of a world. `z` is its floor. */
export interface WorldPoint {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A rectangle of cells on one floor, from its top-left cell. */
export interface Area extends WorldPoint {
  readonly width: number;
  readonly height: number;
}

/** No coordinate lies farther from 0, so that the gap between any two fits in 32 bits. */
export const FARTHEST = 1e9;

function Cell(this: { x: number; y: number; z: number }, x: number, y: number, z: number): void {
  this.x = x;
  this.y = y;
  this.z = z;
}

/** Makes a plain `{ x, y, z }` with a hidden class of its own, for the reason that `CellPoint` gives. */
export const WorldCell = /* @__PURE__ */ Object.assign(Cell, {
  prototype: Object.prototype,
}) as unknown as new (x: number, y: number, z: number) => WorldPoint;

function isCoordinate(value: number): boolean {
  return Number.isInteger(value) && Math.abs(value) <= FARTHEST;
}

export function isWorldPoint(point: WorldPoint): boolean {
  return Boolean(point) && isCoordinate(point.x) && isCoordinate(point.y) && isCoordinate(point.z);
}

/** Gives a copy of a point, or throws an error that starts with `name`. */
export function checkWorldPoint(name: string, point: WorldPoint): WorldPoint {
  if (!isWorldPoint(point)) {
    checkObject(name, point, 'a point { x, y, z }');
    for (const axis of ['x', 'y', 'z'] as const)
      checkInteger(`${name}.${axis}`, point[axis], -FARTHEST, FARTHEST);
  }
  return new WorldCell(point.x | 0, point.y | 0, point.z | 0);
}

export function showPoint({ x, y, z }: WorldPoint): string {
  return `(${x}, ${y}, ${z})`;
}

export function isInArea(area: Area, { x, y, z }: WorldPoint): boolean {
  return z === area.z && x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/** The part of an area whose cells have coordinates. Its width or height is 0 or less if none has. */
export function withinLimits({ x, y, z, width, height }: Area): Area {
  const left = Math.max(x, -FARTHEST);
  const top = Math.max(y, -FARTHEST);
  const right = Math.min(x + width, FARTHEST + 1);
  const bottom = Math.min(y + height, FARTHEST + 1);
  return { x: left, y: top, z, width: right - left, height: bottom - top };
}

/** The rectangle round two others, on the floor of the first. It is the first itself if that holds the second. */
export function areaAround(first: Area, second: Area): Area {
  const x = Math.min(first.x, second.x);
  const y = Math.min(first.y, second.y);
  const width = Math.max(first.x + first.width, second.x + second.width) - x;
  const height = Math.max(first.y + first.height, second.y + second.height) - y;
  return width > first.width || height > first.height ? { x, y, z: first.z, width, height } : first;
}

/** An area with so many more cells before its top-left one, and after its last. */
export function widened({ x, y, z, width, height }: Area, left: number, top: number, after: number): Area {
  return { x: x - left, y: y - top, z, width: width + left + after, height: height + top + after };
}

/** Cuts an area along the seams of squares of this size, and visits each part with its square's column and row. */
export function forEachPart(
  area: Area,
  size: number,
  visit: (part: Area, column: number, row: number) => void,
): void {
  const right = area.x + area.width;
  const bottom = area.y + area.height;
  for (let y = area.y, row = Math.floor(y / size) | 0; y < bottom; y = ++row * size) {
    const height = Math.min(bottom, (row + 1) * size) - y;
    for (let x = area.x, column = Math.floor(x / size) | 0; x < right; x = ++column * size) {
      visit({ x, y, z: area.z, width: Math.min(right, (column + 1) * size) - x, height }, column, row);
    }
  }
}
