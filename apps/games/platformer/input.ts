/** Turns the keys, the touch pad and a held pointer into the simulation's buttons. */
import type { Point } from 'pathwright';
import { DOWN, JUMP, LEFT, RIGHT, UP } from '../../../examples/platformer/simulation.js';
import { element } from '../shared/element.js';
import type { Shell } from '../shared/shell.js';
import type { View } from '../shared/view.js';
import type { PlatformerGame } from './rules.js';

// prettier-ignore
const KEYS: Partial<Record<string, number>> = {
  ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN, Space: JUMP,
  KeyA: LEFT, KeyD: RIGHT, KeyW: UP, KeyS: DOWN,
};

export class Input {
  /** The buttons held by each key, and by each finger on the pad. */
  private readonly held = new Map<string | number, number>();
  /** Those pressed since the last read, so that a press shorter than a frame counts. */
  private pressed = 0;
  /** Where the pointer is held on the stage, from the middle of the view. */
  private pointer: Point | undefined;

  constructor(
    shell: Shell,
    private readonly view: View,
    private readonly currentGame: () => PlatformerGame,
  ) {
    // Space belongs to a control that was reached with Tab.
    let isTabbing = false;
    addEventListener('pointerdown', () => (isTabbing = false));
    addEventListener('keydown', (event) => {
      const buttons = KEYS[event.code];
      isTabbing = event.code === 'Tab' || (isTabbing && (buttons === undefined || buttons === JUMP));
      if (!buttons || isTabbing || shell.paused || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat) this.hold(event.code, buttons === UP && !this.isAtLadder() ? UP | JUMP : buttons);
    });
    addEventListener('keyup', (event) => this.held.delete(event.code) && event.preventDefault());
    addEventListener('blur', () => this.held.clear());

    const point = ({ x, y }: Point): void => {
      this.pointer = { x: x - view.camera.centre.x, y: y - view.camera.centre.y };
    };
    view.onPointer({
      down: point,
      move: (at) => this.pointer && point(at),
      up: () => (this.pointer = undefined),
    });

    const arrows = ['▲', '◀', '▶', '▼'].map((arrow) => element('span', {}, `${arrow}\uFE0E`));
    shell.stage.append(
      this.pad('cross', arrows, (x, y) => along(x, 0.2, LEFT, RIGHT) | along(y, 0.45, UP, DOWN)),
      this.pad('jump', ['Jump'], () => JUMP),
    );
  }

  /** The buttons for one frame. */
  read(): number {
    const buttons = [...this.held.values()].reduce(
      (all, more) => all | more,
      this.pressed | this.followPointer(),
    );
    this.pressed = 0;
    return buttons;
  }

  private hold(source: string | number, buttons: number): void {
    this.held.set(source, buttons);
    this.pressed |= buttons;
  }

  private isAtLadder(): boolean {
    const { level, state } = this.currentGame();
    return level.map.hasLadder(state.x, state.y - 0.1);
  }

  /** Runs towards the pointer. Above the hero it means climb or jump, and below it means down. */
  private followPointer(): number {
    if (!this.pointer) return 0;
    const { state } = this.currentGame();
    const across = this.view.camera.centre.x + this.pointer.x - state.x;
    const down = this.view.camera.centre.y + this.pointer.y - state.y;
    const game = along(across, 0.5, LEFT, RIGHT);
    if (down > 1.5 && state.footing !== 'air') return game | DOWN;
    if (down < -1 && this.isAtLadder()) return UP;
    if (down < 0 && state.footing === 'ladder') return game | UP;
    const jumps = state.footing === 'air' ? state.isJumpHeld && state.vy < 0 : down < -2 && !state.isJumpHeld;
    return game | (jumps ? JUMP : 0);
  }

  /** A control that a thumb can slide over. `buttonsAt` takes a place on it, from -1 to 1 each way. */
  private pad(
    name: string,
    face: (Node | string)[],
    buttonsAt: (x: number, y: number) => number,
  ): HTMLElement {
    const pad = element('div', { className: `pad ${name}`, ariaHidden: 'true' }, ...face);
    const press = ({ pointerId, x, y }: PointerEvent): void => {
      const { left, top, width, height } = pad.getBoundingClientRect();
      this.hold(pointerId, buttonsAt((2 * (x - left)) / width - 1, (2 * (y - top)) / height - 1));
    };
    pad.onpointerdown = (event) => {
      pad.setPointerCapture(event.pointerId);
      press(event);
    };
    pad.onpointermove = (event) => this.held.has(event.pointerId) && press(event);
    pad.onpointerup = pad.onpointercancel = ({ pointerId }) => this.held.delete(pointerId);
    pad.oncontextmenu = (event) => event.preventDefault();
    return pad;
  }
}

function along(value: number, deadZone: number, less: number, more: number): number {
  return value < -deadZone ? less : value > deadZone ? more : 0;
}
