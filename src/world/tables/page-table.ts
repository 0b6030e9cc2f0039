import { legalMoves } from '../../cells/geometry/diagonals.js';
import type { Lattice } from '../../cells/geometry/lattice.js';
import type { Sides } from '../../cells/tables/cell-reader.js';
import { NO_WORLD_ENDS, type WorldLinkEnd } from '../map/links.js';
import { forEachPart, widened, type Area } from '../map/point.js';
import { SquareMap } from '../map/square-map.js';
import { Block } from './block.js';
import { BLOCKED, cellInPage, EVEN, KINDS, LINKED, MIXED, Page, PAGE_SIDE, STALE } from './page.js';
import type { WorldReader } from './world-reader.js';

/**
 * What one mover knows of a world. A cell is worked out when it is first asked for, so nothing is loaded before it is
 * needed, and an edit only has to forget. No answer depends on what was known before.
 */
export class PageTable {
  /** Rises with each edit. */
  revision = 0;
  /** Rises when pages are dropped. Whoever still holds one may read it until the next edit. */
  drops = 0;
  /** How many pages it holds. */
  count = 0;
  /** By kind, a bit for each legal step. */
  readonly movesOf: Uint8Array;
  private readonly pages = new SquareMap<Page>();
  /** Those that were made since `tidy`. */
  private recent: Page[] = [];
  private readonly block: Block;
  private latest: Page | undefined = undefined;

  /** @param lattice Of 3 by 3 cells. */
  constructor(
    readonly reader: WorldReader,
    lattice: Lattice,
    sidesNeeded: number,
  ) {
    this.block = new Block(lattice, sidesNeeded);
    this.movesOf = new Uint8Array(KINDS);
    for (let kind = EVEN; kind < KINDS; kind++)
      this.movesOf[kind] = kind < MIXED ? legalMoves(kind & 0xff, sidesNeeded) : kind;
  }

  /** What the mover pays to enter a cell; Infinity if it cannot stand there. */
  costAt(x: number, y: number, z: number): number {
    const page = this.find(x >> 5, y >> 5, z);
    return page === undefined ? this.reader.costAt(x, y, z) : this.costIn(page, cellInPage(x, y));
  }

  /** A bit for each direction of a legal step, clockwise from east, before any function has had its say. */
  movesAt(x: number, y: number, z: number): number {
    const page = this.pageIfOpen(x, y, z);
    return this.movesOf[page ? this.kindIn(page, cellInPage(x, y)) : this.blockAt(x, y, z).classify()];
  }

  sidesAt(x: number, y: number, z: number): Sides | undefined {
    const page = this.find(x >> 5, y >> 5, z);
    return page === undefined ? this.reader.sidesAt(x, y, z) : this.sidesIn(page, cellInPage(x, y));
  }

  /** The links that leave a cell or arrive there. */
  endsAt(x: number, y: number, z: number): readonly WorldLinkEnd[] {
    return this.endsIn(this.pageAt(x >> 5, y >> 5, z), cellInPage(x, y));
  }

  pageAt(column: number, row: number, z: number): Page {
    const known = this.find(column, row, z);
    if (known !== undefined) return known;
    const page = new Page(column, row, z);
    this.recent.push(page);
    this.count++;
    return this.pages.add(column, row, z, page);
  }

  /** The page that holds a cell, which lies in this one or next to it. */
  pageNear(page: Page, x: number, y: number): Page {
    const index = Math.imul((y >> 5) - page.row, 3) + (x >> 5) - page.column + 4;
    return (page.around[index] ??= this.pageAt(x >> 5, y >> 5, page.z));
  }

  costIn(page: Page, cell: number): number {
    return page.costs[this.levelIn(page, cell)];
  }

  sidesIn(page: Page, cell: number): Sides | undefined {
    this.levelIn(page, cell);
    return page.sides?.get(cell);
  }

  endsIn(page: Page, cell: number): readonly WorldLinkEnd[] {
    this.levelIn(page, cell);
    return page.links?.get(cell) ?? NO_WORLD_ENDS;
  }

  kindIn(page: Page, cell: number): number {
    const kind = page.kindAt(cell);
    return kind !== 0 ? kind : this.classify(page, cell);
  }

  /** A cell and its neighbours. The next call overwrites it. */
  blockIn(page: Page, cell: number): Block {
    const { block } = this;
    if (isOnEdge(cell))
      return this.blockAt((page.column << 5) | (cell & 31), (page.row << 5) | (cell >> 5), page.z);
    for (let i = 0, next = cell - 33; i < 9; next += ++i % 3 === 0 ? 30 : 1) {
      block.costs[i] = page.costs[this.levelIn(page, next)];
      block.sides[i] = page.sides?.get(next);
    }
    return block;
  }

  /** Forgets all that follows from the cells of an area, which have been edited. */
  forget(area: Area): void {
    const { width, height } = this.reader.size;
    const anchors = widened(area, width - 1, height - 1, 0);
    const unknown = area.width * area.height === 1 ? STALE : 0;
    this.revision++;
    this.forEachCell(anchors, (page, cell) => page.setLevel(cell, page.levelAt(cell) && unknown));
    forEachPart(widened(anchors, 1, 1, 1), PAGE_SIDE, (part, column, row) => {
      const page = this.find(column, row, area.z);
      if (page !== undefined) forgetKinds(page, part);
    });
  }

  /** Frees the pages over an area. */
  drop(area: Area): void {
    forEachPart(area, PAGE_SIDE, (_, column, row) => this.dropPage(column, row, area.z));
  }

  /** Frees the pages that no unload would, such as that of a start which lies outside the world. */
  tidy(): void {
    if (this.recent.length === 0) return;
    for (const { hasChunk, column, row, z } of this.recent) if (!hasChunk) this.dropPage(column, row, z);
    this.recent = [];
  }

  private dropPage(column: number, row: number, z: number): void {
    if (this.find(column, row, z) === undefined) return;
    this.pages.delete(column, row, z);
    this.latest = undefined;
    this.count--;
    this.drops++;
    for (let i = 0; i < 9; i++) {
      const next = this.pages.get(column + (i % 3) - 1, row + Math.floor(i / 3) - 1, z);
      if (next !== undefined) next.around[8 - i] = undefined;
    }
  }

  private levelIn(page: Page, cell: number): number {
    if (page.levelAt(cell) < BLOCKED) this.reader.fill(page, cell);
    return page.levelAt(cell);
  }

  private forEachCell(area: Area, visit: (page: Page, cell: number) => void): void {
    forEachPart(area, PAGE_SIDE, ({ x, y, width, height }, column, row) => {
      const page = this.find(column, row, area.z);
      for (let down = 0; page !== undefined && down < height; down++)
        for (let across = 0; across < width; across++) visit(page, cellInPage(x + across, y + down));
    });
  }

  private find(column: number, row: number, z: number): Page | undefined {
    const { latest } = this;
    if (latest !== undefined && latest.column === column && latest.row === row && latest.z === z)
      return latest;
    return (this.latest = this.pages.get(column, row, z));
  }

  /** No page is made for a blocked cell, as the nothing round a world would never be unloaded. */
  private pageIfOpen(x: number, y: number, z: number): Page | undefined {
    const page = this.find(x >> 5, y >> 5, z);
    return page ?? (this.reader.costAt(x, y, z) < Infinity ? this.pageAt(x >> 5, y >> 5, z) : undefined);
  }

  private blockAt(middleX: number, middleY: number, z: number): Block {
    const { block } = this;
    for (let i = 0, y = middleY - 1; y <= middleY + 1; y++) {
      for (let x = middleX - 1; x <= middleX + 1; x++, i++) {
        const page = this.find(x >> 5, y >> 5, z);
        block.costs[i] = page ? this.costIn(page, cellInPage(x, y)) : this.reader.costAt(x, y, z);
        block.sides[i] = page ? page.sides?.get(cellInPage(x, y)) : this.reader.sidesAt(x, y, z);
      }
    }
    return block;
  }

  private classify(page: Page, cell: number): number {
    let kind = evenKindOf(page, cell) || this.blockIn(page, cell).classify();
    if (this.endsIn(page, cell).length > 0)
      kind = Math.max(kind & ~0xff, MIXED) | LINKED | this.movesOf[kind];
    this.reader.work++;
    page.setKind(cell, kind);
    return kind;
  }
}

/** By direction, what a step adds to a cell's number in its page. */
const OFFSETS = [1, 33, 32, 31, -1, -33, -32, -31];

/** A quick way to the kind of most cells: even ones that are off the page's edge. It gives 0 if it cannot tell. */
function evenKindOf(page: Page, cell: number): number {
  const own = page.levelAt(cell);
  if (own <= BLOCKED || page.sides !== undefined || isOnEdge(cell)) return 0;
  let kind = EVEN;
  for (let direction = 0; direction < 8; direction++) {
    const level = page.levelAt(cell + OFFSETS[direction]);
    if (level === own) kind |= 1 << direction;
    else if (level !== BLOCKED) return 0;
  }
  return kind;
}

function isOnEdge(cell: number): boolean {
  return ((cell + 1) & 31) < 2 || (((cell >> 5) + 1) & 31) < 2;
}

/** Forgets the kinds of a part of a page, and the runs along its rows and columns. */
function forgetKinds(page: Page, { x, y, width, height }: Area): void {
  for (let row = y; row < y + height; row++) {
    for (let i = 0; i < width; i++) page.setKind(cellInPage(x + i, row), 0);
    for (let i = 0; i < PAGE_SIDE; i++) page.forgetRuns(cellInPage(i, row), 0);
  }
  for (let column = x; column < x + width; column++)
    for (let i = 0; i < PAGE_SIDE; i++) page.forgetRuns(cellInPage(column, i), 1);
}
