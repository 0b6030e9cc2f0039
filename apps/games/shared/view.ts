import type { Point } from 'pathwright';
import { Camera, type Framing } from './camera.js';
import { element } from './element.js';
import { watchGestures, type GestureHandlers } from './gestures.js';
import { LabelLayout } from './label-layout.js';
import { clamp, isBetween, type Box } from './numbers.js';

/** Lengths are in CSS pixels. */
export interface LabelStyle {
  readonly size?: number;
  readonly color?: string;
  /** How far up the screen from its point the label's middle is. */
  readonly lift?: number;
  /** How far it may move to keep clear of earlier labels. With no room, it is left out. */
  readonly leeway?: number;
  /** Smaller lines below the text. A label that has them is drawn on a plate, with a line to its point. */
  readonly notes?: readonly string[];
}

const fontOf = (size: number): string => `600 ${size}px system-ui, sans-serif`;

/** A sharp canvas that fills the stage, drawn on and pointed at in world units. */
export class View {
  readonly canvas = element('canvas');
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;
  private labels = new LabelLayout(0, 0);

  constructor(stage: HTMLElement, framing: Framing) {
    const context = this.canvas.getContext('2d');
    if (!context) throw new Error('This browser has no 2D canvas');
    this.context = context;
    this.camera = new Camera(framing);
    stage.prepend(this.canvas);
  }

  /** CSS pixels in a world unit. */
  get scale(): number {
    return this.camera.scale;
  }

  /** All that the canvas shows. */
  get visible(): Box {
    this.camera.fit(this.canvas.clientWidth, this.canvas.clientHeight);
    return this.camera.visible;
  }

  /** Starts a frame: fits the canvas, fills all of it with `background`, and returns it in world units. */
  begin(background: string): CanvasRenderingContext2D {
    const { canvas, context, camera } = this;
    const { clientWidth: across, clientHeight: down } = canvas;
    const [width, height] = [across, down].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    camera.fit(across, down);
    this.labels = new LabelLayout(across, down);
    canvas.dataset.worldToCss = `matrix(${camera.matrix.join()})`;
    context.resetTransform();
    context.fillStyle = background;
    context.fillRect(0, 0, width, height);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(...camera.matrix);
    context.lineCap = context.lineJoin = 'round';
    return context;
  }

  /** Runs `draw` in CSS pixels with the origin at `at` and the screen's own up: for health bars and text. */
  upright(at: Point, draw: (context: CanvasRenderingContext2D) => void): void {
    const { x, y } = this.camera.toScreen(at);
    this.context.save();
    this.context.setTransform(new DOMMatrix().scale(devicePixelRatio).translate(x, y));
    draw(this.context);
    this.context.restore();
  }

  /** Keeps this frame's later labels off a character. */
  keepClear(at: Point, radius: number): void {
    const { x, y } = this.camera.toScreen(at);
    const half = radius * this.scale;
    this.labels.reserve({ x: x - half, y: y - half, width: 2 * half, height: 2 * half });
  }

  /** Upright text by a point. It never overprints an earlier label of this frame. */
  label(text: string, at: Point, style: LabelStyle = {}): void {
    const { size = 12, color = '#fff', lift = 0, leeway = 0, notes } = style;
    const seen = this.camera.visible;
    if (text === '' || !isBetween(at, seen, { x: seen.x + seen.width, y: seen.y + seen.height })) return;
    const anchor = this.camera.toScreen(at);
    const lines = [text, ...(notes ?? [])];
    this.upright(at, (context) => {
      context.font = fontOf(size);
      const margin = notes ? 3 : 1;
      const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 4 * margin;
      const height = size * lines.length + 2 * margin;
      const wanted = { x: anchor.x - width / 2, y: anchor.y - lift - height / 2, width, height };
      const box = this.labels.place(wanted, leeway);
      if (!box) return;
      const [x, y] = [box.x - anchor.x, box.y - anchor.y];
      if (notes) drawPlate(context, { x, y, width, height }, color);
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.lineWidth = size / 4;
      context.strokeStyle = '#10141fcc';
      lines.forEach((line, i) => {
        const middle = y + margin + size * (i + 0.5);
        context.font = fontOf(i === 0 ? size : size - 1);
        context.fillStyle = i === 0 ? color : '#dfe5f5';
        context.strokeText(line, x + width / 2, middle);
        context.fillText(line, x + width / 2, middle);
      });
    });
  }

  /** Reports the mouse, or one finger, in world units. Two fingers and the wheel move the camera. */
  onPointer({ tap, tapAgain, down, move, up }: Omit<GestureHandlers, 'drag' | 'pinch'>): void {
    const { camera } = this;
    watchGestures(this.canvas, {
      tap: (at) => tap?.(camera.toWorld(at)),
      tapAgain: (at) => tapAgain?.(camera.toWorld(at)),
      down: (at) => down?.(camera.toWorld(at)),
      move: (at, from) => move?.(camera.toWorld(at), from && camera.toWorld(from)),
      up: (at, from) => up?.(camera.toWorld(at), from && camera.toWorld(from)),
      pinch: (from, to, factor) => camera.move(from, to, factor),
    });
  }
}

/** A dark plate, with a line from it to the origin. */
function drawPlate(context: CanvasRenderingContext2D, { x, y, width, height }: Box, color: string): void {
  context.beginPath();
  context.roundRect(x, y, width, height, 4);
  context.fillStyle = '#10141fd9';
  context.fill();
  context.moveTo(clamp(0, x + 4, x + width - 4), clamp(0, y, y + height));
  context.lineTo(0, 0);
  context.lineWidth = 1;
  context.strokeStyle = color;
  context.stroke();
}
