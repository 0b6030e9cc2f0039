import type { Point } from 'pathwright';

type FillStyle = string | CanvasGradient;
export const TURN = 2 * Math.PI;

/** A number from 0 to 1 that looks random, but is the same on every frame for the same arguments. */
export function noise(a: number, b = 0): number {
  return Math.abs(Math.sin(127.1 * a + 311.7 * b + 1) * 43758.5453) % 1;
}

/** Shapes in one call each. */
export class Painter {
  constructor(readonly context: CanvasRenderingContext2D) {}

  /** Runs `draw` with the origin and angle of a thing, and undoes whatever it changes. */
  at({ x, y, heading = 0 }: Point & { readonly heading?: number }, draw: () => void): void {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(heading);
    draw();
    this.context.restore();
  }

  faded(opacity: number, draw: () => void): void {
    this.context.save();
    this.context.globalAlpha *= Math.max(0, Math.min(1, opacity));
    draw();
    this.context.restore();
  }

  box(x: number, y: number, width: number, height: number, paint: FillStyle, rounding = 0): void {
    this.fill(paint, () => this.context.roundRect(x, y, width, height, rounding));
  }

  oval(x: number, y: number, across: number, down: number, paint: FillStyle): void {
    this.fill(paint, () => this.context.ellipse(x, y, across, down, 0, 0, TURN));
  }

  disc(x: number, y: number, radius: number, paint: FillStyle): void {
    this.oval(x, y, radius, radius, paint);
  }

  polygon(corners: readonly Point[], paint: FillStyle): void {
    this.fill(paint, () => this.trace(corners));
  }

  /** @param color As `#rrggbbaa`. It fades to nothing at the radius. */
  glow({ x, y }: Point, radius: number, color: string): void {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, color);
    gradient.addColorStop(1, `${color.slice(0, 7)}00`);
    this.disc(x, y, radius, gradient);
  }

  line(points: readonly Point[], paint: FillStyle, width: number, dashes: number[] = []): void {
    this.context.setLineDash(dashes);
    this.stroke(paint, width, () => this.trace(points));
    this.context.setLineDash([]);
  }

  outline(corners: readonly Point[], paint: FillStyle, width: number, dashes?: number[]): void {
    this.line([...corners, corners[0]], paint, width, dashes);
  }

  /** The box that is being dragged, by two opposite corners. @param color As `#rrggbb`. */
  marquee([a, b]: readonly [Point, Point], color: string, width: number): void {
    const corners = [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];
    this.polygon(corners, `${color}22`);
    this.outline(corners, color, width);
  }

  /** @param share How much of the way round it goes. */
  ring({ x, y }: Point, radius: number, paint: FillStyle, width: number, share = 1, from = -TURN / 4): void {
    this.stroke(paint, width, () => this.context.arc(x, y, radius, from, from + share * TURN));
  }

  /** Sparks that fly out to the radius and die as `age` goes from 0 to 1. */
  burst(at: Point, radius: number, color: string, age: number, count = 14): void {
    if (age >= 1) return;
    for (let i = 0; i < count; i++) {
      const angle = TURN * noise(i, at.x);
      const reach = radius * (0.3 + 0.7 * noise(i, at.y + 9)) * (1 - (1 - age) ** 3);
      this.disc(
        at.x + reach * Math.cos(angle),
        at.y + reach * Math.sin(angle),
        0.07 * radius * (1 - age),
        color,
      );
    }
  }

  /** A row of `most` pips centred on a point, of which `lit` are coloured. */
  pips({ x, y }: Point, lit: number, most: number, size: number, color: string): void {
    const left = x - (most * size) / 2;
    this.box(left - 0.1 * size, y - 0.45 * size, (most + 0.2) * size, 0.9 * size, '#0b0e16cc', 0.25 * size);
    for (let i = 0; i < most; i++) {
      this.box(
        left + (i + 0.1) * size,
        y - 0.25 * size,
        0.8 * size,
        0.5 * size,
        i < lit ? color : '#ffffff26',
      );
    }
  }

  private trace(points: readonly Point[]): void {
    for (const { x, y } of points) this.context.lineTo(x, y);
  }

  private fill(paint: FillStyle, trace: () => void): void {
    this.context.beginPath();
    trace();
    this.context.fillStyle = paint;
    this.context.fill();
  }

  private stroke(paint: FillStyle, width: number, trace: () => void): void {
    this.context.beginPath();
    trace();
    this.context.strokeStyle = paint;
    this.context.lineWidth = width;
    this.context.stroke();
  }
}
