import type { Size } from '../../cells/geometry/lattice.js';
import type { Sides } from '../../cells/tables/cell-reader.js';
import { EAST, SOUTH } from '../../grid/directions.js';
import type { ChunkSource } from '../map/chunk-store.js';
import type { Chunk } from '../map/chunk.js';
import type { Ground, Prices } from '../map/legend.js';
import { cellInPage, PAGE_SIDE, type Page } from './page.js';

/** Reads a world as one mover has it: with its own terrain costs, and at the dearest cell under its body. */
export class WorldReader {
  readonly isLarge: boolean;
  /** How many cells have been read into pages, or sorted into kinds there. */
  work = 0;
  /** The terrain that was priced last, as most cells are like the one before. */
  private ground: Ground | undefined = undefined;
  private cost = Infinity;

  constructor(
    private readonly source: ChunkSource,
    readonly prices: Prices,
    readonly size: Size,
  ) {
    this.isLarge = size.width * size.height > 1;
  }

  /** The cost of one cell, whatever the size of the body. */
  cellCost(x: number, y: number, z: number): number {
    const chunk = this.chunkAt(x, y, z);
    return chunk === undefined ? Infinity : this.costIn(chunk, chunk.cellAt(x, y));
  }

  /** Infinity where the body cannot stand, or stands astride a wall. */
  costAt(left: number, top: number, z: number): number {
    const right = left + this.size.width - 1;
    const bottom = top + this.size.height - 1;
    let most = 0;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right && most < Infinity; x++) {
        const chunk = this.chunkAt(x, y, z);
        if (chunk === undefined) return Infinity;
        const cell = chunk.cellAt(x, y);
        const inside = (Number(x < right) << EAST) | (Number(y < bottom) << SOUTH);
        most = chunk.wallsAt(cell) & inside ? Infinity : Math.max(most, this.costIn(chunk, cell));
      }
    }
    return most;
  }

  /** Undefined where there is no such rule. */
  sidesAt(left: number, top: number, z: number): Sides | undefined {
    let walls = 0;
    let admits = 0xff;
    let hasCosts = false;
    for (let y = top; y < top + this.size.height; y++) {
      for (let x = left; x < left + this.size.width; x++) {
        const chunk = this.chunkAt(x, y, z);
        if (!chunk?.hasRules) continue;
        const cell = chunk.cellAt(x, y);
        const passages = chunk.passagesAt(cell);
        walls |= chunk.wallsAt(cell);
        admits &= passages?.admitted(cell) ?? 0xff;
        hasCosts ||= passages?.sideCosts.has(cell) === true;
      }
    }
    if (walls === 0 && admits === 0xff && !hasCosts) return undefined;
    return { walls, admits, entryCosts: hasCosts ? this.entryCosts(left, top, z) : undefined };
  }

  /** Fills in a cell's cost, sides and links. For a small body it does all that the page shares with the cell's chunk. */
  fill(page: Page, cell: number): void {
    const x = PAGE_SIDE * page.column + (cell & 31);
    const y = PAGE_SIDE * page.row + (cell >> 5);
    const chunk = this.chunkAt(x, y, page.z);
    page.hasChunk ||= chunk !== undefined;
    page.dropUnusedLevels();
    if (chunk !== undefined && !this.isLarge && page.levelAt(cell) === 0) return this.fillFrom(chunk, page);
    this.work += this.size.width * this.size.height;
    const cost = this.costAt(x, y, page.z);
    this.fillRules(page, x, y, chunk);
    page.setLevel(cell, page.levelOf(cost));
  }

  private fillFrom(chunk: Chunk, page: Page): void {
    const { area, laid, generated } = chunk;
    const left = Math.max(area.x, PAGE_SIDE * page.column);
    const top = Math.max(area.y, PAGE_SIDE * page.row);
    const width = Math.min(area.x + area.width, PAGE_SIDE * (page.column + 1)) - left;
    const bottom = Math.min(area.y + area.height, PAGE_SIDE * (page.row + 1));
    this.work += width * (bottom - top);
    // By entry of each layer's palette.
    const laidLevels: number[] = [];
    const generatedLevels: number[] = [];
    const hasRules = chunk.hasRules || page.sides !== undefined;
    const hasLinks = chunk.hasLinks || page.links !== undefined;
    for (let y = top; y < bottom; y++) {
      const first = cellInPage(left, y);
      const source = chunk.cellAt(left, y);
      for (let i = 0; i < width; i++) {
        const entry = laid === undefined ? 0 : laid.cells[source + i];
        const level =
          entry > 0 || generated === undefined
            ? (laidLevels[entry] ??= this.levelIn(page, chunk, source + i))
            : (generatedLevels[generated.cells[source + i]] ??= this.levelIn(page, chunk, source + i));
        page.setLevel(first + i, level);
        if (hasRules || hasLinks) this.fillRules(page, left + i, y, chunk);
      }
    }
  }

  private fillRules(page: Page, x: number, y: number, chunk: Chunk | undefined): void {
    const cell = cellInPage(x, y);
    const sides = this.isLarge || chunk?.hasRules ? this.sidesAt(x, y, page.z) : undefined;
    if (sides !== undefined) (page.sides ??= new Map()).set(cell, sides);
    else page.sides?.delete(cell);
    const ends = chunk?.endsAt(chunk.cellAt(x, y));
    if (ends !== undefined && ends.length > 0) (page.links ??= new Map()).set(cell, ends);
    else page.links?.delete(cell);
  }

  private entryCosts(left: number, top: number, z: number): number[] {
    const most = new Array<number>(8).fill(0);
    for (let y = top; y < top + this.size.height; y++) {
      for (let x = left; x < left + this.size.width; x++) {
        const chunk = this.chunkAt(x, y, z);
        const own = chunk?.passagesAt(chunk.cellAt(x, y))?.sideCosts.get(chunk.cellAt(x, y));
        const usual = this.cellCost(x, y, z);
        for (let way = 0; way < 8; way++) most[way] = Math.max(most[way], own?.[way] ?? usual);
      }
    }
    return most;
  }

  private levelIn(page: Page, chunk: Chunk, cell: number): number {
    return page.levelOf(this.costIn(chunk, cell));
  }

  private costIn(chunk: Chunk, cell: number): number {
    const ground = chunk.groundAt(cell);
    if (ground !== this.ground) this.cost = ground === undefined ? Infinity : this.prices.of(ground);
    this.ground = ground;
    return this.cost;
  }

  private chunkAt(x: number, y: number, z: number): Chunk | undefined {
    const { source } = this;
    return source.chunkAt(Math.floor(x / source.chunkSize) | 0, Math.floor(y / source.chunkSize) | 0, z);
  }
}
