import type { FilePlace } from './error.js';

/**
 * What the readers refuse to go past. Each is checked before the memory or time is spent. Inflating a layer stops as
 * soon as it passes its declared size, and a compressed layer must match its checksum.
 */
export const LIMITS = Object.freeze({
  /** Bytes in one file: 128 MiB. */
  fileBytes: 2 ** 27,
  /** Cells in a map: 2^24. */
  cells: 2 ** 24,
  /** Bytes that all the layers of a map or a world take once inflated, at four a cell: 256 MiB. */
  inflatedBytes: 2 ** 28,
  /** Groups inside groups, and XML elements inside each other: 64. */
  nesting: 64,
  /** Terrains that an import tells apart: 4,096. */
  terrains: 4096,
  /** Files that a level or a world refers to, and levels in a world: 4,096. */
  files: 4096,
  /** Cells that all collision shapes span, with a cell of outline counting as 32: 2^25. */
  shapeCells: 2 ** 25,
});

export function checkFileSize(bytes: number, place: FilePlace): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw place.tooLarge(`the file is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
}

export function checkCellCount(width: number, height: number, place: FilePlace): void {
  if (Math.max(width, height, width * height) <= LIMITS.cells) return;
  throw place.tooLarge(`${width}x${height} cells is over the limit of ${LIMITS.cells}`);
}

export function checkNesting(depth: number, place: FilePlace): void {
  if (depth <= LIMITS.nesting) return;
  throw place.tooLarge(`nesting is over the limit of ${LIMITS.nesting} deep`);
}

export function checkShapeCells(cells: number, place: FilePlace): void {
  if (cells <= LIMITS.shapeCells) return;
  throw place.tooLarge(`the collision shapes span over the limit of ${LIMITS.shapeCells} cells`);
}

/** Counts the cells of every layer of a map against the limit on inflated size. */
export class CellBudget {
  private bytes = 0;

  spend(width: number, height: number, place: FilePlace): void {
    checkCellCount(width, height, place);
    this.bytes += 4 * width * height;
    if (this.bytes <= LIMITS.inflatedBytes) return;
    throw place.tooLarge(`the layers inflate to over the limit of ${LIMITS.inflatedBytes / 2 ** 20} MiB`);
  }
}
