import type { Walker } from './lines.js';

/** Steps in one direction, in a list. */
export interface Run {
  direction: number;
  count: number;
  /** The cell that it leads to. */
  end: number;
  cost: number;
  next: Run | undefined;
}

/** The most turns that are put off at once. It bounds the recursion, and the work that may be in vain. */
const DEEPEST = 32;

/**
 * A part of a path with no links, whose steps are reordered to turn less at the same cost. Steps lead to the same
 * cell in any order, so where runs alternate between two directions, the first takes over the steps of later ones
 * for as far as that is legal and as cheap. To be sure of the very fewest turns would take a search of its own.
 */
export class FewTurns {
  /** A run of no steps that leads to the start. */
  private readonly head: Run;
  private last: Run;

  constructor(
    private readonly walker: Walker,
    start: number,
  ) {
    this.head = this.last = { direction: -1, count: 0, end: start, cost: 0, next: undefined };
  }

  /** Adds steps that are known to be legal, and to lead to `end`. */
  add(direction: number, count: number, end: number, cost: number): void {
    this.last = this.last.next = { direction, count, end, cost, next: undefined };
  }

  /** Gives the first run of the new order. */
  reorder(): Run | undefined {
    for (let before = this.head, run = before.next; run; before = run, run = run.next) {
      this.lengthen(run);
      const side = run.next;
      if (!side || side.direction === before.direction || side.next?.direction !== run.direction) continue;
      // Runs begin to alternate here, and the way that sets out in the other direction may be clearer.
      const other = { direction: side.direction, count: 0, end: before.end, cost: 0, next: run };
      this.lengthen(other);
      if (other.count > 0) run = before.next = other;
    }
    return this.head.next;
  }

  private lengthen(run: Run): void {
    while (run.next && this.putOff(run, run.next, run.end, 0, 0, DEEPEST));
  }

  /**
   * Has `run` go on from `corner` with the steps that follow `side`, and only then take those of `side`. It tries
   * the farthest turn first, as a way round the far side of an obstacle cannot be reached a turn at a time.
   * @param count The steps to that side which have been put off already, and `cost` what they cost.
   */
  private putOff(run: Run, side: Run, corner: number, count: number, cost: number, depth: number): boolean {
    const later = side.next;
    if (
      later?.direction !== run.direction ||
      !this.walker.fits(later.cost, corner, run.direction, later.count)
    )
      return false;
    const { end } = this.walker;
    count += side.count;
    cost += side.cost;
    const after = later.next?.direction === side.direction ? later.next : undefined;
    if (!after || depth === 1 || !this.putOff(run, after, end, count, cost, depth - 1)) {
      if (!this.walker.fits(cost, end, side.direction, count)) return false;
      side.count = count + (after?.count ?? 0);
      side.cost = cost + (after?.cost ?? 0);
      ({ end: side.end, next: side.next } = after ?? later);
      run.end = end;
      run.next = side;
    }
    run.count += later.count;
    run.cost += later.cost;
    return true;
  }
}
