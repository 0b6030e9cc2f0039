import { FrontierPool, Search } from '../core/search.js';
import { ButtonSearch } from './button-search.js';
import { ForwardModel } from './forward-model.js';
import {
  checkGame,
  settingsOf,
  stepsPerExpansion,
  type ButtonGame,
  type ControllerOptions,
  type Future,
  type Press,
  type ControllerSettings,
} from './game.js';
import { VisitMemory } from './visit-memory.js';

/** The most frames that one search may last. It bounds the tree's memory. */
const LONGEST_LEAD = 240;

/** A search under way. It starts where the plan will be after `presses` more of its presses. */
interface RunningSearch<State> {
  readonly search: Search<State, Press<State>[]>;
  presses: number;
}

/**
 * Plays a game by searching over button presses. Call {@link next} once a frame.
 *
 * - It thinks ahead of itself. Weighted A* starts half way along the safe part of the plan, and runs until the
 *   player gets there. So one search can use the budgets of many frames.
 * - It keeps its best partial plan. A search that runs out of time gives the way to its best unexpanded state, and
 *   the next search starts from that plan.
 * - It backs out of dead ends. Each visit to a key makes that key less attractive to later searches, until the way
 *   round looks better than the way in.
 * - It checks the plan each frame, by playing `lookahead` frames of it from the real state. After a surprise it
 *   keeps the part that is still harmless, and plans again.
 * - It takes refuge. If the plan is shorter than `lookahead`, it looks for one mask that is safe to hold, such as
 *   standing still, and thinks meanwhile.
 */
export class ButtonController<State> {
  private readonly settings: ControllerSettings;
  private readonly model: ForwardModel<State>;
  private readonly pool = new FrontierPool();
  private memory = new VisitMemory();
  private presses: Press<State>[] = [];
  private running: RunningSearch<State> | undefined = undefined;
  /** Whether the last search got further than any before it. */
  private isAdvancing = false;
  /** How many refuges it has taken since a search last advanced. */
  private refuges = 0;
  /** The index of the mask to try first for a refuge, so that a small budget gets round to them all. */
  private refugeMask = 0;

  constructor(game: ButtonGame<State>, options: ControllerOptions = {}) {
    checkGame(game);
    this.settings = settingsOf(game, options);
    this.model = new ForwardModel(game);
  }

  /** What it means to press after this frame, and the states it expects. */
  get plan(): readonly Press<State>[] {
    return this.presses;
  }

  /** Whether the plan ends in a win. */
  get isWinning(): boolean {
    const last = this.presses.at(-1);
    return last !== undefined && this.model.isWon(last.to);
  }

  /**
   * The presses that the last call of {@link next} tried, for drawing a line along each. It needs `watch: true`. A
   * short `horizon`, such as 150, keeps them near the player.
   */
  get futures(): readonly Future<State>[] {
    if (!this.settings.watch) throw new TypeError('This controller is not watched: pass { watch: true }');
    return this.model.futures ?? [];
  }

  /** How often the last call of {@link next} stepped the game. Never above the budget. */
  get steps(): number {
    return this.model.steps;
  }

  /** The buttons to press in this frame: the first mask if the game is over, or every press is fatal. */
  next(state: State): number {
    const { model } = this;
    model.steps = 0;
    if (this.settings.watch) model.futures = [];
    if (model.isOver(state)) this.reset();
    else {
      if (!this.isOnCourse(state)) this.mend(state);
      if (this.length < this.settings.lookahead && !this.isWinning) this.seekRefuge(state);
      this.searchOn(state);
    }
    return this.take() ?? model.game.buttons[0];
  }

  /** Forgets the plan, and the dead ends it has met. Call it when the level changes. */
  reset(): void {
    this.running?.search.cancel();
    this.running = undefined;
    this.presses = [];
    this.memory = new VisitMemory();
    this.isAdvancing = false;
    this.refuges = this.refugeMask = 0;
  }

  /** Whether the start of the plan, played from the real state, goes as expected. */
  private isOnCourse(state: State): boolean {
    const { model } = this;
    let at = state;
    for (const { buttons, frames, to } of this.presses) {
      if (model.steps >= this.settings.lookahead) break;
      at = model.hold(at, buttons, frames);
      if (model.isDead(at) || model.isWon(at) !== model.isWon(to)) return false;
      if (model.harm(to, at) > 0 || model.keyOf(at) !== model.keyOf(to)) return false;
    }
    return true;
  }

  /** Keeps as much of the plan as is harmless from the real state, spending at most half of the budget. */
  private mend(state: State): void {
    const { model } = this;
    this.adopt();
    this.presses = model.rehearse(state, this.presses, this.spare / 2);
    this.memory.record = model.progressOf(state);
    this.isAdvancing = false;
  }

  /**
   * Replaces a plan that is too short to be trusted by one mask that does no harm, such as standing still.
   * Each refuge in a row is longer, which gives the next search more frames to think.
   */
  private seekRefuge(state: State): void {
    const { model } = this;
    const { hold, lookahead } = this.settings;
    const masks = model.game.buttons;
    const most = model.steps + (this.spare * 3) / 4;
    for (let tries = 0; tries < masks.length && model.steps + lookahead + hold <= most; tries++) {
      const count = Math.floor(
        Math.min(lookahead / hold + 2 ** (this.refuges + 1), (most - model.steps) / hold),
      );
      const wanted = new Array(count).fill({ buttons: masks[this.refugeMask], frames: hold });
      const refuge = model.rehearse(state, wanted, count * hold);
      if (refuge.length === count) {
        this.adopt();
        this.presses = refuge;
        this.isAdvancing = false;
        this.refuges++;
        this.refugeMask = 0;
        return;
      }
      this.refugeMask = (this.refugeMask + 1) % masks.length;
    }
  }

  /** The frames in the plan. */
  private get length(): number {
    return this.presses.reduce((sum, press) => sum + press.frames, 0);
  }

  /** The steps left in this frame's budget, beyond those that one expansion may need. */
  private get spare(): number {
    const { model, settings } = this;
    return settings.budget - model.steps - stepsPerExpansion(model.game, settings.hold);
  }

  private searchOn(state: State): void {
    const running = (this.running ??= this.begin(state));
    if (running === undefined) return;
    const { search } = running;
    while (search.result === undefined && this.spare >= 0) search.step(1);
    // The root is about to be passed, so this is the last chance to use the search.
    const isDue = running.presses === 0 || (running.presses === 1 && this.presses[0].frames === 1);
    if (search.result !== undefined || isDue) this.adopt();
  }

  /** Begins a search half way along the part of the plan that is known to be safe, unless none is needed. */
  private begin(state: State): RunningSearch<State> | undefined {
    const { presses, length, settings, model } = this;
    if (this.isWinning || (this.isAdvancing && length >= settings.horizon)) return undefined;
    const longest = Math.min((length - settings.lookahead) / 2, LONGEST_LEAD);
    let count = 0;
    let lead = 0;
    while (count < presses.length && lead + presses[count].frames <= longest) lead += presses[count++].frames;
    const problem = new ButtonSearch(model, this.memory, settings, {
      state: count === 0 ? state : presses[count - 1].to,
      presses: presses.slice(count),
      horizon: settings.horizon - lead,
    });
    return { search: new Search(problem, this.pool, {}), presses: count };
  }

  /** Ends the search, and puts its best plan in the place of the old one from the root on. */
  private adopt(): void {
    const { running } = this;
    if (running === undefined) return;
    const { record } = this.memory;
    running.search.cancel();
    const best = running.search.finish();
    this.presses = [...this.presses.slice(0, running.presses), ...best];
    this.running = undefined;
    for (const { to } of best) this.memory.record = Math.max(this.memory.record, this.model.progressOf(to));
    const last = best.at(-1);
    this.isAdvancing = last !== undefined && this.model.progressOf(last.to) > record;
    if (this.isAdvancing) this.refuges = 0;
  }

  /** Takes one frame off the plan. */
  private take(): number | undefined {
    const press = this.presses.at(0);
    if (press === undefined) return undefined;
    if (press.frames > 1) this.presses[0] = { ...press, frames: press.frames - 1 };
    else {
      this.presses.shift();
      if (this.running !== undefined) this.running.presses--;
    }
    return press.buttons;
  }
}
