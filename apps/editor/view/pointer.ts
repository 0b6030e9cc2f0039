import type { Point } from 'pathwright';
import { distance } from '../level/geometry.js';
import { grabsMarker, press } from '../tools/catalogue.js';
import { pick } from '../tools/paint.js';
import type { Gesture, ToolInput } from '../tools/tool.js';
import { LEAST_MARKER_RADIUS } from './draw-parts.js';
import type { Viewport } from './viewport.js';

/** A second finger this soon after the first, in milliseconds, was meant as a pinch from the start. */
const PINCH_DELAY = 400;

/** Turns mouse, pen and touch on a view into strokes, pans and zooms, until `signal` is aborted. */
export function attachPointer(view: HTMLElement, viewport: Viewport, signal: AbortSignal): void {
  const { camera, cursor, editor } = viewport;
  const { toolbox, history, agentPreview } = editor;
  /** Where each pointer that is down was last seen. */
  const held = new Map<number, Point>();
  let stroke: { gesture: Required<Gesture>; input: ToolInput; began: number; takeBack(): void } | undefined;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = view.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function inputOf(event: PointerEvent): ToolInput {
    const pixel = camera.toLevel(pointOf(event));
    const reach = (event.pointerType === 'touch' ? 18 : 11) / camera.placement.peek().scale;
    const cell = toolbox.geometry.layout.toCell(pixel);
    const input = { cell, pixel, reach, isShifted: event.shiftKey };
    if (stroke || grabsMarker(toolbox, input)) return input;
    // A marker is drawn larger than a small cell. The cells that it hides count as its own, and no others.
    const { layout } = toolbox.geometry;
    const radius = LEAST_MARKER_RADIUS / camera.placement.peek().scale;
    const near = toolbox.parts.markers.findLast(
      (marker) => distance(layout.toPixel(marker), layout.toPixel(cell)) < radius,
    );
    const onMarker = near && { ...input, cell: { x: near.x, y: near.y } };
    return onMarker && grabsMarker(toolbox, onMarker) ? onMarker : input;
  }

  function begin(event: PointerEvent): void {
    const input = inputOf(event);
    history.tick(Infinity);
    const [pending, agents, strokes] = [
      toolbox.pending.peek(),
      agentPreview.agents.peek(),
      history.strokes.peek(),
    ];
    const takeBack = (): void => {
      // A fill ends its own stroke, and must then be undone.
      if (history.strokes.peek() > strokes) history.undo();
      else history.cancel();
      toolbox.pending.value = pending;
      agentPreview.agents.value = agents;
    };
    stroke = { gesture: press(toolbox, input), input, began: event.timeStamp, takeBack };
  }

  function finish(isWanted: boolean): void {
    if (!isWanted) stroke?.takeBack();
    else if (history.isStroking.peek()) stroke?.gesture.end(stroke.input);
    stroke = undefined;
  }

  function down(event: PointerEvent): void {
    view.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    view.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(event));
    if (held.size > 1) finish(event.timeStamp - (stroke?.began ?? 0) > PINCH_DELAY);
    else if (event.button === 2 && editor.settings.peek().mode === 'tiles') pick(toolbox, inputOf(event));
    else if (event.button === 0 && !viewport.isPanning.peek()) begin(event);
  }

  function move(event: PointerEvent): void {
    const [last, point] = [held.get(event.pointerId), pointOf(event)];
    const input = inputOf(event);
    if (event.pointerType !== 'touch' || stroke) cursor.value = input;
    view.classList.toggle('over-marker', grabsMarker(toolbox, input));
    if (last === undefined) return;
    held.set(event.pointerId, point);
    if (stroke) {
      // Escape cancels a stroke while the button is still down.
      if (history.isStroking.peek()) stroke.gesture.move((stroke.input = input));
      return;
    }
    camera.follow(held, event.pointerId, last);
  }

  function up(event: PointerEvent): void {
    held.delete(event.pointerId);
    finish(true);
    if (event.pointerType === 'touch') cursor.value = undefined;
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    camera.turnWheel(event, pointOf(event));
  }

  const options = { signal, passive: false };
  view.addEventListener('pointerdown', down, options);
  view.addEventListener('pointermove', move, options);
  view.addEventListener('pointerup', up, options);
  view.addEventListener('pointercancel', up, options);
  view.addEventListener('pointerleave', () => (cursor.value = undefined), options);
  view.addEventListener('wheel', wheel, options);
  view.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  signal.addEventListener('abort', () => finish(true));
}
