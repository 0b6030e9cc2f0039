import { checkBudget, checkChoice, checkNumber, unexpected } from '../core/check.js';
import type { Search } from '../core/search.js';
import { Agenda, type Goal } from './agenda.js';
import { checkFacts, copyFacts } from './facts.js';
import { Planner } from './planner.js';
import { checkRunnerOptions, type RunnerOptions } from './runner-options.js';
import { ActionSwitches } from './switches.js';
import type { Action, Facts, NoPlan, PlanResult, UnfinishedPlan } from './types.js';

const STATUSES = ['running', 'done', 'failed'] as const;
/** The wait after an action fails doubles each time in a row, up to this many times `retryAfter`. */
const LONGEST_WAIT = 32;
/** A plan replaces one that still works only if it is cheaper by more than rounding. */
const CHEAPER = 1 - 1e-9;

/** Why a goal is not being pursued. */
export interface Setback<State = Facts> {
  readonly result: NoPlan<State> | UnfinishedPlan<State>;
  /** The runner's clock, the sum of every `dt`, when it was tried. */
  readonly time: number;
}

/** One character's mind: it picks the most important goal that can be reached, and carries out a plan for it. */
export class Runner<State extends object = Facts, Act extends Action<State> = Action<State>> {
  private readonly options: Required<RunnerOptions<State, Act>>;
  private readonly agenda: Agenda<State>;
  private readonly switches: ActionSwitches;
  private revision = 0;
  private time = 0;
  private state = {} as State;

  private current: Goal<State> | undefined = undefined;
  private remaining: readonly Act[] = [];
  /** The action under way: the state in which it began, and the time spent on it. */
  private running: { readonly from: State; elapsed: number } | undefined = undefined;
  /** Whether the plan has to be checked before any more of it is carried out. */
  private isUnchecked = false;

  /**
   * The searches of one pass down the goals. A pass is not restarted when the world changes, or a world that
   * changes every frame would starve it. Its plan is checked against the latest state instead.
   */
  private pass: Map<Goal<State>, Search<State, PlanResult<State, Act>>> | undefined = undefined;
  private nextPass = 0;
  private ranking: Goal<State>[] = [];
  private readonly passedOver = new Map<string, Setback<State>>();
  /** Actions whose last attempt failed: when each may be tried again, and how many times `retryAfter` that is. */
  private readonly failures = new Map<string, { readonly until: number; readonly wait: number }>();

  constructor(
    readonly planner: Planner<State, Act>,
    options: RunnerOptions<NoInfer<State>, NoInfer<Act>>,
  ) {
    if (!(planner instanceof Planner)) throw unexpected('planner', planner, 'a Planner');
    this.options = checkRunnerOptions(options);
    this.agenda = new Agenda(options.goals, this.options.stickiness);
    this.switches = new ActionSwitches(new Set(planner.actions.map(({ name }) => name)));
  }

  /** The goal being pursued. */
  get goal(): Goal<State> | undefined {
    return this.current;
  }

  /** What is left of the plan, the current action first. The array is replaced when it changes. */
  get plan(): readonly Act[] {
    return this.remaining;
  }

  /** The action that is under way, or about to begin. */
  get action(): Act | undefined {
    return this.remaining[0];
  }

  /** `'acting'` with a plan; without one, `'planning'` while a search is due or under way, else `'idle'`. */
  get status(): 'acting' | 'planning' | 'idle' {
    if (this.remaining.length > 0) return 'acting';
    return this.pass !== undefined || this.time >= this.nextPass ? 'planning' : 'idle';
  }

  /** By name, the goals that are wanted but had no plan when last tried. */
  get setbacks(): ReadonlyMap<string, Setback<State>> {
    return this.passedOver;
  }

  /** Switches an action off or on for this character alone. It counts from the very next frame. */
  setEnabled(name: string, isEnabled: boolean): void {
    this.switches.set(name, isEnabled);
  }

  /** Whether an action is switched on, both here and in the planner. */
  isEnabled(name: string): boolean {
    return this.planner.isEnabled(name) && this.switches.isOn(name);
  }

  /** Runs one frame: `think`, then `act`. Gives the expansions spent. A paused game can call `think` alone. */
  update(dt: number, expansions = Infinity): number {
    checkNumber('dt', dt, 0);
    const spent = this.think(expansions);
    this.act(dt);
    return spent;
  }

  /**
   * Senses, drops a plan that has stopped working (even with a budget of 0), and searches if there is cause.
   * Gives the expansions spent, counting at least one for each search.
   */
  think(expansions = Infinity): number {
    const budget = checkBudget('expansions', expansions);
    this.observe();
    const isDue = this.pass === undefined && this.time >= this.nextPass;
    if (isDue || this.isUnchecked) this.checkPlan();
    if (isDue) {
      this.pass = new Map();
      // Checks and costs may read more than the facts, so goals are looked at again even if no fact changes.
      this.nextPass = this.time + this.options.retryAfter;
    }
    return this.deliberate(budget);
  }

  /** Carries out one frame of the current action. Call `think` first. */
  act(dt: number): void {
    this.time += checkNumber('dt', dt, 0);
    const { action } = this;
    if (action === undefined || this.isUnchecked || !this.isEnabled(action.name)) return;
    const isFirst = this.running === undefined;
    const running = (this.running ??= { from: this.state, elapsed: 0 });
    running.elapsed += dt;
    const status = this.options.perform(action, { dt, elapsed: running.elapsed, isFirst });
    checkChoice(`What perform gave for ${action.name}`, status, STATUSES);
    // The game may have stopped the runner from within `perform`.
    if (status === 'running' || this.running !== running) return;
    this.running = undefined;
    if (status === 'failed') return this.fail(action);
    this.failures.delete(action.name);
    this.remaining = this.remaining.slice(1);
    this.isUnchecked = true;
    if (this.remaining.length === 0) this.dropPlan();
  }

  /** Plans afresh at the next frame. For changes that the facts do not show, such as a new wall on a route. */
  replan(): void {
    this.endPass();
    this.passedOver.clear();
    this.failures.clear();
    this.isUnchecked = true;
    this.nextPass = this.time;
  }

  /** Interrupts the current action and forgets the plan. Another frame starts the runner again. */
  stop(): void {
    this.replan();
    this.dropPlan();
  }

  private observe(): void {
    const sensed = this.options.sense();
    checkFacts('What sense gave', sensed);
    const state = snapshot(sensed, this.state);
    if (state !== this.state) {
      this.state = state;
      this.isUnchecked = true;
      this.nextPass = this.time;
    }
    const revision = this.planner.revision + this.switches.revision;
    if (revision !== this.revision) this.replan();
    this.revision = revision;

    const ranking = this.agenda.rank(state, this.current, this.time);
    if (ranking.some((goal, i) => goal !== this.ranking[i])) this.nextPass = this.time;
    this.ranking = ranking;
    for (const name of this.passedOver.keys()) {
      if (!ranking.some((goal) => goal.name === name)) this.passedOver.delete(name);
    }
    if (this.current !== undefined && !ranking.includes(this.current)) this.dropPlan();
  }

  private checkPlan(): void {
    if (this.current !== undefined && this.remainingCost(this.current) === Infinity) {
      this.dropPlan();
      this.pass ??= new Map();
    }
    this.isUnchecked = false;
  }

  /** An action under way may have half made its own effects, so those facts count as they were when it began. */
  private remainingCost(goal: Goal<State>): number {
    const state = { ...this.state };
    if (this.running !== undefined) {
      for (const fact of Object.keys(this.remaining[0].effects) as (keyof State)[]) {
        state[fact] = this.running.from[fact];
      }
    }
    return this.costOf(this.remaining, state, goal);
  }

  /** Infinity unless the actions can be taken and reach the goal. */
  private costOf(actions: readonly Act[], state: State, goal: Goal<State>): number {
    if (!actions.every(({ name }) => this.switches.isOn(name))) return Infinity;
    const steps = this.planner.simulate(state, actions);
    const works = steps.length === actions.length && this.agenda.isMet(goal, steps.at(-1)?.state ?? state);
    return works ? steps.reduce((total, step) => total + step.cost, 0) : Infinity;
  }

  private deliberate(budget: number): number {
    const { pass } = this;
    if (pass === undefined) return 0;
    let spent = 0;
    for (const goal of this.ranking) {
      let search = pass.get(goal);
      if (search?.result !== undefined || (search === undefined && this.isResting(goal))) {
        if (goal === this.current) break;
        continue;
      }
      if (spent >= budget) return spent;
      if (search === undefined) pass.set(goal, (search = this.beginSearch(goal)));
      const before = search.expanded;
      const result = search.step(budget - spent);
      spent += Math.max(1, search.expanded - before);
      if (result === undefined) return spent;
      if (result.status === 'found') this.consider(goal, result.actions);
      else if (goal !== this.current) this.passedOver.set(goal.name, { result, time: this.time });
      if (result.status === 'found' || goal === this.current) break;
    }
    this.endPass();
    return spent;
  }

  /** A goal that used up a whole search would otherwise do so at every change, and hold up those below it. */
  private isResting(goal: Goal<State>): boolean {
    const setback = this.passedOver.get(goal.name);
    return setback?.result.status === 'exhausted' && this.time < setback.time + this.options.retryAfter;
  }

  private beginSearch(goal: Goal<State>): Search<State, PlanResult<State, Act>> {
    const without = [...this.switches.off];
    for (const [name, { until }] of this.failures) {
      // A plan that works is never given up for one with an action that failed.
      if (this.time < until || goal === this.current) without.push(name);
    }
    return this.planner.begin(this.state, goal.wants, { without, maxExpansions: this.options.maxExpansions });
  }

  private consider(goal: Goal<State>, actions: readonly Act[]): void {
    this.passedOver.delete(goal.name);
    const { current } = this;
    const cost = this.costOf(actions, this.state, goal);
    if (cost === Infinity) this.nextPass = this.time;
    if (cost >= (goal === current ? this.remainingCost(goal) * CHEAPER : Infinity)) return;
    if (current !== undefined && goal !== current)
      this.agenda.defer(current, this.time + this.options.retryAfter);
    if (actions[0] !== this.action) this.interrupt();
    this.current = goal;
    this.remaining = actions;
  }

  private fail({ name }: Act): void {
    const wait = Math.min(LONGEST_WAIT, 2 * (this.failures.get(name)?.wait ?? 0.5));
    this.failures.set(name, { until: this.time + wait * this.options.retryAfter, wait });
    this.endPass();
    this.dropPlan();
  }

  private dropPlan(): void {
    this.interrupt();
    this.current = undefined;
    this.remaining = [];
    this.nextPass = this.time;
  }

  private interrupt(): void {
    if (this.running === undefined) return;
    this.running = undefined;
    this.options.onInterrupt(this.remaining[0]);
  }

  private endPass(): void {
    for (const search of this.pass?.values() ?? []) search.cancel();
    this.pass = undefined;
  }
}

/** A copy of `state`, or `last` if that is the same. */
function snapshot<State extends object>(state: State, last: State): State {
  const copy = copyFacts(state);
  const facts = Object.keys(copy) as (keyof State)[];
  const isSame =
    facts.length === Object.keys(last).length && facts.every((fact) => copy[fact] === last[fact]);
  return isSame ? last : copy;
}
