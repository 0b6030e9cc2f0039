import { grown } from '../../core/grow.js';
import type { Lattice } from '../geometry/lattice.js';
import type { Direction } from './direction.js';

/** How many steps ahead one read of a sweep's stops can look. */
export const WINDOW = 24;

/** Lines are numbered round and round, so those this far apart share a number. */
const LINES = 1 << 10;
const LAST_LINE = LINES - 1;
/** The bytes of a bit for each line. The first few stand again at the end, so that a read need not wrap. */
const BYTES = LINES / 8 + 4;
/** The lists' heads lie after the bits, in the same buffer. */
const HEADS = 8 * BYTES;

/**
 * The cells at which one query must stop, though the shared tables do not know it: its goals, and the neighbours
 * of its blockers. Each is listed on every line that a run could follow through it.
 */
export class QueryStops {
  /**
   * For each direction of a run, a bit for each line that has a stop, and the same in the other order. Then for each
   * line and run, where its list begins in `entries`; 0 for none.
   */
  private readonly lines = new DataView(new ArrayBuffer(HEADS + 16 * LINES));
  private readonly bits = new Uint8Array(this.lines.buffer, 0, HEADS);
  /** An entry is the line's full number, the stop's place along it, the next entry, and where its list's head lies. */
  private entries = new Int32Array(64);
  private end = 4;
  /** 1 where places are counted in half cells, so that every other line is empty. */
  private readonly shift: number;

  constructor(
    private readonly lattice: Lattice,
    private readonly runs: readonly Direction[],
  ) {
    this.shift = lattice.staggersX | lattice.staggersY;
  }

  clear(): void {
    const { entries, lines } = this;
    for (; this.end > 4; this.end -= 4) lines.setInt32(entries[this.end - 1], 0, true);
    this.bits.fill(0);
  }

  /** Has every run and sweep stop at a cell. */
  addGoal(x: number, y: number): void {
    const { runs } = this;
    for (let i = 0; i < runs.length; i++) this.add(x, y, runs[i]);
  }

  /** Has runs stop wherever a unit on this cell may change their way. Sweeps stop at all its neighbours. */
  addUnit(unitX: number, unitY: number, stopsByUnit: Uint8Array): void {
    const { lattice, runs } = this;
    const { moveX, moveY, spanX, spanY, wrapsX, wrapsY } = lattice;
    for (let i = 0; i < runs.length; i++) {
      for (let sides = stopsByUnit[runs[i].index]; sides !== 0; sides &= sides - 1) {
        const side = 31 - Math.clz32(sides & -sides);
        const x = (unitX + moveX[side]) | 0;
        const y = (unitY + moveY[side]) | 0;
        this.add(wrapsX ? (x + spanX) % spanX : x, wrapsY ? (y + spanY) % spanY : y, runs[i]);
      }
    }
  }

  /** Bit n is set if, n steps along a sweep, the run on its left or on its right may have a stop on its line. */
  ahead(x: number, y: number, { left, right }: Direction): number {
    const { lines, shift } = this;
    const leftLine = (left.lineOf(x, y) >> shift) & LAST_LINE;
    const rightLine = (0 - (right.lineOf(x, y) >> shift)) & LAST_LINE;
    return (
      (lines.getInt32((Math.imul(left.index, BYTES) + (leftLine >> 3)) | 0, true) >> (leftLine & 7)) |
      (lines.getInt32((Math.imul(right.index, BYTES) + BYTES + (rightLine >> 3)) | 0, true) >>
        (rightLine & 7))
    );
  }

  /** A run's entry from the jump table, cut short at the first stop. */
  cut(run: number, x: number, y: number, direction: Direction): number {
    const line = direction.lineOf(x, y) >> this.shift;
    const entry = this.lines.getInt32(headOf(line, direction), true);
    return entry === 0 ? run : Math.min(run ^ 1, this.stepsTo(entry, x, y, direction) << 1) ^ 1;
  }

  private stepsTo(entry: number, x: number, y: number, direction: Direction): number {
    const { entries } = this;
    const { moveX, moveY } = direction;
    const line = direction.lineOf(x, y) >> this.shift;
    const along = (Math.imul(x, moveX) + Math.imul(y, moveY)) | 0;
    let nearest = 1 << 26;
    for (; entry !== 0; entry = entries[entry + 2]) {
      const ahead = (entries[entry + 1] - along) | 0;
      if (ahead > 0 && ahead < nearest && entries[entry] === line) nearest = ahead;
    }
    return nearest >> ((moveX * moveX + moveY * moveY) >> 1);
  }

  private add(x: number, y: number, run: Direction): void {
    if (this.end === this.entries.length) this.entries = grown(this.entries);
    const { entries, lines, end } = this;
    const line = run.lineOf(x, y) >> this.shift;
    const head = headOf(line, run);
    const next = lines.getInt32(head, true);
    lines.setInt32(head, end, true);
    entries[end] = line;
    entries[end | 1] = Math.imul(x, run.moveX) + Math.imul(y, run.moveY);
    entries[end | 2] = next;
    entries[end | 3] = head;
    this.end = (end + 4) | 0;
    if (next !== 0) return;
    this.mark(run.index, line);
    this.mark(run.index + 1, (0 - line) | 0);
  }

  private mark(order: number, line: number): void {
    const byte = (line & LAST_LINE) >> 3;
    this.bits[order * BYTES + byte] |= 1 << (line & 7);
    if (byte < 4) this.bits[order * BYTES + byte + (LINES >> 3)] |= 1 << (line & 7);
  }
}

function headOf(line: number, { slot }: Direction): number {
  return HEADS + (((line & LAST_LINE) << 4) | (slot << 2));
}
