import { TableSync, type DerivedTable } from '../../core/table-sync.js';
import type { Lattice } from '../geometry/lattice.js';
import type { MoveTable } from '../tables/move-table.js';
import { CellKinds } from './cell-kinds.js';
import { directionsOf, type Direction } from './direction.js';
import { MIXED, pruningFor, type Pruning } from './pruning.js';

/** The largest entry. A longer run is broken by an extra stop, which is harmless. */
const LONGEST = 0xffff;

/** After a large edit that moves no wall, the runs are mended at up to this many cells, and else filled afresh. */
const FEW_SWITCHED = 128;

/** How far jump point search may go from each cell, in each direction, before it has to look around. */
export class JumpTable implements DerivedTable {
  readonly sync: TableSync;
  readonly pruning: Pruning;
  readonly directions: readonly Direction[];
  readonly kinds: CellKinds;
  /**
   * At 4 * cell + slot: twice the steps to the next stop plus 1, or else twice the steps to the last cell before
   * a wall. A run stops at a jump point, at a mixed cell, and just past the seam of a map that wraps.
   */
  readonly runs: Uint16Array;
  /**
   * Two bits for each sweep and cell, laid out so that one read finds the next of a kind. A fork is where a run that
   * branches from the sweep has a stop. A halt is where a run would stop, or a wall or a seam lies just ahead.
   */
  private readonly sweepBits: DataView;
  /** The halts lie this far after the forks. */
  private readonly haltsAt: number;
  private readonly lattice: Lattice;
  private readonly sweeps: readonly Direction[];
  readonly straights: readonly Direction[];
  /** As of the latest round, and since the one before. */
  private wallRevision = -1;
  private haveWallsMoved = true;

  /** @param original A table to copy. */
  constructor(
    readonly table: MoveTable,
    original?: JumpTable,
  ) {
    const lattice = (this.lattice = table.lattice);
    const pruning = (this.pruning = pruningFor(lattice.tiling, table.sidesNeeded));
    this.directions = directionsOf(lattice, pruning);
    this.sweeps = this.directions.filter(({ isSweep }) => isSweep);
    this.straights = this.directions.filter(({ index }) => (pruning.runs >> index) & 1);
    this.kinds = new CellKinds(table, pruning, original?.kinds);
    this.runs = original?.runs.slice() ?? new Uint16Array(4 * lattice.cellCount);
    this.haltsAt = this.sweeps.reduce((sum, { byteCount }) => sum + byteCount, 0);
    this.sweepBits = new DataView(original?.sweepBits.buffer.slice(0) ?? new ArrayBuffer(2 * this.haltsAt));
    this.sync = new TableSync(this, [table.edits]);
  }

  /** The forks (0) or halts (1) of a sweep from the cell with this bit on: 25 bits, one for each step. */
  ahead(sweep: Direction, bit: number, kind: number): number {
    return (
      this.sweepBits.getInt32((sweep.firstByte + (bit >> 3) + (this.haltsAt & -kind)) | 0, true) >> (bit & 7)
    );
  }

  beginRound(): undefined {
    const { revision } = this.table.wallEdits;
    this.haveWallsMoved = revision !== this.wallRevision;
    this.wallRevision = revision;
  }

  update(cells: readonly number[]): void {
    const { straights } = this;
    for (let i = 0; i < cells.length; i++) this.kinds.classify(cells[i]);
    for (let i = 0; i < cells.length; i++) {
      for (let run = 0; run < straights.length; run++) this.repair(cells[i], straights[run]);
      this.markCell(cells[i]);
    }
  }

  *rebuild(): Generator<number> {
    const { width, height, staggersX } = this.lattice;
    const switched = this.haveWallsMoved ? undefined : [];
    for (let row = 0; row < height; row++) yield this.kinds.classifyRow(row, switched);
    // As when a layer fades.
    if (switched !== undefined && switched.length <= FEW_SWITCHED) return this.update(switched);
    for (let row = 0; row < height; row++) {
      // Where columns are staggered, a step may stay in its row and go either way along it.
      for (let pass = 0; pass <= staggersX; pass++) for (const run of this.straights) this.fillRow(row, run);
      yield width;
    }
    for (let row = 0; row < height; row++) yield this.markRow(row);
  }

  private markRow(row: number): number {
    const { width } = this.lattice;
    const { open } = this.table.ground;
    for (let cell = row * width; cell < (row + 1) * width; cell++) if (open[cell] === 1) this.markCell(cell);
    return width;
  }

  /** An entry follows from the next cell's, so runs that go up or left are filled from the top, the rest from the end. */
  private fillRow(row: number, { index, slot, moveX, moveY }: Direction): void {
    const { runs } = this;
    const { moves } = this.table;
    const { width, cellCount } = this.lattice;
    for (let i = row * width; i < (row + 1) * width; i++) {
      const cell = (moveY || moveX) > 0 ? cellCount - 1 - i : i;
      runs[4 * cell + slot] = (moves[cell] >> index) & 1 && this.runFrom(cell, index);
    }
  }

  /** Mends the entries of a cell and the one before it, and of all that run through those. */
  private repair(changed: number, direction: Direction): void {
    const { runs, lattice } = this;
    const { index, slot, moveX, moveY, left, right } = direction;
    let x = lattice.xOf(changed);
    let y = lattice.yOf(changed);
    for (let steps = 0, before = 0, run = 0; ; steps++) {
      const cell = lattice.cellAtPlace(x, y);
      const runsOn = steps > 1 && runs[(cell << 2) | slot] === before + 2 && run + 2 <= LONGEST;
      before = runs[(cell << 2) | slot];
      run = runsOn ? (run + 2) | 0 : this.runFrom(cell, index);
      if (run === before && steps > 0) return;
      runs[(cell << 2) | slot] = run;
      if ((run ^ before) & 1) {
        this.markFork(cell, x, y, left);
        this.markFork(cell, x, y, right);
      }
      x = (x - moveX) | 0;
      y = (y - moveY) | 0;
      // A run that crosses a seam stops there, whatever lies beyond.
      if (x < 0 || x >= lattice.spanX || y < 0 || y >= lattice.spanY) return;
    }
  }

  private runFrom(cell: number, direction: number): number {
    const { lattice } = this;
    if (((this.table.moves[cell] >> direction) & 1) === 0) return 0;
    let next = cell + lattice.offsets[direction];
    if (!lattice.isPlain) {
      if (lattice.crossesSeam(cell, direction)) return 3;
      next = cell + lattice.offsets[lattice.slotOf(cell) + direction];
    }
    const run = this.runs[4 * next + (direction >> 1)] + 2;
    const stops = this.pruning.stops[Math.min(this.kinds.of[next], MIXED)];
    return run > LONGEST || (stops >> direction) & 1 ? 3 : run;
  }

  private markCell(cell: number): void {
    const { lattice, sweeps } = this;
    if (this.table.ground.open[cell] === 0) return;
    const x = lattice.xOf(cell);
    const y = lattice.yOf(cell);
    const halts = this.pruning.stops[Math.min(this.kinds.of[cell], MIXED)];
    for (let i = 0; i < sweeps.length; i++) {
      const sweep = sweeps[i];
      const isAtSeam = !lattice.isPlain && lattice.crossesSeam(cell, sweep.index);
      this.setBit(
        sweep.firstByte + this.haltsAt,
        sweep.bitOf(x, y),
        isAtSeam ? 1 : (halts >> sweep.index) & 1,
      );
      this.markFork(cell, x, y, sweep);
    }
  }

  private markFork(cell: number, x: number, y: number, sweep: Direction): void {
    const { runs } = this;
    this.setBit(
      sweep.firstByte,
      sweep.bitOf(x, y),
      (runs[(cell << 2) | sweep.left.slot] | runs[(cell << 2) | sweep.right.slot]) & 1,
    );
  }

  private setBit(firstByte: number, bit: number, value: number): void {
    const { sweepBits } = this;
    const byte = (firstByte + (bit >> 3)) | 0;
    sweepBits.setUint8(byte, (sweepBits.getUint8(byte) & ~(1 << (bit & 7))) | (value << (bit & 7)));
  }
}
