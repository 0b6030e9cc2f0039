import { grown } from '../../core/grow.js';
import type { CellNetwork } from '../tables/cell-network.js';
import type { Link } from '../map/passages.js';
import { FewTurns } from './few-turns.js';
import { LINE as LINE_SIZE, type Lines, type Walker } from './lines.js';
import { withoutZigzags } from './zigzags.js';

/** Which of equally cheap paths to give: one that keeps to the straight line, or one with long runs and few turns. */
export type Ties = 'straight' | 'few-turns';

/** A link on a path: it leads from `path[index]` to `path[index + 1]`. */
export interface LinkTaken<Kind extends Link = Link> {
  readonly index: number;
  readonly link: Kind;
}

/** The step that takes a link, among the directions. */
const LINK = 16;

/** V8 folds a module's own constants into code, but loads imported ones each time. */
const LINE = LINE_SIZE;

/** What building a path needs of the cells under it, be they a grid's or a world's. */
export interface PathGround {
  readonly headings: readonly string[];
  /** See `CellView`. */
  readonly sidesNeeded: number;
  readonly hasCheapDiagonals: boolean;
  /** The links that can be taken from one cell to another. */
  linksBetween(from: number, to: number): Link[];
}

/**
 * A path while it is being built.
 */
export class PathBuilder<Ground extends PathGround = CellNetwork> implements Lines {
  length = 0;
  links: LinkTaken[] = [];
  /** The cell that the path has got to. */
  last = 0;
  lines = new Int32Array(16 * LINE);
  /** What each line costs, where the line begins in `lines`. */
  private costs = new Float64Array(16 * LINE);
  end = 0;
  start = 0;

  constructor(
    readonly walkerOn: (network: Ground) => Walker,
    public ties: Ties,
  ) {}

  reset(start: number): void {
    this.start = this.last = start;
    this.length = this.end = 0;
    this.links = [];
  }

  /** Adds steps that lead to the cell `to`, and cost this much in all. */
  add(direction: number, count: number, to: number, cost: number): void {
    this.length += count;
    this.last = to;
    if (this.end > 0 && this.lines[this.end - LINE] === direction && direction !== LINK) {
      this.end -= LINE;
      count += this.lines[this.end + 1];
      cost += this.costs[this.end];
    } else if (this.end === this.lines.length) {
      this.lines = grown(this.lines);
      this.costs = grown(this.costs);
    }
    this.setLine(this.end, direction, count, direction, 0, to);
    this.costs[this.end] = cost;
    this.end += LINE;
  }

  /** Adds the cheapest link between two cells, and gives its cost. */
  addLink(network: Ground, from: number, to: number): number {
    const link = network
      .linksBetween(from, to)
      .reduce((best, other) => (other.cost < best.cost ? other : best));
    this.links.push({ index: this.length, link });
    this.add(LINK, 1, to, link.cost);
    return link.cost;
  }

  /**
   * Settles ties between equally cheap paths. By default it prefers the one that looks straight. Steps in two
   * neighbouring directions lead to the same cell in any order, so each such stretch becomes one line wherever
   * that is legal and as cheap.
   */
  straighten(network: Ground): void {
    const walker = this.walkerOn(network);
    if (network.hasCheapDiagonals) this.cutZigzags(walker);
    const { lines, end } = this;
    const turn = network.sidesNeeded > 2 ? 2 : 1;
    if (this.ties === 'few-turns') return this.cutTurns(walker);
    for (let from = 0, to = 0, cell = this.start; from < end; from = to) {
      const angle = Math.abs(lines[from] - lines[(to += LINE) < end ? to : from]);
      if (angle === turn || angle === network.headings.length - turn) {
        do to += LINE;
        while (to < end && lines[to] === lines[to - 2 * LINE]);
      }
      this.merge(walker, cell, from, to);
      cell = lines[to - 1];
    }
  }

  private setLine(
    line: number,
    first: number,
    count: number,
    second: number,
    seconds: number,
    to: number,
  ): void {
    const { lines } = this;
    lines[line] = first;
    lines[line + 1] = count;
    lines[line + 2] = second;
    lines[line + 3] = seconds;
    lines[line + 4] = to;
  }

  private cutZigzags(walker: Walker): void {
    const { lines, costs } = this;
    const runs = [];
    for (let line = 0; line < this.end; line += LINE) {
      runs.push({ direction: lines[line], count: lines[line + 1], end: lines[line + 4], cost: costs[line] });
    }
    this.length = this.end = 0;
    for (const run of withoutZigzags(runs, this.start, walker))
      this.add(run.direction, run.count, run.end, run.cost);
  }

  /** Reorders the steps between each link and the next. Lines that it saves are left with no steps. */
  private cutTurns(walker: Walker): void {
    const { lines, costs, end } = this;
    for (let from = 0, to = 0; from < end; from = to += LINE) {
      const part = new FewTurns(walker, from === 0 ? this.start : lines[from - 1]);
      for (; to < end && lines[to] !== LINK; to += LINE) {
        part.add(lines[to], lines[to + 1], lines[to + 4], costs[to]);
        lines[to + 1] = 0;
      }
      for (let run = part.reorder(); run; run = run.next, from += LINE) {
        this.setLine(from, run.direction, run.count, run.direction, 0, run.end);
      }
    }
  }

  /** Makes one line of runs that alternate between two directions, or else of each half. */
  private merge(walker: Walker, start: number, from: number, to: number): void {
    const { lines, costs } = this;
    if (to - from === LINE) return;
    let count = 0;
    let seconds = 0;
    let cost = 0;
    for (let line = from; line < to; line += LINE) {
      count += lines[line + 1];
      cost += costs[line];
      if (lines[line] !== lines[from]) seconds += lines[line + 1];
    }
    if (walker.fits(cost, start, lines[from], count, lines[from + LINE], seconds)) {
      this.setLine(from, lines[from], count, lines[from + LINE], seconds, lines[to - 1]);
      for (let line = from + LINE; line < to; line += LINE) lines[line + 1] = 0;
    } else if (to - from > 2 * LINE) {
      // Each half keeps whole pairs of runs.
      const middle = from + 2 * LINE * Math.ceil((to - from) / (4 * LINE));
      this.merge(walker, start, from, middle);
      this.merge(walker, lines[middle - 1], middle, to);
    }
  }
}
