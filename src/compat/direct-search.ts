import { BUCKETS_PER_STEP } from '../cells/search/accelerator.js';
import { LINE } from '../cells/search/lines.js';
import { PathBuilder } from '../cells/search/path-builder.js';
import { unexpected } from '../core/check.js';
import { Frontier, NONE } from '../core/frontier.js';
import { advance, type Expander } from '../core/search.js';
import { directionOf } from '../grid/directions.js';
import { DX, DY } from './directions.js';
import type { HeuristicFunction } from './heuristic.js';
import { diagonalLengthOf, followsHeuristic, type Query } from './query.js';
import { WallView } from './wall-view.js';

/** In PathFinding.js a heuristic may give Infinity, to have a cell tried last. An estimate must be finite. */
const HIGHEST_GUESS = 1e100;

/** Among so few, a heap is quicker than looking through a ring of buckets. */
const FEW_CELLS = 36;

/** A* cell by cell, straight from a grid's bits. It has nothing to build or mend first, and one serves every grid. */
class DirectSearch implements Expander {
  private readonly frontier = new Frontier();
  private readonly view = new WallView();
  private readonly builder = new PathBuilder<WallView>((view) => view, 'straight');
  private readonly beeline = { start: 0, lines: new Int32Array(2 * LINE), end: 0, length: 0 };
  /** A path's steps, from its end back. The frontier holds each cell's in place of its parent. */
  private readonly directions: number[] = [];
  private end = 0;
  private endX = 0;
  private endY = 0;
  /** The caller's, if it steers the search. */
  private heuristic: HeuristicFunction | undefined = undefined;
  private weight = 1;
  /** What a straight step adds to g, and what a diagonal one adds beyond that. Greed counts neither. */
  private straight = 1;
  private extra = Math.SQRT2 - 1;

  run(query: Query, limit: number): number[][] | undefined {
    const { frontier, view } = this;
    const { grid, start, end, strategy } = query;
    const isSteered = followsHeuristic(query);
    view.turnTo(grid, query.asksGrid, query.sidesNeeded);
    this.end = end;
    this.endY = (end / grid.width) | 0;
    this.endX = end - this.endY * grid.width;
    if (start !== end && !view.isOpen(this.endX, this.endY)) return [];
    const unhindered = isSteered ? undefined : this.unhinderedPath(query);
    if (unhindered !== undefined || limit === 0) return unhindered;

    view.diagonalLength = diagonalLengthOf(query);
    this.heuristic = isSteered ? query.heuristic : undefined;
    this.weight = query.weight;
    this.straight = strategy === 'greedy' ? 0 : 1;
    this.extra = view.sidesNeeded > 2 ? 1 : this.straight * (view.diagonalLength - 1);

    const cells = grid.width * grid.height;
    // A weighted search promises no shortest path, and reopening could make it very slow.
    frontier.reset(
      cells,
      isSteered || cells <= FEW_CELLS ? 0 : 1 / BUCKETS_PER_STEP,
      !isSteered || query.weight <= 1,
    );
    frontier.g = 0;
    frontier.record(start, NONE);
    if (this.expand(start, frontier)) return this.pathOf(query);
    if (advance(this, frontier, limit) === limit) return undefined;
    return frontier.goal === NONE ? [] : this.pathOf(query);
  }

  expand(cell: number, frontier: Frontier): boolean {
    if (cell === this.end) return true;
    const { view, extra, heuristic } = this;
    const { width } = view;
    const y = (cell / width) | 0;
    const x = (cell - Math.imul(y, width)) | 0;
    const g = frontier.costOf(cell) + this.straight;
    for (let moves = view.movesAt(x, y); moves !== 0; moves &= moves - 1) {
      const direction = 31 - Math.clz32(moves & -moves);
      const next = (cell + DX[direction] + Math.imul(DY[direction], width)) | 0;
      frontier.g = g + (direction & 1) * extra;
      if (!frontier.isImproved(next)) continue;
      const dx = Math.abs(x + DX[direction] - this.endX);
      const dy = Math.abs(y + DY[direction] - this.endY);
      if (heuristic === undefined) frontier.h = Math.max(dx, dy) + extra * Math.min(dx, dy);
      else {
        const guess = this.weight * heuristic(dx, dy);
        if (Number.isNaN(guess)) throw unexpected(`weight * heuristic(${dx}, ${dy})`, guess, 'a number');
        frontier.h = Math.min(Math.max(0, guess), HIGHEST_GUESS);
      }
      frontier.open(next, cell, direction);
    }
    return false;
  }

  /** The path that open ground would give, if no wall is in its way. Nothing can be shorter. */
  private unhinderedPath({ start, ties }: Query): number[][] | undefined {
    const { view, beeline } = this;
    const y = (start / view.width) | 0;
    const dx = this.endX - (start - y * view.width);
    const dy = this.endY - y;
    const long = Math.max(Math.abs(dx), Math.abs(dy));
    const short = Math.min(Math.abs(dx), Math.abs(dy));
    const isWide = Math.abs(dx) === long;
    const main = isWide ? directionOf(dx, 0) : directionOf(0, dy);
    const isFourWay = view.sidesNeeded > 2;
    const side = isFourWay ? directionOf(isWide ? 0 : dx, isWide ? dy : 0) : directionOf(dx, dy);
    const steps = isFourWay ? long + short : long;
    beeline.start = view.end = start;
    beeline.length = steps;
    beeline.end = 0;
    const isClear =
      ties === 'straight'
        ? this.extend(main, steps, side, short)
        : this.extend(side, short, side, 0) && this.extend(main, steps - short, main, 0);
    return isClear ? view.pointsAlong(beeline) : undefined;
  }

  /** Adds a line to the beeline, and says whether it is legal. */
  private extend(first: number, count: number, second: number, seconds: number): boolean {
    const { view, beeline } = this;
    const { lines, end } = beeline;
    lines[end] = first;
    lines[end + 1] = count;
    lines[end + 2] = second;
    lines[end + 3] = seconds;
    beeline.end += LINE;
    return view.fits(0, view.end, first, count, second, seconds);
  }

  private pathOf({ start, end, ties }: Query): number[][] {
    const { builder, view, frontier, directions } = this;
    const { width } = view;
    let count = 0;
    for (let cell = end; cell !== start; count++) {
      const direction = (directions[count] = frontier.parentOf(cell));
      cell -= DX[direction] + DY[direction] * width;
    }
    builder.ties = ties;
    builder.reset(start);
    while (count > 0) {
      const direction = directions[--count];
      // The view needs no costs to settle ties.
      builder.add(direction, 1, builder.last + DX[direction] + DY[direction] * width, 0);
    }
    builder.straighten(view);
    return view.pointsAlong(builder);
  }
}

/** Taken while it is in use, as a program's own functions may search too. */
let idle: DirectSearch | undefined;

/** Gives undefined if it would take `limit` expansions or more. A path that no wall hinders takes none. */
export function searchDirectly(query: Query, limit = 2 ** 30 - 1): number[][] | undefined {
  const search = idle ?? new DirectSearch();
  idle = undefined;
  const path = search.run(query, limit);
  idle = search;
  return path;
}
