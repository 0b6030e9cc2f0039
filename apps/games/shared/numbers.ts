import type { Point } from 'pathwright';

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** In radians, clockwise from the x axis. */
export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** `a` at a share of 0, and `b` at 1. */
export function lerp(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** A rectangle by its top left corner and its size. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export function isSame(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** Whether a point lies in the rectangle with these opposite corners. */
export function isBetween({ x, y }: Point, a: Point, b: Point): boolean {
  return (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
}
