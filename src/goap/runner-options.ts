import { checkBudget, checkFunction, checkNumber, checkOptions } from '../core/check.js';
import type { Goal } from './agenda.js';
import type { Action, Facts } from './types.js';

/** How an action is getting on. */
export type ActionStatus = 'running' | 'done' | 'failed';

/** The timing of one call of `perform`, in the unit of `dt`. */
export interface ActionTick {
  /** The length of this frame. */
  readonly dt: number;
  /** The time spent on the action, this frame included. */
  readonly elapsed: number;
  /** True on the action's first frame. */
  readonly isFirst: boolean;
}

/** What a {@link Runner} needs from the game. Times are in the unit of `dt`; the defaults suit seconds. */
export interface RunnerOptions<State = Facts, Act = Action<State>> {
  readonly goals: readonly Goal<State>[];
  /**
   * Gives the facts as the character knows them. It is called once a frame, and may give the same object each time.
   * Facts are compared with `===` from frame to frame.
   */
  readonly sense: () => Readonly<State>;
  /** Carries out one frame of an action. It is the game that changes the world, and not the runner. */
  readonly perform: (action: Act, tick: ActionTick) => ActionStatus;
  /** Called when an action that has begun is given up before it is done or has failed. */
  readonly onInterrupt?: (action: Act) => void;
  /**
   * Where priorities are functions, a rival must beat the current goal by this share of its priority. The default
   * is 0.2. The goal that it displaces cannot take over again for `retryAfter`.
   */
  readonly stickiness?: number;
  /**
   * How long to wait before trying again what did not work. The default is 1. The runner also checks its plan and
   * looks for a better one this often.
   *
   * A failed action is left out for this long. The wait doubles at each failure in a row, up to 32 times this.
   * Meanwhile the action shows in `setbacks` as switched off. A plan that works is not given up for a cheaper one
   * that uses the failed action. The wait ends early on `replan()`, or when any action is switched.
   */
  readonly retryAfter?: number;
  /**
   * The most expansions spent on one goal. The default is 10,000. A goal that needs more is passed over for
   * `retryAfter`, or until `replan()` is called or any action is switched.
   */
  readonly maxExpansions?: number;
}

const KNOWN = ['goals', 'sense', 'perform', 'onInterrupt', 'stickiness', 'retryAfter', 'maxExpansions'];

export function checkRunnerOptions<State, Act>(
  options: RunnerOptions<State, Act>,
): Required<RunnerOptions<State, Act>> {
  checkOptions('options', options, KNOWN);
  const { goals, stickiness = 0.2, retryAfter = 1, maxExpansions = 10_000 } = options;
  return {
    goals,
    sense: checkFunction('sense', options.sense ?? null),
    perform: checkFunction('perform', options.perform ?? null),
    onInterrupt: checkFunction('onInterrupt', options.onInterrupt) ?? (() => undefined),
    stickiness: checkNumber('stickiness', stickiness, 0),
    retryAfter: checkNumber('retryAfter', retryAfter, 0),
    maxExpansions: checkBudget('maxExpansions', maxExpansions),
  };
}
