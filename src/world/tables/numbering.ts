import { NONE } from '../../core/frontier.js';
import { WorldCell, type WorldPoint } from '../map/point.js';
import { hashOf } from '../map/square-map.js';
import { cellInPage, PAGE_CELLS, type Page } from './page.js';

let numberings = 0;

/**
 * Gives a world's cells node numbers, a page at a time in the order in which one search meets them. So its memory
 * follows what it touches, and neither loading nor other searches can change its numbers.
 */
export class Numbering {
  count = 0;
  /** Is called when `count` has risen. */
  onGrowth: (() => void) | undefined = undefined;
  private readonly id = (numberings = (numberings + 1) & 0x3fffffff);
  /** For each page, the x and y of its first cell, and its floor. */
  private readonly corners: number[] = [];
  /** An open hash table of the pages' numbers. Every query fills one, and a `Map` would take a tenth of its time. */
  private slots = new Array<number>(64).fill(NONE);

  get nodeCount(): number {
    return this.count * PAGE_CELLS;
  }

  nodeAt(x: number, y: number, z: number): number {
    return this.firstNodeOf(x >> 5, y >> 5, z) | cellInPage(x, y);
  }

  /** NONE if the cell has no number yet. */
  knownAt(x: number, y: number, z: number): number {
    const number = this.slots[this.slotOf(x >> 5, y >> 5, z)];
    return number === NONE ? NONE : (number << 10) | cellInPage(x, y);
  }

  /** A quicker `nodeAt`, for a caller that has the cell's page. */
  nodeIn(page: Page, x: number, y: number): number {
    if (page.numbering !== this.id) {
      page.firstNode = this.firstNodeOf(page.column, page.row, page.z);
      page.numbering = this.id;
    }
    return page.firstNode | ((y & 31) << 5) | (x & 31);
  }

  /** A quicker `nodeAt`, for a cell on the floor of a page that is often in it or next to it. */
  nodeNear(page: Page, x: number, y: number): number {
    const across = ((x >> 5) - page.column + 1) | 0;
    const down = ((y >> 5) - page.row + 1) | 0;
    if (across === 1 && down === 1) return this.nodeIn(page, x, y);
    const near = across >>> 0 < 3 && down >>> 0 < 3 ? page.around[3 * down + across] : undefined;
    return near === undefined ? this.nodeAt(x, y, page.z) : this.nodeIn(near, x, y);
  }

  xOf(node: number): number {
    return this.corners[Math.imul(node >> 10, 3)] | (node & 31);
  }

  yOf(node: number): number {
    return this.corners[Math.imul(node >> 10, 3) + 1] | ((node >> 5) & 31);
  }

  zOf(node: number): number {
    return this.corners[Math.imul(node >> 10, 3) + 2];
  }

  pointOf(node: number): WorldPoint {
    return new WorldCell(this.xOf(node), this.yOf(node), this.zOf(node));
  }

  private firstNodeOf(column: number, row: number, z: number): number {
    const slot = this.slotOf(column, row, z);
    const number = this.slots[slot];
    return (number < 0 ? this.add(slot, column, row, z) : number) << 10;
  }

  /** The slot that holds a page, or else the free one for it. */
  private slotOf(column: number, row: number, z: number): number {
    const { slots, corners } = this;
    const last = slots.length - 1;
    for (let slot = hashOf(column, row, z) & last; ; slot = (slot + 1) & last) {
      const at = Math.imul(slots[slot], 3);
      if (at < 0 || (corners[at] >> 5 === column && corners[at + 1] >> 5 === row && corners[at + 2] === z))
        return slot;
    }
  }

  private add(slot: number, column: number, row: number, z: number): number {
    const { corners } = this;
    const number = (this.slots[slot] = this.count++);
    corners.push(column << 5, row << 5, z);
    if (2 * this.count > this.slots.length) {
      this.slots = new Array<number>(4 * this.slots.length).fill(NONE);
      for (let i = 0, at = 0; i <= number; i++, at += 3)
        this.slots[this.slotOf(corners[at] >> 5, corners[at + 1] >> 5, corners[at + 2])] = i;
    }
    this.onGrowth?.();
    return number;
  }
}
