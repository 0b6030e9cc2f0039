import {
  checkBudget,
  checkFlag,
  checkFunction,
  checkInteger,
  checkOptions,
  unexpected,
} from '../core/check.js';
import { FrontierPool, Search, SEARCH_OPTIONS } from '../core/search.js';
import { StateProblem } from './problem.js';
import type { Solution, SolveOptions, StateSpace } from './space.js';

const OPTIONS = [...SEARCH_OPTIONS, 'maxStates', 'closest'];
const PARTS = ['start', 'key', 'successors', 'estimate', 'isGoal', ...OPTIONS];

/** In expansions and in states. It is just below 2^20, at which every table would double. */
const DEFAULT_BUDGET = 1_000_000;
/** A `Map` holds 2^24 entries at most. */
const MOST_STATES = 16_000_000;
/** The scratch memory of a search with more states than this is not kept for the next one. */
const MOST_STATES_POOLED = 65_536;

let pool: FrontierPool | undefined;

function dropLargePool(stateCount: number): void {
  if (stateCount > MOST_STATES_POOLED) pool = undefined;
}

/**
 * Finds the cheapest run of moves from `space.start` to a goal, by A*. A negative or NaN cost, a NaN estimate, a
 * key that is an object or an unknown option throws an error that names the value.
 * @param options These override the options in `space`.
 */
export function solve<State, Action = undefined>(
  space: StateSpace<State, Action>,
  options?: SolveOptions,
): Solution<State, Action> {
  return beginSolve(space, options).finish();
}

/** The same search as {@link solve}, to run in slices. */
export function beginSolve<State, Action = undefined>(
  space: StateSpace<State, Action>,
  options: SolveOptions = {},
): Search<State, Solution<State, Action>> {
  checkOptions('The state space', space, PARTS);
  checkOptions('options', options, OPTIONS);
  if (space.start === undefined) throw unexpected('start', space.start, 'a state');
  for (const name of ['successors', 'isGoal'] as const) {
    if (typeof space[name] !== 'function') throw unexpected(name, space[name], 'a function');
  }
  for (const name of ['key', 'estimate'] as const) checkFunction(name, space[name]);

  const asked = options.maxExpansions ?? space.maxExpansions;
  const maxExpansions = checkBudget('maxExpansions', asked ?? DEFAULT_BUDGET);
  const defaultStates = Math.min(MOST_STATES, Math.max(DEFAULT_BUDGET, 2 * (asked ?? 0)));
  const maxStates = options.maxStates ?? space.maxStates ?? defaultStates;
  const settings = {
    maxStates: checkInteger('maxStates', maxStates, 1, MOST_STATES),
    wantsClosest: checkFlag('closest', options.closest ?? space.closest),
    isWatched: checkFlag('watch', options.watch ?? space.watch),
  };
  const problem = new StateProblem(space, settings, dropLargePool);
  pool ??= new FrontierPool();
  return new Search(problem, pool, { maxExpansions, watch: settings.isWatched });
}
