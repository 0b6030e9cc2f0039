import type { Direction } from '../../cells/jump/direction.js';
import type { Pruning } from '../../cells/jump/pruning.js';
import { cellInPage, MIXED as MIXED_KIND, type Page } from './page.js';
import type { PageTable } from './page-table.js';

/** V8 folds a module's own constants into code, but loads imported ones each time. */
const MIXED = MIXED_KIND;

/** An entry is four times its steps, plus one of these: what lies at their end. */
const WALL = 1;
const STOP = 3;
/** A cell that has not been looked at. In a page's table, it is the first cell of the next page. */
const MORE = 2;

/** A longer run is broken by an extra stop, which is harmless, so that no expansion grows with the world. */
export const LONGEST_RUN = 1024;

/**
 * How far jump point search may go along a row or a column before it has to look around. A page's `runs` tell that as
 * far as its edge, so an edit spoils only its own page's. Its `beyond` tells how each line goes on from there, and
 * holds until any edit, as working it out again is one look-up a page.
 */
export class Runs {
  constructor(
    private readonly table: PageTable,
    private readonly pruning: Pruning,
  ) {}

  /**
   * Twice the steps to the next stop plus 1, or else twice the steps to the last cell before a wall. A run that gets
   * as far as `limit` stops there, and what lies past that is not loaded. The page must have been renewed.
   */
  from(page: Page, x: number, y: number, direction: Direction, limit: number): number {
    let entry = page.runAt(((y & 31) << 5) | (x & 31), direction.slot);
    if (entry === 0) entry = this.measure(page, x, y, direction, limit);
    if ((entry & 1) === 0 && entry >> 2 < limit) {
      const line = (direction.slot << 5) | ((direction.moveX === 0 ? x : y) & 31);
      let more = page.beyond(line);
      if ((more & 1) === 0) more = this.lookBeyond(page, x, y, direction, line, entry >> 2, limit);
      entry = (entry - MORE + more) | 0;
    }
    return entry >> 2 < limit ? entry >> 1 : (limit << 1) | 1;
  }

  private stopsAt(page: Page, cell: number, { index }: Direction): boolean {
    const kind = this.table.kindIn(page, cell);
    return kind >= MIXED || ((this.pruning.stops[kind & 0xff] >> index) & 1) === 1;
  }

  /** Gives a cell's entry, and notes it along with those of the cells that the run passes, unless the limit cut it short. */
  private measure(page: Page, x: number, y: number, direction: Direction, limit: number): number {
    const { table } = this;
    const { index, slot, moveX, moveY } = direction;
    const offset = moveX + (moveY << 5);
    const along = (moveX === 0 ? y : x) & 31;
    const toEdge = moveX + moveY > 0 ? 31 - along : along;
    let cell = cellInPage(x, y);
    let steps = 0;
    let entry = 0;
    while (entry === 0) {
      if (((table.movesOf[table.kindIn(page, cell)] >> index) & 1) === 0) entry = WALL;
      else if (steps === toEdge) entry = 4 + MORE;
      else if (steps + 1 >= limit && page.kindAt(cell + offset) === 0) return ((steps + 1) << 2) | MORE;
      else if (this.stopsAt(page, cell + offset, direction)) entry = 4 + STOP;
      else {
        steps++;
        cell += offset;
        entry = page.runAt(cell, slot);
      }
    }
    for (; ; steps--, cell -= offset, entry += 4) {
      page.setRun(cell, slot, entry);
      if (steps === 0) return entry;
    }
  }

  /** The entry of a line from the first cell of the next page on, which is `gone` steps from the cell that is given. */
  private lookBeyond(
    first: Page,
    x: number,
    y: number,
    direction: Direction,
    line: number,
    gone: number,
    limit: number,
  ): number {
    const { table } = this;
    if (first.beyond(line) >> 2 >= limit - gone) return first.beyond(line);
    let total = MORE;
    for (let page = first; (total & 1) === 0 && gone + (total >> 2) < limit;) {
      const steps = gone + (total >> 2);
      const atX = (x + Math.imul(steps, direction.moveX)) | 0;
      const atY = (y + Math.imul(steps, direction.moveY)) | 0;
      const cell = cellInPage(atX, atY);
      page = table.pageNear(page, atX, atY);
      const entry = this.stopsAt(page, cell, direction)
        ? STOP
        : page.runAt(cell, direction.slot) || this.measure(page, atX, atY, direction, limit - steps);
      total += entry - MORE;
    }
    first.setBeyond(line, total);
    return total;
  }
}
