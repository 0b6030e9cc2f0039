import type { Interruption } from '../core/result.js';
import type { SearchOptions } from '../core/search.js';

/** What one fact holds. Each fact keeps to one kind. A fact that a state leaves out is `false`, `0` or `''`. */
export type FactValue = boolean | number | string;

/** A state with any facts. Use a type of your own in its place, and TypeScript catches misspelt ones. */
export type Facts = Record<string, FactValue>;

/** Comparisons that suit a fact of any kind. */
export interface Choice<Value> {
  readonly not?: Value;
  readonly oneOf?: readonly Value[];
}

/** Comparisons for a number. All that are given must hold. */
export interface Bounds {
  readonly atLeast?: number;
  readonly atMost?: number;
  readonly above?: number;
  readonly below?: number;
}

/** The value that a fact must have, or comparisons that it must pass. */
export type Condition<Value = FactValue> =
  Value | (number extends Value ? Choice<Value> & Bounds : Choice<Value>);

/**
 * A fact's new value, or a change to a number. Sums are freed of binary rounding noise, so ten times 0.1 is exactly
 * 1.
 */
export type Effect<Value = FactValue> =
  Value | (Value extends number ? { readonly add: number } | { readonly subtract: number } : never);

/** Conditions that must all hold: a goal, or what an action requires. */
export type Conditions<State = Facts> = {
  readonly [Fact in keyof State]?: Condition<Extract<State[Fact], FactValue>>;
};

/** The changes that an action makes. */
export type Effects<State = Facts> = {
  readonly [Fact in keyof State]?: Effect<Extract<State[Fact], FactValue>>;
};

/**
 * Something that a character can do, any number of times. It may carry fields of the game's own. A field that looks
 * like a typing mistake, such as `cots` or `preconditions`, throws.
 *
 * A `cost` or `check` function may read any fact. So once an action with one bears on a goal, the planner cannot
 * leave out any action as useless for that goal.
 */
export interface Action<State = Facts> {
  /** Unique within a planner. */
  readonly name: string;
  /**
   * 0 or more; 1 by default. A function is given the state before the action, and must not change it. Infinity
   * rules the action out.
   */
  readonly cost?: number | ((state: Readonly<State>) => number);
  /**
   * The least that a cost function ever gives; 0 by default. A closer bound makes planning faster. If the function
   * gives less, the search throws.
   */
  readonly leastCost?: number;
  readonly requires?: Conditions<State>;
  /** A further requirement. It is asked only about states in which `requires` holds. */
  readonly check?: (state: Readonly<State>) => boolean;
  readonly effects: Effects<State>;
}

/** Options for one plan. `maxExpansions` is 1,000,000 by default, since numbers can make states endless. */
export interface PlanOptions extends SearchOptions {
  /** The names of actions to leave out. */
  readonly without?: readonly string[];
}

/** Why one action does not bring a condition about. */
export interface BlockedAction {
  readonly name: string;
  /**
   * Why the action does not help.
   * - `'missing'`: it requires `conditions` that never hold.
   * - `'conflict'`: it requires `conditions` that never hold together.
   * - `'too-late'`: it is ready only after a step that loses another part of the goal for good.
   * - `'switched-off'`, `'check'`, `'infinite-cost'`: it is ruled out in that way.
   * - `'falls-short'`: it can be taken, but the number never gets to where it must.
   */
  readonly cause:
    'switched-off' | 'missing' | 'conflict' | 'too-late' | 'check' | 'infinite-cost' | 'falls-short';
  /** The requirements that never hold (`'missing'`) or never hold together (`'conflict'`), in words. */
  readonly conditions: string[];
}

/** A condition that cannot be brought about. */
export interface Obstacle {
  readonly fact: string;
  /** In words, such as "ammo >= 1". */
  readonly condition: string;
  /** The actions with a suitable effect; empty if there is none. */
  readonly actions: BlockedAction[];
}

/** What every outcome of planning has. */
export interface PlanOutcome<State, Act = Action<State>> {
  /** The planner's own action objects, in order; empty when there is no plan. */
  readonly actions: Act[];
  /** Infinity when there is no plan. */
  readonly cost: number;
  /** How many states the search took from its frontier. */
  readonly expanded: number;
}

/** The cheapest plan. It has no actions if the goal holds already. */
export interface FoundPlan<State = Facts, Act = Action<State>> extends PlanOutcome<State, Act> {
  readonly status: 'found';
}

/** Why there is no plan. */
export interface Explanation {
  /**
   * `'no-action'`: no action has an effect that a part of the goal needs. `'blocked'`: some have, but none
   * gets there. `'conflict'`: each part of the goal can hold, but not all at once.
   */
  readonly reason: 'no-action' | 'blocked' | 'conflict';
  /** For people to read: a sentence a line. */
  readonly message: string;
  /** The parts of the goal that cannot be had, then the conditions that they wait on. */
  readonly obstacles: Obstacle[];
}

/** It is certain that no plan exists. */
export interface NoPlan<State = Facts, Act = Action<State>> extends PlanOutcome<State, Act>, Explanation {
  readonly status: 'unreachable';
}

/** The search stopped early, so a plan may still exist. */
export interface UnfinishedPlan<State = Facts, Act = Action<State>> extends PlanOutcome<State, Act> {
  readonly status: 'exhausted';
  readonly reason: Interruption;
  /** For people to read. */
  readonly message: string;
}

/** What planning gives: a union on `status`. */
export type PlanResult<State = Facts, Act = Action<State>> =
  FoundPlan<State, Act> | NoPlan<State, Act> | UnfinishedPlan<State, Act>;

/** One action of a plan, played out. */
export interface PlanStep<State = Facts, Act = Action<State>> {
  readonly action: Act;
  /** What this action costs here. */
  readonly cost: number;
  /** The state after it. */
  readonly state: State;
}
