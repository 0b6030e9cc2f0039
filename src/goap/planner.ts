import { checkNoOptions, checkOptions, show, unexpected } from '../core/check.js';
import { FrontierPool, Search, SEARCH_OPTIONS } from '../core/search.js';
import { PlanEstimate } from './estimate.js';
import { afterChanges, allPass, checkFacts, FactKinds } from './facts.js';
import { PlanProblem, type PlanScratch } from './plan-problem.js';
import { costIn, parseAction, passesCheck, type ActionRule } from './rule.js';
import { ActionSwitches } from './switches.js';
import { keyOf, PlanningTask } from './task.js';
import type { Action, Conditions, Facts, PlanOptions, PlanResult, PlanStep } from './types.js';

const PLAN_OPTIONS = [...SEARCH_OPTIONS, 'without'];
const DEFAULT_BUDGET = 1_000_000;
/** How many goals are kept in compiled form. */
const MOST_GOALS = 64;

/**
 * Finds the cheapest sequence of actions that makes a goal hold. Any number of characters can share one.
 *
 * A state may be an instance of a class. Its getters are read once and count as facts. Its methods are not kept.
 *
 * The search is forward A*. The planner compiles each goal once, without the actions that cannot help, and keeps up
 * to 64 goals. A number that only rises, or only falls, is not followed past the last value that a condition names.
 * @typeParam State The facts and their types. Give it, and TypeScript checks every action, state and goal.
 * @typeParam Act The type of the actions, if they carry fields of the game's own. Plans and runners give it back.
 */
export class Planner<State extends object = Facts, Act extends Action<State> = Action<State>> {
  /** The actions, as given. They are read once: changing them afterwards has no defined effect. */
  readonly actions: readonly Act[];
  private readonly kinds = new FactKinds();
  private readonly rules = new Map<string, ActionRule>();
  private readonly switches: ActionSwitches;
  private readonly compiled = new Map<string, { task: PlanningTask; estimate: PlanEstimate }>();
  private readonly frontiers = new FrontierPool();
  private readonly idleScratch: PlanScratch[] = [];

  constructor(actions: readonly NoInfer<Act>[], ...extra: []) {
    checkNoOptions('Planner', extra, 'give them to plan()');
    if (!Array.isArray(actions)) throw unexpected('actions', actions, 'an array');
    this.actions = [...actions];
    for (const [index, action] of actions.entries()) {
      const rule = parseAction(action, index, this.kinds);
      if (this.rules.has(rule.name)) throw new TypeError(`Two actions are named ${show(rule.name)}`);
      this.rules.set(rule.name, rule);
    }
    this.switches = new ActionSwitches(new Set(this.rules.keys()));
  }

  /** Rises whenever an action is switched off or on. */
  get revision(): number {
    return this.switches.revision;
  }

  /** The cheapest plan from `state` to a state where `goal` holds, or why there is none. */
  plan(state: Readonly<State>, goal: Conditions<State>, options?: PlanOptions): PlanResult<State, Act> {
    return this.begin(state, goal, options).finish();
  }

  /** The same search, to be run in slices. It plans from the state as it is at this call. */
  begin(
    state: Readonly<State>,
    goal: Conditions<State>,
    options: PlanOptions = {},
  ): Search<State, PlanResult<State, Act>> {
    checkFacts('state', state);
    checkOptions('options', options, PLAN_OPTIONS);
    const { maxExpansions = DEFAULT_BUDGET, watch, without = [] } = options;
    if (!Array.isArray(without)) throw unexpected('without', without, 'an array of action names');
    const { task, estimate } = this.compile(goal);
    const problem = new PlanProblem({
      task,
      estimate,
      values: task.read(state),
      start: watch || task.rules.some((rule) => rule.isOpaque) ? this.kinds.complete(state) : undefined,
      without: without.map((name) => this.switches.checkName('A name in without', name)),
      switches: this.switches,
      idle: watch ? [] : this.idleScratch,
    });
    const search: Search<unknown, unknown> = new Search(problem, this.frontiers, { maxExpansions, watch });
    return search as Search<State, PlanResult<State, Act>>;
  }

  /**
   * Plays actions out, giving the cost of each and the state after it. It stops before the first that cannot be
   * taken, so fewer steps than actions mean that the plan does not work from this state.
   */
  simulate(state: Readonly<State>, actions: readonly Act[]): PlanStep<State, Act>[] {
    checkFacts('state', state);
    if (!Array.isArray(actions)) throw unexpected('actions', actions, 'an array');
    const steps: PlanStep<State, Act>[] = [];
    let facts = this.kinds.complete(state);
    for (const action of actions) {
      const rule = this.rules.get(this.switches.checkName("An action's name", action?.name)) as ActionRule;
      if (!this.switches.isOn(rule.name) || !allPass(rule.tests, facts) || !passesCheck(rule, facts)) break;
      const cost = costIn(rule, facts);
      if (cost === Infinity) break;
      facts = afterChanges(facts, rule.changes);
      steps.push({ action, cost, state: facts as State });
    }
    return steps;
  }

  /** Whether every one of the conditions holds in a state. */
  holds(state: Readonly<State>, conditions: Conditions<State>): boolean {
    checkFacts('state', state);
    return allPass(new FactKinds(this.kinds).tests('conditions', conditions), state);
  }

  /** Switches an action off or on for everyone who uses this planner. Searches under way start over. */
  setEnabled(name: string, isEnabled: boolean): void {
    this.switches.set(name, isEnabled);
  }

  /** Whether an action is switched on. */
  isEnabled(name: string): boolean {
    return this.switches.isOn(this.switches.checkName('name', name));
  }

  private compile(goal: Conditions<State>): { task: PlanningTask; estimate: PlanEstimate } {
    const tests = new FactKinds(this.kinds).tests('goal', goal);
    let key = '';
    for (const test of tests) key += `${keyOf(test)};`;
    let compiled = this.compiled.get(key);
    if (compiled === undefined) {
      const task = new PlanningTask([...this.rules.values()], tests);
      compiled = { task, estimate: new PlanEstimate(task) };
      if (this.compiled.size === MOST_GOALS) this.compiled.clear();
      this.compiled.set(key, compiled);
    }
    return compiled;
  }
}
