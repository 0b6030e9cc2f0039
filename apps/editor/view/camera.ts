import { computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import type { Point } from 'pathwright';
import { distance, geometryOf, minus, type GridGeometry } from '../level/geometry.js';
import type { GridShape } from '../level/level-data.js';

/** A level pixel p is shown at p times `scale`, plus (x, y), in CSS pixels. */
export interface Placement {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

/** The most CSS pixels that a cell is zoomed to. */
const LARGEST_CELL = 160;
const LARGEST_FITTED_CELL = 72;

/** What part of the level is on screen. Views that stand side by side share one. */
export class Camera {
  readonly size = signal({ width: 1, height: 1, density: 1 });
  /** Undefined keeps the whole level in view, whatever the size of the window. */
  private readonly chosen = signal<{ centre: Point; scale: number } | undefined>(undefined);
  private readonly geometry: ReadonlySignal<GridGeometry>;

  private readonly fitted = computed(() => {
    const { bounds, unit } = this.geometry.value;
    const { width, height } = this.size.value;
    const margin = Math.min(56, 0.06 * Math.min(width, height));
    const scale = Math.min(
      (width - margin) / (bounds.right - bounds.left),
      (height - margin) / (bounds.bottom - bounds.top),
    );
    const centre = { x: (bounds.left + bounds.right) / 2, y: (bounds.top + bounds.bottom) / 2 };
    return { centre, scale: Math.min(scale, LARGEST_FITTED_CELL / unit) };
  });

  readonly placement: ReadonlySignal<Placement> = computed(() => {
    const { centre, scale } = this.chosen.value ?? this.fitted.value;
    const { width, height } = this.size.value;
    return { x: width / 2 - centre.x * scale, y: height / 2 - centre.y * scale, scale };
  });

  constructor(shape: ReadonlySignal<GridShape>) {
    this.geometry = computed(() => geometryOf(shape.value));
    effect(() => {
      void shape.value;
      this.fit();
    });
  }

  fit(): void {
    this.chosen.value = undefined;
  }

  /** The level pixel under a point of the view. */
  toLevel(point: Point): Point {
    const { x, y, scale } = this.placement.peek();
    return { x: (point.x - x) / scale, y: (point.y - y) / scale };
  }

  /** Drags the level by this many CSS pixels. The middle of the view never leaves it. */
  pan(by: Point): void {
    const { centre, scale } = this.chosen.peek() ?? this.fitted.peek();
    this.aim({ x: centre.x - by.x / scale, y: centre.y - by.y / scale }, scale);
  }

  /** Zooms about a point of the view, by default its middle. */
  zoom(factor: number, about?: Point): void {
    const { centre, scale: old } = this.chosen.peek() ?? this.fitted.peek();
    const scale = Math.max(
      this.fitted.peek().scale / 2,
      Math.min(LARGEST_CELL / this.geometry.peek().unit, old * factor),
    );
    const pivot = about ? this.toLevel(about) : centre;
    const kept = old / scale;
    this.aim({ x: pivot.x + (centre.x - pivot.x) * kept, y: pivot.y + (centre.y - pivot.y) * kept }, scale);
  }

  /**
   * Follows a pointer that has moved from `last`. Two fingers zoom about the point between them, and carry it along.
   * @param held Where each pointer that is down is now.
   */
  follow(held: ReadonlyMap<number, Point>, pointerId: number, last: Point): void {
    const point = held.get(pointerId) ?? last;
    const other = [...held].find(([id]) => id !== pointerId)?.[1];
    const by = minus(point, last);
    if (other) {
      const factor = Math.max(1, distance(point, other)) / Math.max(1, distance(last, other));
      this.zoom(factor, { x: (last.x + other.x) / 2, y: (last.y + other.y) / 2 });
    }
    this.pan({ x: by.x / held.size, y: by.y / held.size });
  }

  turnWheel(event: WheelEvent, about: Point): void {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    const turn = Math.max(-120, Math.min(120, event.deltaY * pixels * (event.ctrlKey ? 5 : 1)));
    this.zoom(Math.exp(-turn / 500), about);
  }

  /** Pans just far enough to show a cell. */
  reveal(cell: Point): void {
    const { layout, unit } = this.geometry.peek();
    const { x, y, scale } = this.placement.peek();
    const { width, height } = this.size.peek();
    const pixel = layout.toPixel(cell);
    const margin = (unit * scale) / 2;
    const shortfall = (at: number, size: number): number =>
      Math.max(margin, Math.min(size - margin, at)) - at;
    const by = { x: shortfall(pixel.x * scale + x, width), y: shortfall(pixel.y * scale + y, height) };
    if (by.x !== 0 || by.y !== 0) this.pan(by);
  }

  private aim({ x, y }: Point, scale: number): void {
    const { left, top, right, bottom } = this.geometry.peek().bounds;
    const centre = { x: Math.max(left, Math.min(right, x)), y: Math.max(top, Math.min(bottom, y)) };
    this.chosen.value = { centre, scale };
  }
}
