import {
  checkInteger,
  checkNumber,
  checkObject,
  checkOptions,
  checkPositive,
  checkFlag,
  checkFunction,
  unexpected,
} from '../core/check.js';

/** What a {@link ButtonController} needs to know about a game. `State` is anything the game likes. */
export interface ButtonGame<State> {
  /** The state one frame later. It must leave `state` as it was: the search steps from it many times. */
  step(state: State, buttons: number): State;
  /** The button masks to try, in any encoding. Of equally good masks the earlier is pressed. */
  readonly buttons: readonly number[];
  /** Higher is better: the distance to the right, or minus the distance to the exit. It may mislead. */
  progress(state: State): number;
  /** About the most that `progress` rises in one frame. */
  readonly topSpeed: number;
  /**
   * Of states with one key, the search follows only the first. Round the position and velocity, add what
   * opens new ways (a key held, the phase of a lift), and leave out the clock and the enemies.
   */
  key(state: State): number | string;
  /** Left out, the game is endless. */
  isWon?(state: State): boolean;
  /** No plan passes through a dead state. */
  isDead?(state: State): boolean;
  /** The damage taken so far. Each rise costs `damageCost` a unit. */
  damage?(state: State): number;
}

/** Options of a {@link ButtonController}. */
export interface ControllerOptions {
  /**
   * The most calls of the game's `step` in one frame. The default is 2,000. It must be at least 4 × `lookahead` + 6
   * × `hold` × the number of masks, and the default rises to that.
   */
  readonly budget?: number;
  /** The frames for which a mask is held: up to three times as long while the key stays the same. Default 4. */
  readonly hold?: number;
  /** The frames of the plan that are checked against the real state. Cover the longest fatal jump. Default 90. */
  readonly lookahead?: number;
  /** The search rests while it has a good plan for this many frames. The default is 600. */
  readonly horizon?: number;
  /** The frames of delay that are as bad as one unit of damage. Default 1,000. */
  readonly damageCost?: number;
  /** Keep each frame's {@link ButtonController.futures}. */
  readonly watch?: boolean;
}

/** One mask, held for some frames. */
export interface Press<State> {
  readonly buttons: number;
  readonly frames: number;
  /** The state expected at the end. */
  readonly to: State;
}

/** A press that the search tried, and how it ended. */
export interface Future<State> extends Press<State> {
  readonly from: State;
  readonly outcome: 'alive' | 'hurt' | 'dead' | 'won';
}

export type ControllerSettings = Required<ControllerOptions>;

/** A mask that has not changed the key is held on, for up to this many holds: a standing start is slow. */
export const MOST_HOLDS = 3;

/** The most steps that one expansion takes. */
export function stepsPerExpansion<State>(game: ButtonGame<State>, hold: number): number {
  return game.buttons.length * hold * MOST_HOLDS;
}

export function checkGame<State>(game: ButtonGame<State>): void {
  checkObject('game', game);
  for (const name of ['step', 'progress', 'key'] as const) checkFunction(`game.${name}`, game[name] ?? null);
  for (const name of ['isWon', 'isDead', 'damage'] as const) checkFunction(`game.${name}`, game[name]);
  checkPositive('game.topSpeed', game.topSpeed);
  if (!Array.isArray(game.buttons) || game.buttons.length === 0) {
    throw unexpected('game.buttons', game.buttons, 'an array of at least one mask');
  }
  game.buttons.forEach((mask, index) => checkInteger(`game.buttons[${index}]`, mask));
}

export function settingsOf<State>(game: ButtonGame<State>, options: ControllerOptions): ControllerSettings {
  checkOptions('options', options, ['budget', 'hold', 'lookahead', 'horizon', 'damageCost', 'watch']);
  const hold = checkInteger('hold', options.hold ?? 4, 1);
  const lookahead = checkInteger('lookahead', options.lookahead ?? 90, 1);
  // One frame may have to check the plan, find a refuge, and still expand a state.
  const least = 4 * lookahead + 2 * stepsPerExpansion(game, hold);
  return {
    hold,
    lookahead,
    budget: checkInteger('budget', options.budget ?? Math.max(2000, least), least),
    horizon: checkInteger('horizon', options.horizon ?? Math.max(600, 2 * lookahead), lookahead),
    damageCost: checkNumber('damageCost', options.damageCost ?? 1000, 0),
    watch: checkFlag('watch', options.watch),
  };
}
