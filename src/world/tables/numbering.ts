import { NONE } from '../../core/frontier.js';
import { WorldCell, type WorldPoint } from '../map/point.js';
import { SquareMap } from '../map/square-map.js';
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
  private readonly firstNodes = new SquareMap<number>();

  get nodeCount(): number {
    return this.count * PAGE_CELLS;
  }

  nodeAt(x: number, y: number, z: number): number {
    return this.firstNodeOf(x >> 5, y >> 5, z) | cellInPage(x, y);
  }

  /** NONE if the cell has no number yet. */
  knownAt(x: number, y: number, z: number): number {
    return (this.firstNodes.get(x >> 5, y >> 5, z) ?? NONE) | cellInPage(x, y);
  }

  /** A quicker `nodeAt`, for a caller that has the cell's page. */
  nodeIn(page: Page, x: number, y: number): number {
    if (page.numbering !== this.id) {
      page.firstNode = this.firstNodeOf(page.column, page.row, page.z);
      page.numbering = this.id;
    }
    return page.firstNode | ((y & 31) << 5) | (x & 31);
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
    const known = this.firstNodes.get(column, row, z);
    if (known !== undefined) return known;
    this.corners.push(column << 5, row << 5, z);
    const first = this.firstNodes.add(column, row, z, this.count++ << 10);
    this.onGrowth?.();
    return first;
  }
}
