import type { Point } from 'pathwright';
import { endOf } from '../level/level-data.js';
import { grabsMarker, press, TOOLS } from '../tools/catalogue.js';
import type { Gesture, ToolInput } from '../tools/tool.js';
import type { Viewport } from './viewport.js';

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** With Ctrl, an arrow moves this many cells. */
const LEAP = 10;

/** Lets the arrows move a cursor over a focused view, Enter click, and Shift with the arrows drag. */
export function attachKeyboard(
  view: HTMLElement,
  { editor, camera, cursor }: Viewport,
  signal: AbortSignal,
): void {
  const { toolbox, history } = editor;
  let gesture: Required<Gesture> | undefined;
  let isShiftDrag = false;

  function inputAt(wanted: Point): ToolInput {
    const { geometry } = toolbox;
    const cell = geometry.clamp(wanted);
    return { cell, pixel: geometry.layout.toPixel(cell), reach: geometry.unit * 0.75, isShifted: false };
  }

  function here(): ToolInput {
    return inputAt(cursor.peek()?.cell ?? endOf(toolbox.parts, 'spawn') ?? toolbox.geometry.grid.origin);
  }

  function release(): void {
    if (history.isStroking.peek()) gesture?.end(here());
    gesture = undefined;
    isShiftDrag = false;
  }

  function down(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if ((!arrow && event.key !== 'Enter') || event.altKey) return;
    event.preventDefault();
    if (!history.isStroking.peek()) release();
    let input = here();
    if (arrow) {
      if (event.shiftKey && !gesture) [gesture, isShiftDrag] = [press(toolbox, input), true];
      const steps = event.ctrlKey || event.metaKey ? LEAP : 1;
      input = inputAt({ x: input.cell.x + arrow.x * steps, y: input.cell.y + arrow.y * steps });
      gesture?.move(input);
    } else if (gesture) release();
    else {
      const isHeld = TOOLS[toolbox.tool.peek()].isHeld || grabsMarker(toolbox, input);
      gesture = press(toolbox, input);
      if (!isHeld) release();
    }
    cursor.value = input;
    camera.reveal(input.cell);
  }

  view.addEventListener('keydown', down, { signal });
  view.addEventListener('keyup', ({ key }) => key === 'Shift' && isShiftDrag && release(), { signal });
  view.addEventListener('focus', () => view.matches(':focus-visible') && (cursor.value = here()), { signal });
  view.addEventListener('blur', release, { signal });
  view.addEventListener('pointerdown', release, { signal, capture: true });
}
