/** One run through a level: the simulation, with a chaser, gems and a bot. Lengths are in tiles. */
import type { Point } from 'pathwright';
import { ButtonController, type Follower } from 'pathwright/platformer';
import { chaserOn } from '../../../examples/platformer/chaser.js';
import { generateLevel } from '../../../examples/platformer/generator.js';
import type { PlatformLevel } from '../../../examples/platformer/level.js';
import {
  JUMP,
  INVULNERABLE_FRAMES,
  RUN,
  Simulation,
  type State,
} from '../../../examples/platformer/simulation.js';
import { distance } from '../shared/numbers.js';
import { chaseAfter, chaseGame, hurt, type Chase } from './chase.js';

export const STEP = 1 / 60;

/** The frames from the first move until the chaser wakes. */
const HEAD_START = 300;
/** The frames after a handover in which nothing costs the bot a heart. The longest fall fits in them. */
export const HANDOVER_GRACE = 120;
/** A jump still works this many frames after running off a ledge, or before landing. */
const JUMP_GRACE = 7;
/** The frames of the chaser's way to the flag between one gem and the next. */
const GEM_SPACING = 30;
/** After a fall: the tiles of run-up, and the frames in which a button that is still held does nothing. */
const RUN_UP = 3;
const RESPAWN_PAUSE = 40;

/** Something that happened, for the scene to show. */
export type GameEvent = 'gem' | 'stomp' | 'hurt';

/** Levels count from 1. They grow longer, and their gaps wider. */
export function levelNumber(number: number): PlatformLevel {
  return generateLevel(number, {
    extras: Math.min(1 + number, 8),
    widestGap: Math.min(6 + Math.floor(number / 3), 8),
  });
}

export class PlatformerGame {
  readonly bot: ButtonController<Chase>;
  /** Those not yet taken. They lie along the way to the flag, so they are also a guide. */
  readonly gems: Set<Point>;
  readonly gemCount: number;
  state: State;
  chaser: Follower;
  /** Where they were a frame ago. */
  previous: { hero: Point; chaser: Point };
  /** The frames until the chaser moves. */
  chaserRest = HEAD_START;
  /** The frames since the first move. */
  clock = 0;
  private readonly simulation: Simulation;
  /** The last state on solid ground, and the frame in which jump was last pressed. */
  private grounded: State;
  private jumpPressed = -Infinity;
  private rescued = -Infinity;
  /** The frame in which the bot's grace ends. Undefined while the player plays. */
  private graceEnds: number | undefined;

  constructor(
    readonly level: PlatformLevel,
    private readonly report: (event: GameEvent, at: Point) => void = () => {},
  ) {
    this.simulation = new Simulation(level);
    this.state = this.grounded = this.simulation.start;
    // A short horizon keeps the bot's futures on the screen.
    this.bot = new ButtonController(chaseGame(this.simulation), { watch: true, horizon: 150 });
    this.chaser = chaserOn(level);
    this.previous = { hero: this.state, chaser: this.chaser.body };
    const { graph } = this.chaser;
    const [start, goal] = [level.start, level.goal].map(({ x, y }) => ({ x: Math.floor(x), y: y - 1 }));
    const way = graph.find(start, goal).edges.flatMap((edge) => graph.bodiesAlong(edge));
    this.gems = new Set(way.filter((_, frame) => frame > 0 && frame % GEM_SPACING === 0));
    this.gemCount = this.gems.size;
  }

  /** Plays one frame with the player's buttons, or with the bot's. */
  step(input: number | 'bot'): void {
    this.previous = { hero: this.state, chaser: this.chaser.body };
    if (this.state.status !== 'playing') return;
    if ((input === 'bot') !== (this.graceEnds !== undefined)) this.handOver();
    const before = this.state;
    const buttons = input === 'bot' || before.frame - this.rescued > RESPAWN_PAUSE ? input : 0;
    if (this.clock > 0 || input !== 0) this.clock++;
    this.state =
      buttons === 'bot'
        ? this.simulation.step(
            before,
            this.bot.next({ hero: before, chaser: this.chaser, rest: this.chaserRest }),
          )
        : this.simulation.step(this.forgive(before, buttons), buttons | RUN);
    if (this.state.footing === 'ground') this.grounded = this.state;
    if (this.state.status === 'dead' && this.state.hearts > 0) this.rescue();
    if (this.clock > 0) this.chase();
    for (const gem of this.gems)
      if (distance(gem, this.state) < 0.9 && this.gems.delete(gem)) this.report('gem', gem);
    if (this.state.stomped.length > before.stomped.length) this.report('stomp', this.state);
    if (this.state.hearts < before.hearts) this.report('hurt', this.state);
  }

  /** Once a run has begun, the bot may be handed a hero who is past saving. So it gets a grace, and the player does not. */
  private handOver(): void {
    const { state, graceEnds } = this;
    if (graceEnds === undefined) {
      this.graceEnds = state.frame + (this.clock > 0 ? HANDOVER_GRACE : 0);
      this.state = { ...state, safeUntil: this.graceEnds };
    } else {
      this.graceEnds = undefined;
      if (state.safeUntil === graceEnds) this.state = { ...state, safeUntil: 0 };
    }
    this.bot.reset();
  }

  /** People press jump a little early or late. The bot needs no such help. */
  private forgive(state: State, buttons: number): State {
    if (buttons & JUMP && !state.isJumpHeld) this.jumpPressed = state.frame;
    const isOffLedge = state.vy > 0 && state.frame - this.grounded.frame <= JUMP_GRACE;
    if (state.frame - this.jumpPressed > JUMP_GRACE || (state.footing === 'air' && !isOffLedge)) return state;
    this.jumpPressed = -Infinity;
    return { ...state, footing: 'ground', isJumpHeld: false };
  }

  /** A fall costs a heart, except in the bot's grace, and puts the hero back on the last ledge. */
  private rescue(): void {
    const { graph } = this.chaser;
    const back = Math.sign(this.grounded.x - this.state.x);
    let cell = graph.cellUnder(this.grounded);
    for (let tiles = 0; cell && tiles < RUN_UP; tiles++) {
      const behind: Point = { x: cell.x + back, y: cell.y };
      if (graph.physics.canRest(behind)) cell = behind;
    }
    const { x, y } = cell ? graph.physics.bodyAt(cell) : this.level.start;
    this.rescued = this.state.frame;
    if (this.rescued >= (this.graceEnds ?? 0)) this.state = hurt(this.state);
    if (this.state.hearts > 0)
      this.state = { ...this.state, x, y, vx: 0, vy: 0, footing: 'ground', status: 'playing' };
    this.chaserRest = Math.max(this.chaserRest, INVULNERABLE_FRAMES);
  }

  private chase(): void {
    const { state } = this;
    const { hero, chaser, rest } = chaseAfter(state, { chaser: this.chaser, rest: this.chaserRest });
    [this.state, this.chaser, this.chaserRest] = [hero, chaser, rest];
    if (hero.vy < state.vy) this.report('stomp', state);
  }
}
