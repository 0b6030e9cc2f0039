import type { Point } from 'pathwright';
import { clamp, type Box } from './numbers.js';

/** The part of the world that is in sight until the player zooms, in the game's own units. */
export interface Framing {
  /** Its top left corner. Default 0. */
  readonly x?: number;
  readonly y?: number;
  width: number;
  height: number;
  /** Give the world a quarter turn when it fits the screen better so. For top-down games. */
  readonly turnToFit?: boolean;
  /** Lets the player zoom in until a unit is this many CSS pixels, and always to at least twice the size. */
  readonly closest?: number;
}

/** Fits a world to a screen, and maps between their points. */
export class Camera {
  /** The world point in the middle of the screen. Move it to scroll. */
  centre: Point;
  /** Whether the world is shown a quarter turn clockwise. */
  turned = false;
  /** 1 shows all of the framing. */
  private closeness = 1;
  /** The scale that does so. */
  private whole = 1;
  private screen = { across: 1, down: 1 };
  private readonly home: Point;

  constructor(readonly framing: Framing) {
    const { x = 0, y = 0, width, height } = framing;
    this.centre = this.home = { x: x + width / 2, y: y + height / 2 };
  }

  /** CSS pixels in a world unit. */
  get scale(): number {
    return this.whole * this.closeness;
  }

  /** All that the screen shows, which is more than the framing unless their shapes agree. */
  get visible(): Box {
    const sides = [this.screen.across / this.scale, this.screen.down / this.scale];
    const [width, height] = this.turned ? sides.reverse() : sides;
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  /** From the world to the screen, in the order of CSS's `matrix()`. */
  get matrix(): [number, number, number, number, number, number] {
    const { scale } = this;
    const { x, y } = this.toScreen({ x: 0, y: 0 });
    return this.turned ? [0, scale, -scale, 0, x, y] : [scale, 0, 0, scale, x, y];
  }

  /** Takes the screen's size in CSS pixels. */
  fit(across: number, down: number): void {
    const { width, height, turnToFit, closest } = this.framing;
    const upright = Math.min(across / width, down / height);
    const sideways = Math.min(across / height, down / width);
    this.screen = { across, down };
    this.turned = turnToFit === true && sideways > upright * 1.1;
    this.whole = (this.turned ? sideways : upright) || 1;
    if (closest !== undefined) this.keepInFraming();
  }

  toScreen(point: Point): Point {
    const { centre, scale, screen } = this;
    const [x, y] = [(point.x - centre.x) * scale, (point.y - centre.y) * scale];
    return { x: screen.across / 2 + (this.turned ? -y : x), y: screen.down / 2 + (this.turned ? x : y) };
  }

  toWorld(point: Point): Point {
    const { centre, scale, screen } = this;
    const [x, y] = [(point.x - screen.across / 2) / scale, (point.y - screen.down / 2) / scale];
    return { x: centre.x + (this.turned ? y : x), y: centre.y + (this.turned ? -x : y) };
  }

  /** Brings what is at one point of the screen to another, `factor` times as large, as far as the framing allows. */
  move(from: Point, to: Point, factor = 1): void {
    if (this.framing.closest === undefined) return;
    const held = this.toWorld(from);
    this.closeness = clamp(this.closeness * factor, 1, this.mostCloseness);
    const under = this.toWorld(to);
    this.centre = { x: this.centre.x + held.x - under.x, y: this.centre.y + held.y - under.y };
    this.keepInFraming();
  }

  /** Twice as close, or from the closest back to the whole. */
  cycleZoom(): void {
    const middle = this.toScreen(this.centre);
    if (this.closeness > this.mostCloseness / 1.4) this.zoomOut();
    else this.move(middle, middle, 2);
  }

  zoomOut(): void {
    this.closeness = 1;
    this.centre = this.home;
  }

  private get mostCloseness(): number {
    return Math.max(2, (this.framing.closest ?? 0) / this.whole);
  }

  private keepInFraming(): void {
    const { centre, home, framing, visible } = this;
    const within = (axis: 'x' | 'y', side: 'width' | 'height'): number => {
      const slack = Math.max(0, (framing[side] - visible[side]) / 2);
      return clamp(centre[axis], home[axis] - slack, home[axis] + slack);
    };
    this.centre = { x: within('x', 'width'), y: within('y', 'height') };
  }
}
