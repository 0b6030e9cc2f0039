import type { Point } from 'pathwright';
import { clamp, distance, lerp } from './numbers.js';

export interface GestureHandlers {
  /** A press and release in one place, with no other finger down. A double click is one tap. */
  readonly tap?: (at: Point) => void;
  /** The later clicks of a double click, for a game in which quick taps should all count. */
  readonly tapAgain?: (at: Point) => void;
  readonly down?: (at: Point) => void;
  /** Any movement of the mouse or of one finger. `from` is where the press began, once it is a drag. */
  readonly move?: (at: Point, from: Point | undefined) => void;
  /** The end of every press, also a cancelled one. `from` is set if it was a finished drag. */
  readonly up?: (at: Point, from: Point | undefined) => void;
  /** Each bit of a drag. */
  readonly drag?: (from: Point, to: Point) => void;
  /** Each bit of a pinch or a turn of the wheel: what was at `from` should be at `to`, `factor` times as large. */
  readonly pinch?: (from: Point, to: Point, factor: number) => void;
}

const TAP_SLACK_PIXELS = 10;
/** A tap that begins this soon after the last, and this near, is part of a double click. */
const DOUBLE_CLICK = { milliseconds: 350, pixels: 16 };

/** Tells taps, drags and pinches apart. Places are in CSS pixels, and times in milliseconds. */
export class Gestures {
  private readonly fingers = new Map<number, Point>();
  /** Set while there has been only one finger. A second one ends it, and the rest is a pinch until all lift. */
  private press: { readonly from: Point; readonly isRepeat: boolean; isDrag: boolean } | undefined;
  private lastTap = { at: { x: 0, y: 0 }, time: -Infinity };

  constructor(private readonly handlers: GestureHandlers) {}

  down(finger: number, at: Point, time: number): void {
    const { fingers, press, lastTap } = this;
    fingers.set(finger, at);
    if (fingers.size > 1) {
      this.press = undefined;
      if (press) this.handlers.up?.(press.from, undefined);
      return;
    }
    const isRepeat =
      time - lastTap.time < DOUBLE_CLICK.milliseconds && distance(at, lastTap.at) < DOUBLE_CLICK.pixels;
    this.press = { from: at, isRepeat, isDrag: false };
    this.handlers.down?.(at);
  }

  move(finger: number, at: Point): void {
    const { fingers, press, handlers } = this;
    const last = fingers.get(finger);
    if (!last) return fingers.size === 0 ? handlers.move?.(at, undefined) : undefined;
    const before = this.span();
    fingers.set(finger, at);
    if (!press) {
      const after = this.span();
      return handlers.pinch?.(before.middle, after.middle, after.length / before.length);
    }
    const wasDrag = press.isDrag;
    press.isDrag ||= distance(at, press.from) > TAP_SLACK_PIXELS;
    handlers.move?.(at, press.isDrag ? press.from : undefined);
    if (press.isDrag) handlers.drag?.(wasDrag ? last : press.from, at);
  }

  up(finger: number, time: number): void {
    const { press, handlers } = this;
    const at = this.fingers.get(finger);
    this.fingers.delete(finger);
    if (!at || !press) return;
    this.press = undefined;
    handlers.up?.(at, press.isDrag ? press.from : undefined);
    if (press.isDrag) return;
    this.noteTap(at, time);
    (press.isRepeat ? handlers.tapAgain : handlers.tap)?.(press.from);
  }

  /** The browser has taken the finger away. */
  cancel(finger: number): void {
    const { press } = this;
    if (!this.fingers.delete(finger) || !press) return;
    this.press = undefined;
    this.handlers.up?.(press.from, undefined);
  }

  /** Call for a tap on something that covers the canvas, so that a double click there does not fall through. */
  noteTap(at: Point, time: number): void {
    this.lastTap = { at, time };
  }

  /** The line between the first two fingers. It is never shorter than a pixel, so one finger only pans. */
  private span(): { middle: Point; length: number } {
    const [a, b = a] = this.fingers.values();
    return { middle: lerp(a, b, 0.5), length: Math.max(1, distance(a, b)) };
  }
}

/** Reports the gestures on a canvas, in CSS pixels from its top left corner. */
export function watchGestures(canvas: HTMLElement, handlers: GestureHandlers): void {
  const gestures = new Gestures(handlers);
  const locate = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    gestures.down(event.pointerId, locate(event), event.timeStamp);
  });
  canvas.addEventListener('pointermove', (event) => gestures.move(event.pointerId, locate(event)));
  addEventListener('pointercancel', (event) => gestures.cancel(event.pointerId));
  addEventListener('pointerup', (event) => {
    gestures.up(event.pointerId, event.timeStamp);
    if (event.target !== canvas) gestures.noteTap(locate(event), event.timeStamp);
  });
  canvas.addEventListener('wheel', (event) => {
    if (!handlers.pinch) return;
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl held, in much smaller steps.
    const pixels = clamp(event.deltaY * (event.ctrlKey ? 5 : 1), -120, 120);
    handlers.pinch(locate(event), locate(event), 0.998 ** pixels);
  });
}
