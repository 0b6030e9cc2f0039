import { checkBudget, checkFlag, checkSlice } from './check.js';
import { Frontier, NONE } from './frontier.js';
import type { Interruption } from './result.js';
import { Trace, type WatchedNode } from './trace.js';

/** A kind of map's own neighbour loop. */
export interface Expander {
  /** Returns true if `node` is a goal. Otherwise pushes the successors that it improves. */
  expand(node: number, frontier: Frontier): boolean;
}

/** Takes the place of an expander where there is more to do than expand. It calls `advance` itself. */
export interface Runner {
  /** False once the search can be concluded. */
  readonly isBusy: boolean;
  /**
   * Does this many expansions' worth of work, or all that is left, and gives how much it did.
   * @param mayStopShort It is to stop sooner once it has done a slice's share of loading, which it does not count.
   */
  advance(frontier: Frontier, limit: number, mayStopShort: boolean): number;
}

/** One query, as the search loop sees it. Its arguments are checked before it gets here. */
export interface Problem<Place, Result> {
  /**
   * Resets the frontier, pushes the start and says how to expand. Gives undefined if the answer is plain
   * without a search. Called again whenever the search starts over.
   */
  open(frontier: Frontier): Expander | Runner | undefined;
  /** The result, once nothing can beat `frontier.goal`; or undefined to start over. */
  conclude(frontier: Frontier, expanded: number): Result | undefined;
  /** The result of a search that is stopped early. There is no frontier if it had not begun. */
  interrupt(reason: Interruption, expanded: number, frontier: Frontier | undefined): Result;
  /** What a watcher sees for a node. Must still work after the search has ended. */
  placeOf(node: number): Place;
  /** Called as each slice begins, with its size. False starts the search over. */
  resume?(expansions: number): boolean;
  /** See `Search.pin`. */
  pin?(): void;
  /** Called before each `open`. False puts that off until the next slice. */
  isReady?(): boolean;
  /** Hands back scratch memory once the search has ended, however it did. A driver also calls it after each attempt. */
  release?(): void;
}

/** Options that every search takes. */
export interface SearchOptions {
  /** Stop as `'exhausted'` after this many expansions. */
  readonly maxExpansions?: number;
  /**
   * Keeps a record for {@link Search.nodes}. It only has an effect in `begin`.
   *
   * A watched search works as in a textbook: it takes nodes in strict order of f, and opens every neighbour. So it
   * is slower, and may pick another path of the same cost. On a grid with the algorithm `'auto'`, its nodes may be
   * jump points.
   */
  readonly watch?: boolean;
}

export const SEARCH_OPTIONS = ['maxExpansions', 'watch'] as const;

/** The best-first loop. Expands at most `limit` nodes, and returns how many it did. */
export function advance(expander: Expander, frontier: Frontier, limit: number): number {
  // With many kinds of map loaded, looking the method up costs as much as calling it.
  const { expand } = expander;
  let expanded = 0;
  for (; expanded < limit; expanded++) {
    const node = frontier.peek();
    if (node < 0) break;
    frontier.close(node);
    if (expand.call(expander, node, frontier)) frontier.accept(node);
  }
  return expanded;
}

/** Lends out frontiers, so that searches under way never share one and finished ones leave no garbage. */
export class FrontierPool {
  private readonly idle: Frontier[] = [];

  take(): Frontier {
    return this.idle.pop() ?? new Frontier();
  }

  /** A burst of sliced searches should not hold its memory for good, so only a few are kept. */
  give(frontier: Frontier): void {
    frontier.trace = undefined;
    if (this.idle.length < 4) this.idle.push(frontier);
  }
}

/** A search that runs in slices. It takes no scratch memory until its first step. */
export class Search<Place, Result> {
  /** Expansions so far. */
  expanded = 0;
  /** The result, once the search has ended. */
  result: Result | undefined = undefined;
  private frontier: Frontier | undefined = undefined;
  private expander: Expander | Runner | undefined = undefined;
  private isOpen = false;
  private isPinned = false;
  private readonly maxExpansions: number;
  private readonly trace: Trace | undefined;

  constructor(
    private readonly problem: Problem<Place, Result>,
    private readonly pool: FrontierPool,
    options: SearchOptions,
  ) {
    this.maxExpansions = checkBudget('maxExpansions', options.maxExpansions);
    this.trace = checkFlag('watch', options.watch) ? new Trace() : undefined;
  }

  /**
   * Makes at most this many expansions, and does about as much work (2,048 expansions' worth at least) to catch up
   * with edits or load a world's chunks. Gives the result once the search has ended, else undefined.
   */
  step(expansions: number): Result | undefined {
    checkSlice(expansions);
    if (this.result !== undefined) return this.result;
    try {
      this.result = this.run(expansions);
    } catch (error) {
      // A function of the caller's threw in mid-expansion, so another step must start afresh.
      this.release();
      throw error;
    }
    if (this.result !== undefined) this.release();
    return this.result;
  }

  /**
   * Has it answer for the map as it is when it opens, whatever is edited between slices, and in as many expansions
   * whatever the finder has done before.
   * @internal
   */
  pin(): this {
    this.isPinned = true;
    this.problem.pin?.();
    return this;
  }

  /** Runs to the end. */
  finish(): Result {
    return this.step(Infinity) as Result;
  }

  /** Ends the search as `'exhausted'`, with the reason `'cancelled'`, unless it has ended already. */
  cancel(): void {
    if (this.result !== undefined) return;
    this.result = this.problem.interrupt('cancelled', this.expanded, undefined);
    this.release();
  }

  /**
   * The open and closed nodes of a search begun with `watch: true`, also after it has ended.
   * @param until Show the search as it was after this many expansions.
   * @param since Leave out nodes that have not changed since this many expansions.
   */
  nodes(until = Infinity, since = 0): WatchedNode<Place>[] {
    const { trace, problem } = this;
    if (!trace) throw new TypeError('This search is not watched: pass { watch: true } to begin()');
    // After starting over, the trace holds only the latest attempt.
    const lost = this.expanded - trace.expanded;
    return trace.read(
      (node) => problem.placeOf(node),
      checkBudget('since', since) - lost,
      Math.max(0, checkBudget('until', until) - lost),
    );
  }

  private run(expansions: number): Result | undefined {
    const { problem } = this;
    const limit = Math.min(this.maxExpansions, this.expanded + expansions);
    const frontier = (this.frontier ??= this.pool.take());
    if (problem.resume?.(expansions) === false) this.isOpen = false;
    for (; ; this.isOpen = false) {
      if (!this.isOpen) {
        if (problem.isReady?.() === false) return undefined;
        frontier.trace = this.trace;
        this.expander = problem.open(frontier);
        this.isOpen = true;
      }
      const { expander } = this;
      if (expander !== undefined) {
        // A small integer keeps the loop's counter out of floating point.
        const room = Math.min(limit - this.expanded, 2 ** 30 - 1) | 0;
        const isPlain = 'expand' in expander;
        // A crowd pins its searches, and needs each slice to do the same whatever was loaded before.
        this.expanded += isPlain
          ? advance(expander, frontier, room)
          : expander.advance(frontier, room, expansions < Infinity && !this.isPinned);
        if (this.result !== undefined) return this.result;
        if (isPlain ? frontier.peek() !== NONE : expander.isBusy) {
          if (this.expanded < this.maxExpansions) return undefined;
          return problem.interrupt('budget', this.expanded, frontier);
        }
      }
      const result = problem.conclude(frontier, this.expanded);
      if (result !== undefined) return result;
    }
  }

  private release(): void {
    if (this.frontier === undefined) return;
    this.pool.give(this.frontier);
    this.frontier = this.expander = undefined;
    this.isOpen = false;
    this.problem.release?.();
  }
}
