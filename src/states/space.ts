import type { Approach, Exhausted, Found, Unreachable } from '../core/result.js';
import type { SearchOptions } from '../core/search.js';

/** What tells states apart. Keys are compared as a `Map` compares them. */
export type StateKey = string | number | bigint | boolean | symbol;

/** One move out of a state. */
export interface Successor<State, Action> {
  /** Where the move leads. The search keeps it, so it must not be changed afterwards. */
  readonly state: State;
  /** 0 or more; 1 if left out. Infinity forbids the move. */
  readonly cost?: number;
  /** Anything that names the move. The result lists those that were taken. */
  readonly action?: Action;
}

/** How far a search of a state space may go, and what it gives if it finds no goal. */
export interface SolveOptions extends SearchOptions {
  /** Stop as `'exhausted'` after this many expansions. The default is 1,000,000. */
  readonly maxExpansions?: number;
  /**
   * Stop as `'exhausted'` rather than hold more states than this, which bounds memory where states have many
   * successors. It is at most 16,000,000. The default is 1,000,000, or twice a given `maxExpansions` if that is
   * more.
   *
   * The search keeps each state, its key and a record of how it was reached. A number is the smallest key.
   */
  readonly maxStates?: number;
  /** If no goal is found, give the way to the state with the least estimate: `'partial'`, or `'exhausted'` at a budget. */
  readonly closest?: boolean;
}

/** A problem whose states are made as the search needs them. It may carry its own options. */
export interface StateSpace<State, Action = undefined> extends SolveOptions {
  readonly start: State;
  /**
   * Gives the same key for states that are the same. Leave it out if states are strings or numbers.
   *
   * A key may also lump together states that are only alike, as by rounding a velocity. The answer may then miss a
   * cheaper way, but its actions always replay exactly to its states.
   */
  readonly key?: (state: State) => StateKey;
  readonly successors: (state: State) => Iterable<Successor<NoInfer<State>, Action>>;
  /**
   * Guesses the cost that is still to pay. The default is 0, and Infinity marks a dead end.
   *
   * The answer is the cheapest as long as this never guesses too high. It need not be consistent, because a state
   * that is later reached more cheaply is searched again. A watched search then lists that state again.
   */
  readonly estimate?: (state: State) => number;
  readonly isGoal: (state: State) => boolean;
}

/** The states from the start to the end, and the actions between: `actions[i]` leads to `path[i + 1]`. */
export type Solution<State, Action = undefined> = (
  Found<State> | Approach<State, 'no-route'> | Unreachable<State, 'no-route'> | Exhausted<State>
) & { readonly actions: Action[] };
