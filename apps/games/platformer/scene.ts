/** Draws the game, and keeps the camera on the hero. */
import type { Point } from 'pathwright';
import { enemyX } from '../../../examples/platformer/level.js';
import { lerp, clamp } from '../shared/numbers.js';
import type { View } from '../shared/view.js';
import type { GameEvent, PlatformerGame } from './rules.js';
import { drawSky, drawTiles, drawWater, stamp } from './scenery.js';
import { SPRITES } from './sprites.js';

const SPARK_COLORS = { gem: '#ffe45c', stomp: '#ffffff', hurt: '#ff4d5e' };
const SPARK_SECONDS = 0.45;
const touchScreen = matchMedia('(pointer: coarse)');

export interface FrameInfo {
  /** Seconds since the last. */
  readonly elapsed: number;
  /** How far it lies between the run's last two steps, from 0 to 1. This keeps motion smooth at any frame rate. */
  readonly share: number;
  readonly isBotPlaying: boolean;
  readonly isNight: boolean;
}

export class Scene {
  private seconds = 0;
  private facing = 1;
  private sparks: { at: Point; color: string; born: number }[] = [];

  constructor(private readonly view: View) {}

  spark(event: GameEvent, at: Point): void {
    this.sparks.push({ at, color: SPARK_COLORS[event], born: this.seconds });
  }

  /** Moves the camera and draws the level. While the bot plays, it pulls back to show the futures ahead. */
  drawLevel(
    { level: { map }, state, previous }: PlatformerGame,
    { elapsed, share, isBotPlaying, isNight }: FrameInfo,
  ): void {
    const { view } = this;
    const hero = lerp(previous.hero, state, share);
    const ease = (from: number, to: number): number => to + (from - to) * Math.exp(-5 * elapsed);
    this.seconds += elapsed;
    const across = clamp(view.canvas.clientWidth / 36, 17, 26) * (isBotPlaying ? 1.5 : 1);
    view.camera.framing.width = ease(view.camera.framing.width, across);
    const { width, height } = view.visible;
    // On a touch screen the ground is raised clear of the thumbs.
    const bottom = map.height + (touchScreen.matches ? height / 5 : 0.8);
    const lead = width * (isBotPlaying ? 0.22 : 0.08) + 16 * state.vx;
    view.camera.centre = {
      x: clamp(ease(view.camera.centre.x, hero.x + lead), width / 2, map.width - width / 2),
      y: Math.min(ease(view.camera.centre.y, hero.y - 1), bottom - height / 2),
    };
    view.begin('#4a63c4');
    drawSky(view, this.seconds, isNight);
    drawTiles(view, map);
    drawWater(view, map, this.seconds);
  }

  drawCharacters(game: PlatformerGame, { share }: FrameInfo): void {
    const { view, seconds } = this;
    const {
      level: { goal, patrols },
      state,
    } = game;
    stamp(view, SPRITES.flag, { x: goal.x, y: goal.y - 2.7 }, 1 + 0.06 * Math.sin(5 * seconds));
    stamp(view, SPRITES.pole, goal);
    for (const { x, y } of game.gems)
      stamp(view, SPRITES.gem, { x, y: y - 0.55 + 0.07 * Math.sin(3 * seconds + x) });
    patrols.forEach((patrol, index) => {
      if (state.stomped.includes(index)) return;
      const x = enemyX(patrol, state.frame + (state.status === 'playing' ? share : 0));
      const wobble = 0.06 * Math.sin(9 * seconds + index);
      const facing = enemyX(patrol, state.frame + 2) < x ? -1 : 1;
      stamp(view, SPRITES.slime, { x, y: patrol.y }, facing * (1 + wobble), 1 - wobble);
    });
    this.drawChaser(game, lerp(game.previous.chaser, game.chaser.body, share));
    this.drawHero(game, lerp(game.previous.hero, state, share));
    this.sparks = this.sparks.filter(({ born }) => seconds - born < SPARK_SECONDS);
    for (const { at, color, born } of this.sparks) {
      const age = (seconds - born) / SPARK_SECONDS;
      const [reach, size] = [0.3 + Math.sqrt(age), 0.25 * (1 - age)];
      view.context.fillStyle = color;
      for (let angle = 0; angle < 6; angle += Math.PI / 4) {
        view.context.fillRect(
          at.x + reach * Math.cos(angle),
          at.y - 0.5 + reach * Math.sin(angle),
          size,
          size,
        );
      }
    }
  }

  private drawHero({ state }: PlatformerGame, { x, y }: Point): void {
    const { vx, vy, footing, frame, safeUntil, status } = state;
    if (vx !== 0) this.facing = Math.sign(vx);
    this.view.context.globalAlpha =
      status === 'playing' && frame < safeUntil ? 0.55 + 0.3 * Math.sin(frame / 4) : 1;
    const stride = footing === 'air' ? 1 : vx === 0 && vy === 0 ? 0.6 : Math.sin(2.6 * (x + y));
    const stretch = 1 + 0.4 * Math.abs(vy) + 0.02 * Math.sin(4 * this.seconds);
    for (const side of [-1, 1])
      stamp(this.view, SPRITES.foot, { x: x + 0.26 * side * stride, y }, this.facing);
    stamp(this.view, SPRITES.hero, { x, y }, this.facing / stretch, stretch);
    this.view.context.globalAlpha = 1;
  }

  private drawChaser({ chaserRest, state }: PlatformerGame, body: Point): void {
    const { view, seconds } = this;
    const { x, width } = view.visible;
    const isAwake = chaserRest === 0;
    // Out of sight, it shows as a small face at the edge, with its distance.
    const isHidden = body.x < x - 0.5 || body.x > x + width + 0.5;
    const at = isHidden ? { x: clamp(body.x, x + 0.9, x + width - 0.9), y: state.y - 2 } : body;
    const size = isHidden ? 0.65 : 1;
    const breath = 1 + 0.05 * Math.sin(seconds * (isAwake ? 16 : 2.5));
    const look = [...SPRITES.chaser, ...(isAwake ? SPRITES.glare : SPRITES.doze)];
    stamp(view, look, at, body.x > state.x ? -size : size, size * breath);
    if (isHidden) view.label(String(Math.round(Math.abs(body.x - state.x))), at, { lift: -10 });
    else if (!isAwake)
      view.label('z Z', { x: at.x, y: at.y - 1.6 }, { size: 14, lift: 3 * Math.sin(3 * seconds) });
  }
}
