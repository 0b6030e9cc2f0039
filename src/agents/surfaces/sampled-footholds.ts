import { NONE } from '../../core/frontier.js';
import type { Disc, Point } from '../../geometry/point.js';
import { distance } from '../../geometry/segment.js';
import { nearestWall, roomAt } from './room.js';
import type { Footholds, Surface } from './surface.js';
import { leastBy, moved, Vector, vectorOf } from './vector.js';

/** The lattice is this many squares wide, with the body in the middle. */
export const SIDE = 1 << 14;
const AROUND = [1, SIDE, -1, -SIDE, SIDE + 1, SIDE - 1, -SIDE - 1, 1 - SIDE];

/** The surface's own footholds, or samples about `grain` apart around a body. They are good until the next edit. */
export function footholdsOf(surface: Surface, body: Disc, grain: number): Footholds {
  return surface.footholdsAround?.(body) ?? new SampledFootholds(surface, body, grain);
}

/**
 * One point in each square of a lattice that the surface passes through. It need not be the square's middle, so
 * a passage is found however narrow it is.
 */
class SampledFootholds implements Footholds {
  /** Closer spots would leave no room to walk past a neighbour. */
  readonly spacing = 2.95;
  readonly areSamples = true;
  readonly cost = 150;
  private readonly origin: Vector;
  private readonly radius: number;
  private readonly clearance: number;
  private readonly points = new Map<number, Vector | undefined>();
  private readonly steps = new Map<number, number[]>();

  constructor(
    private readonly surface: Surface,
    body: Disc,
    readonly grain: number,
  ) {
    this.origin = vectorOf(body);
    this.radius = body.radius;
    this.clearance = surface.clearanceOf(body);
  }

  at(point: Point): number {
    const { origin, grain } = this;
    const column = Math.round((point.x - origin.x) / grain) + SIDE / 2;
    const row = Math.round((point.y - origin.y) / grain) + SIDE / 2;
    if (Math.min(column, row) < 1 || Math.max(column, row) >= SIDE - 1) return NONE;
    const square = row * SIDE + column;
    const away = (foothold: number): number => {
      const sample = this.sample(foothold);
      return sample && this.surface.isClear(point, sample) ? distance(point, sample) : Infinity;
    };
    if (away(square) < Infinity) return square;
    const around = AROUND.map((offset) => square + offset);
    return leastBy(around, away) ?? NONE;
  }

  /** One that an edit has taken away lies at its square's middle. */
  pointOf(foothold: number): Vector {
    return this.sample(foothold) ?? this.middleOf(foothold);
  }

  stepsFrom(foothold: number): number[] {
    let steps = this.steps.get(foothold);
    if (steps !== undefined) return steps;
    steps = AROUND.map((offset) => foothold + offset).filter(
      (next) => this.steps.get(next)?.includes(foothold) ?? this.areJoined(foothold, next),
    );
    this.steps.set(foothold, steps);
    return steps;
  }

  roomAt(foothold: number): number {
    return roomAt(this.surface, this.pointOf(foothold), (this.spacing * this.radius) / 2);
  }

  /** The line is always cast from the same end, so the answer does not depend on which was asked about first. */
  private areJoined(a: number, b: number): boolean {
    const [from, to] = [this.sample(Math.min(a, b)), this.sample(Math.max(a, b))];
    return from !== undefined && to !== undefined && this.surface.isClear(from, to);
  }

  private middleOf(square: number): Vector {
    const offset = new Vector((square % SIDE) - SIDE / 2, Math.floor(square / SIDE) - SIDE / 2);
    return moved(this.origin, offset, this.grain);
  }

  private sample(square: number): Vector | undefined {
    if (!this.points.has(square)) this.points.set(square, this.standIn(square));
    return this.points.get(square);
  }

  private standIn(square: number): Vector | undefined {
    const { surface, grain, clearance } = this;
    const middle = this.middleOf(square);
    const point = surface.contains(middle) ? middle : surface.snap(middle);
    if (point === undefined || distance(point, middle) > 0.71 * grain) return undefined;
    const range = clearance + grain / 4;
    const wall = nearestWall(surface, point, range);
    if (wall === undefined) return vectorOf(point);
    // It steps off the wall, as far as leaves it the most room.
    const away = new Vector(wall.awayX, wall.awayY);
    const lack = Math.max(0, clearance - wall.distance);
    const tries = [1 / 3, 1 / 8, 1 / 50].map((share) => moved(point, away, lack + share * grain));
    return leastBy(tries, (spot) => {
      const room = surface.contains(spot) ? roomAt(surface, spot, range) : 0;
      return room >= clearance && distance(spot, middle) < grain ? -room : Infinity;
    });
  }
}
