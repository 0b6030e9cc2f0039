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

/** What one mover has worked out about a square of the world. In every table, 0 is not known yet. */
export class Page {
  /** By anchor. */
  readonly costs: Float64Array;
  readonly kinds: Uint16Array;
  /** See `Runs`. */
  readonly runs: Uint8Array;
  readonly beyond: Uint16Array;
  /** The revision that `beyond` holds for. */
  beyondRevision = -1;
  /** These two hold for the cells whose costs are known. */
  sides: Map<number, Sides> | undefined = undefined;
  links: Map<number, readonly WorldLinkEnd[]> | undefined = undefined;
  /** Those that have been looked up, row by row from the north-west. */
  readonly around = new Array<Page | undefined>(9).fill(undefined);
  /** The latest numbering that has met it, and the first node that it has there. */
  numbering = -1;
  firstNode = 0;

  constructor(
    readonly column: number,
    readonly row: number,
    readonly z: number,
  ) {
    const buffer = new ArrayBuffer(14 * PAGE_CELLS + 8 * PAGE_SIDE);
    this.costs = new Float64Array(buffer, 0, PAGE_CELLS);
    this.kinds = new Uint16Array(buffer, 8 * PAGE_CELLS, PAGE_CELLS);
    this.runs = new Uint8Array(buffer, 10 * PAGE_CELLS, 4 * PAGE_CELLS);
    this.beyond = new Uint16Array(buffer, 14 * PAGE_CELLS, 4 * PAGE_SIDE);
  }
}
