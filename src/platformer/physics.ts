import {
  checkFlag,
  checkNoOptions,
  checkNumber,
  checkOptions,
  checkPositive,
  unexpected,
} from '../core/check.js';
import type { Point } from '../geometry/point.js';
import { PlatformMap, SKIN, type BodySize } from './map.js';

/** How a character moves, in tiles and seconds. It steers at once, on the ground and in the air. */
export interface Character {
  /** Tiles a second, sideways. */
  readonly speed: number;
  /** The highest ledge that it can jump onto, in tiles, up to 16. Give 0 if it cannot jump. */
  readonly jumpHeight: number;
  /** Tiles a second, each second. */
  readonly gravity: number;
  /**
   * Its lowest jump. Whole numbers of tiles between this and `jumpHeight` are tried as well. The default is
   * `jumpHeight`, so that every jump is the same.
   */
  readonly minJumpHeight?: number;
  /** The most tiles a second that it falls. The default is no limit. */
  readonly fallSpeed?: number;
  /** Tiles a second on a ladder; 0 if it cannot climb. The default is `speed`. */
  readonly climbSpeed?: number;
  /** Whether it can drop through one-way platforms. Default true. */
  readonly dropsThrough?: boolean;
  /** In tiles, up to 16. The default is 0.8. */
  readonly width?: number;
  /** In tiles, up to 16. The default is 0.9. */
  readonly height?: number;
  /** Frames a second. Default 60. */
  readonly frameRate?: number;
}

/** A character at one moment. `x` and `y` are the middle of its feet, in tiles. */
export interface Body extends Point {
  /** Tiles a frame, downward. */
  readonly vy: number;
  readonly footing: 'ground' | 'air' | 'ladder';
}

/** What a character does in one frame. */
export interface Controls {
  /** From -1, full speed to the left, to 1. */
  readonly steer: number;
  /** From -1, up a ladder at full speed, to 1. Above 0 it also drops through a one-way platform. */
  readonly climb: number;
  /** The height of a jump that starts in this frame; 0 for none. */
  readonly jump: number;
}

const FIELDS = [
  'speed',
  'jumpHeight',
  'gravity',
  'minJumpHeight',
  'fallSpeed',
  'climbSpeed',
  'dropsThrough',
  'width',
  'height',
  'frameRate',
];

/** Limits that keep a graph quick to build. Numbers past them are most likely in pixels, or per frame. */
const MOST_TILES = 16;
const MOST_FRAMES_A_TILE = 600;

/** Moves one character on one map, a frame at a time. A jump graph's edges are recordings of it. */
export class Physics {
  readonly size: BodySize;
  readonly jumpHeight: number;
  readonly minJumpHeight: number;
  readonly dropsThrough: boolean;
  /** Tiles a frame. */
  readonly speed: number;
  /** Tiles a frame. */
  readonly climbSpeed: number;
  /** Tiles a frame. */
  readonly fallSpeed: number;
  /** Tiles a frame, each frame. */
  readonly gravity: number;

  constructor(
    readonly map: PlatformMap,
    character: Character,
    ...extra: []
  ) {
    checkNoOptions('Physics', extra);
    if (!(map instanceof PlatformMap)) throw unexpected('map', map, 'a PlatformMap');
    checkOptions('character', character, FIELDS);
    const rate = checkPositive('frameRate', character.frameRate ?? 60);
    const perFrame = (name: string, value: number): number =>
      checkNumber(name, value, rate / MOST_FRAMES_A_TILE) / rate;
    const { speed, climbSpeed = speed, fallSpeed = Infinity, width = 0.8, height = 0.9 } = character;
    this.speed = perFrame('speed', speed);
    this.climbSpeed = climbSpeed === 0 ? 0 : perFrame('climbSpeed', climbSpeed);
    this.fallSpeed = fallSpeed === Infinity ? fallSpeed : perFrame('fallSpeed', fallSpeed);
    this.gravity =
      checkNumber('gravity', character.gravity, (2 * rate ** 2) / MOST_FRAMES_A_TILE ** 2) / rate ** 2;
    const { jumpHeight } = character;
    this.jumpHeight = checkTiles('jumpHeight', jumpHeight, 0);
    this.minJumpHeight = checkTiles('minJumpHeight', character.minJumpHeight ?? jumpHeight, 0, jumpHeight);
    this.dropsThrough = checkFlag('dropsThrough', character.dropsThrough ?? true);
    this.size = { width: checkTiles('width', width, 0.01), height: checkTiles('height', height, 0.01) };
  }

  /** The body at rest in the middle of a cell, with its feet on the cell's lower edge. */
  bodyAt(cell: Point): Body {
    const x = cell.x + 0.5;
    const y = cell.y + 1;
    const unsupported = this.canClimb(x, y) ? 'ladder' : 'air';
    return { x, y, vy: 0, footing: this.map.supports(x, y, this.size) ? 'ground' : unsupported };
  }

  /** Whether the character fits in a cell, and has a floor or a ladder to stay there. */
  canRest(cell: Point): boolean {
    const { map, size } = this;
    const x = cell.x + 0.5;
    const y = cell.y + 1;
    const isHeld = map.supports(x, y, ONE_TILE) || (this.climbSpeed > 0 && map.tileAt(cell) === 'ladder');
    return isHeld && !map.touches(x, y, size, 'solid') && !map.touches(x, y, size, 'hazard');
  }

  /** Whether feet at (x, y) can take hold of a ladder. */
  canClimb(x: number, y: number): boolean {
    return this.climbSpeed > 0 && this.map.hasLadder(x, y);
  }

  /**
   * The body one frame later. It starts a jump or applies gravity, moves sideways, and then moves up or down. It
   * slides along whatever it hits.
   */
  step(body: Body, { steer, climb, jump }: Controls): Body {
    const { map, size } = this;
    if (!Number.isFinite(body.x + body.y + body.vy + steer + climb + jump)) {
      for (const name of ['x', 'y', 'vy'] as const) checkNumber(`body.${name}`, body[name]);
      for (const [name, value] of Object.entries({ steer, climb, jump }))
        checkNumber(`controls.${name}`, value);
    }
    let footing: Body['footing'] = 'air';
    let vy = Math.min(this.fallSpeed, body.vy + this.gravity);
    if (jump > 0 && body.footing !== 'air') vy = -this.takeOffSpeed(jump);
    else if ((climb !== 0 || body.footing === 'ladder') && this.canClimb(body.x, body.y)) {
      footing = 'ladder';
      vy = climb * this.climbSpeed;
    }
    const x = map.sweepX(body.x, body.y, size, steer * this.speed);
    const y = map.sweepY(x, body.y, size, vy, climb > 0 && (footing === 'ladder' || this.dropsThrough));
    if ((vy >= 0 || footing === 'ladder') && map.supports(x, y, size)) footing = 'ground';
    return { x, y, vy: footing === 'air' && y === body.y + vy ? vy : 0, footing };
  }

  /** The frames from take-off to the top of a jump. */
  riseFrames(height: number): number {
    return Math.ceil((Math.sqrt(1 + (8 * height) / this.gravity) - 1) / 2);
  }

  /** Tiles a frame. Whole frames add up to exactly `height`, where √(2gh) would miss a ledge that high. */
  takeOffSpeed(height: number): number {
    const frames = this.riseFrames(height);
    return height / frames + (this.gravity * (frames - 1)) / 2;
  }
}

const ONE_TILE = { width: 1, height: 1 };

/** The share of full speed, from -1 to 1, that covers as much of `distance` as one frame can. */
export function throttle(distance: number, speed: number): number {
  return Math.abs(distance) < SKIN / 1000 ? 0 : Math.max(-1, Math.min(1, distance / speed));
}

function checkTiles(name: string, value: unknown, least: number, most = MOST_TILES): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw unexpected(name, value, `a number of tiles from ${least} to ${most}`);
}
