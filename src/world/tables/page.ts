import type { Sides } from '../../cells/tables/cell-reader.js';
import type { WorldLinkEnd } from '../map/links.js';

/**
 * A finder's tables come in pages of 32 by 32 cells, whatever the size of a chunk, so that a cell is found by shifts.
 * Its number in a page is `(y & 31) << 5 | x & 31`. Hot code spells these numbers out, as V8 loads an imported
 * constant each time.
 */
export const PAGE_SIDE = 32;
export const PAGE_CELLS = 1024;

export function cellInPage(x: number, y: number): number {
  return ((y & 31) << 5) | (x & 31);
}

/**
 * A cell is even if its open neighbours cost what it does, and no rule or link is near. Its kind is then EVEN and a
 * bit for each open neighbour. Any other is MIXED and a bit for each legal step, and perhaps RULED or LINKED too.
 */
export const EVEN = 0x100;
export const MIXED = 0x200;
export const RULED = 0x400;
export const LINKED = 0x800;
export const KINDS = 0x1000;

/** A cell's level is where its cost lies in its page's list. This one is for a cell that was edited on its own. */
export const STALE = 1;
export const BLOCKED = 2;

/** Twice as many as its cells can have at once. */
const MOST_LEVELS = 2 * PAGE_CELLS;

const RUN_LINES = 4 * PAGE_SIDE;
const SWEEP_LINES = 8 * PAGE_SIDE;

/** A cell is 8 bytes, to touch one cache line: its four runs, its kind and its level. The tables of lines come after. */
const BEYOND = 8 * PAGE_CELLS;
const EMPTY = BEYOND + 2 * RUN_LINES;
const LONGEST = EMPTY + 8 * SWEEP_LINES;
const BYTES = LONGEST + 2 * SWEEP_LINES;

/** What one mover has worked out about a square of the world, by anchor. In every table, 0 is not known yet. */
export class Page {
  /** By level. */
  readonly costs = [NaN, NaN, Infinity];
  /** These two hold for the cells whose levels are known. */
  sides: Map<number, Sides> | undefined = undefined;
  links: Map<number, readonly WorldLinkEnd[]> | undefined = undefined;
  /** Those that have been looked up, row by row from the north-west. */
  readonly around = new Array<Page | undefined>(9).fill(undefined);
  /** Whether a chunk has been read into it, whose unloading will free it. */
  hasChunk = false;
  /** The latest numbering that has met it, and the first node that it has there. */
  numbering = -1;
  firstNode = 0;
  /** The revision that the tables of lines hold for. They depend on other pages. */
  revision = -1;
  private readonly bytes = new DataView(new ArrayBuffer(BYTES));

  constructor(
    readonly column: number,
    readonly row: number,
    readonly z: number,
  ) {}

  levelAt(cell: number): number {
    return this.bytes.getUint16((cell << 3) | 6, true);
  }

  setLevel(cell: number, level: number): void {
    this.bytes.setUint16((cell << 3) | 6, level, true);
  }

  levelOf(cost: number): number {
    const level = this.costs.indexOf(cost);
    return level >= 0 ? level : this.costs.push(cost) - 1;
  }

  /** Keeps the list short where edits bring ever new costs. It may change any cell's level. */
  dropUnusedLevels(): void {
    if (this.costs.length <= MOST_LEVELS) return;
    const old = this.costs.splice(BLOCKED + 1);
    for (let cell = 0; cell < PAGE_CELLS; cell++) {
      const level = this.levelAt(cell);
      if (level > BLOCKED) this.setLevel(cell, this.levelOf(old[level - BLOCKED - 1]));
    }
  }

  kindAt(cell: number): number {
    return this.bytes.getUint16((cell << 3) | 4, true);
  }

  setKind(cell: number, kind: number): void {
    this.bytes.setUint16((cell << 3) | 4, kind, true);
  }

  /** See `Runs`, also for `beyond`. */
  runAt(cell: number, slot: number): number {
    return this.bytes.getUint8((cell << 3) | slot);
  }

  setRun(cell: number, slot: number, entry: number): void {
    this.bytes.setUint8((cell << 3) | slot, entry);
  }

  /** Those across (0) or up and down (1). */
  forgetRuns(cell: number, axis: number): void {
    this.setRun(cell, axis, 0);
    this.setRun(cell, axis + 2, 0);
  }

  beyond(line: number): number {
    return this.bytes.getUint16(BEYOND + (line << 1), true);
  }

  setBeyond(line: number, entry: number): void {
    this.bytes.setUint16(BEYOND + (line << 1), entry, true);
  }

  /**
   * A bit for each cell of a sweep's line at which one has found nothing, as both runs from there end at a wall.
   * This only saves looking again, and never changes what a sweep finds.
   */
  emptyOn(line: number): number {
    return this.bytes.getInt32(EMPTY + (line << 3), true);
  }

  /** Those of them at which the sweep ends too. */
  endsOn(line: number): number {
    return this.bytes.getInt32(EMPTY + 4 + (line << 3), true);
  }

  /** The longest of their runs. */
  longestOn(line: number): number {
    return this.bytes.getUint16(LONGEST + (line << 1), true);
  }

  noteEmpty(line: number, bit: number, run: number, ends: number): void {
    this.bytes.setInt32(EMPTY + 4 + (line << 3), this.endsOn(line) | (ends << bit), true);
    this.bytes.setInt32(EMPTY + (line << 3), this.emptyOn(line) | (1 << bit), true);
    this.bytes.setUint16(LONGEST + (line << 1), Math.max(run, this.longestOn(line)), true);
  }

  /** Forgets the tables of lines, as the world has been edited. */
  renew(revision: number): void {
    if (this.revision >= 0) new Uint8Array(this.bytes.buffer, BEYOND).fill(0);
    this.revision = revision;
  }
}
