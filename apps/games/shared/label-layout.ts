import { clamp, type Box } from './numbers.js';

/** The pixels between one place that is tried for a label and the next. */
const STRIDE = 8;
const MOST_STRIDES = 14;
const STRIDES = Array.from({ length: 2 * MOST_STRIDES + 1 }, (_, i) => STRIDE * (i - MOST_STRIDES));
/** Nearest first. */
const SHIFTS = STRIDES.flatMap((y) => STRIDES.map((x) => ({ x, y, length: Math.hypot(x, y) }))).sort(
  (a, b) => a.length - b.length,
);

const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Shares out the screen among one frame's labels, first come first served, so that none overprints another. */
export class LabelLayout {
  private readonly taken: Box[] = [];

  constructor(
    private readonly across: number,
    private readonly down: number,
  ) {}

  /** Keeps later labels off a box. */
  reserve(box: Box): void {
    this.taken.push(box);
  }

  /** Takes the nearest free box on the screen, at most `leeway` pixels from the one wanted. Undefined if there is none. */
  place(wanted: Box, leeway: number): Box | undefined {
    const { across, down, taken } = this;
    const { width, height } = wanted;
    for (const shift of SHIFTS) {
      if (shift.length > leeway) break;
      const x = clamp(wanted.x + shift.x, 0, across - width);
      const y = clamp(wanted.y + shift.y, 0, down - height);
      const box = { x, y, width, height };
      if (taken.some((other) => overlap(box, other))) continue;
      this.reserve(box);
      return box;
    }
    return undefined;
  }
}
