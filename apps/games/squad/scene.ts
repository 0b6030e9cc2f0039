import type { Point } from 'pathwright';
import { angleTo } from '../shared/numbers.js';
import { Painter, TURN } from '../shared/painter.js';
import type { View } from '../shared/view.js';
import { COLORS, drawDrive, drawFittings, drawFloor, drawPerson, GREEN, TEAL } from './art.js';
import { COLONY, EXIT, exitSign, POSTS, SIGHT } from './base.js';
import { GUARD_HEALTH, VIEW_ANGLE, VIEW_RANGE, type Guard } from './guard.js';
import { BODY, FLASH_TIME, PLAYER_HEALTH, type SquadGame } from './rules.js';

const ROUTE = COLONY.legs().flatMap(({ path }) => path);
const TRAILS = COLONY.trails();
const strideOf = ({ speed }: { speed: number }, time: number): number =>
  Math.min(1, speed) * Math.sin(12 * time);

/** Draws the game. */
export class Scene {
  private readonly painter: Painter;

  constructor(private readonly view: View) {
    this.painter = new Painter(view.context);
  }

  draw(game: SquadGame, isThinking: boolean): void {
    const { painter, view } = this;
    const { player, guards, target, time } = game;
    view.begin('#0e1320');
    drawFloor(painter);
    for (const guard of guards) if (!guard.isStunned) this.drawSight(guard);
    drawFittings(painter);
    if (isThinking) this.drawPatrol(time);

    const isOpen = game.drives.length === 0;
    painter.glow(EXIT, isOpen ? 1.8 + 0.3 * Math.sin(5 * time) : 0.9, `${GREEN}${isOpen ? 'aa' : '33'}`);
    painter.ring(EXIT, 0.42, GREEN, 0.05);
    const sign = exitSign(view.camera.turned);
    view.label('EXIT', sign, { size: Math.max(11, 0.34 * view.scale), color: GREEN });
    for (const drive of game.drives) {
      drawDrive(painter, drive, time);
      if (drive.copied > 0) painter.ring(drive, 0.62, TEAL, 0.1, drive.copied);
    }

    painter.line(player.path, `${TEAL}aa`, 0.08, [0, 0.25]);
    for (const guard of guards) this.drawGuard(guard, time);
    painter.glow(player, 0.9, `${TEAL}44`);
    const heading = target ? angleTo(player, target.agent) : player.heading;
    painter.at({ x: player.x, y: player.y, heading }, () =>
      drawPerson(painter, TEAL, true, strideOf(player, time)),
    );
    this.drawHealth(player, game.health, PLAYER_HEALTH, GREEN);
    for (let i = 0; target && i < 4; i++)
      painter.ring(target.agent, 0.6, TEAL, 0.07, 0.15, (i * TURN) / 4 + 2 * time);

    for (const bullet of game.bullets) {
      painter.at(bullet, () =>
        painter.box(-0.35, -0.04, 0.4, 0.08, bullet.isPlayers ? TEAL : '#ffe9a8', 0.04),
      );
    }
    for (const flash of game.flashes) {
      const [size, color] = ({ spark: [0.5, '#ffe9a8'], wound: [1.1, '#ff5468'], drive: [2, TEAL] } as const)[
        flash.kind
      ];
      painter.burst(flash, size, color, Math.max(0, time - flash.time) / FLASH_TIME);
    }
    if (!isThinking) return;
    for (const guard of guards) this.drawIntent(guard);
    for (const body of [player, ...guards.map(({ agent }) => agent)]) view.keepClear(body, BODY);
    for (const guard of guards) this.labelPlan(guard);
  }

  /** The fan of floor that a guard can see. */
  private drawSight({ agent, lastKnown }: Guard): void {
    const { painter } = this;
    const [angle, rays] = lastKnown ? [Math.PI, 120] : [VIEW_ANGLE, 36];
    const edge = Array.from({ length: rays + 1 }, (_, i) => {
      const heading = (lastKnown ? 0 : agent.heading) + angle * ((2 * i) / rays - 1);
      const end = {
        x: agent.x + VIEW_RANGE * Math.cos(heading),
        y: agent.y + VIEW_RANGE * Math.sin(heading),
      };
      return SIGHT.raycast(agent, end)?.point ?? end;
    });
    const light = painter.context.createRadialGradient(agent.x, agent.y, 0, agent.x, agent.y, VIEW_RANGE);
    light.addColorStop(0, lastKnown ? '#ff54683c' : '#fff0b866');
    light.addColorStop(1, lastKnown ? '#ff54680e' : '#fff0b818');
    painter.polygon([agent, ...edge], light);
  }

  private drawGuard(guard: Guard, time: number): void {
    const { painter, view } = this;
    const { agent, kind, isStunned, progress } = guard;
    painter.faded(isStunned ? 0.45 : 1, () =>
      painter.at(agent, () => {
        if (kind === 'Brute') painter.context.scale(1.25, 1.25);
        drawPerson(painter, COLORS[kind], guard.isArmed, strideOf(agent, time));
      }),
    );
    const isBusy =
      progress > 0 && progress < 1 && guard.runner.action && guard.runner.action.name !== 'patrol';
    if (isBusy) painter.ring(agent, 0.5, '#fffc', 0.05, progress);
    const mark = isStunned ? 'z z' : guard.seesIntruder ? '!' : guard.lastKnown ? '?' : '';
    view.label(mark, agent, {
      size: 0.45 * view.scale + 4,
      color: isStunned ? '#cfd8ee' : '#ff8794',
      lift: 0.7 * view.scale,
      leeway: 24,
    });
    if (!isStunned) this.drawHealth(agent, guard.health, GUARD_HEALTH, '#ff8794');
  }

  private drawHealth(at: Point, health: number, most: number, color: string): void {
    const { painter, view } = this;
    if (health < most)
      view.upright(at, () =>
        painter.pips({ x: 0, y: 0.6 * view.scale }, health, most, 0.1 * view.scale + 3, color),
      );
  }

  /** The colony's pheromones, and ants marching along the round that it found. */
  private drawPatrol(time: number): void {
    const { painter, view } = this;
    for (const { from, to, level } of TRAILS)
      painter.faded(0.3 * level, () => painter.line([from, to], GREEN, 0.03));
    painter.context.lineDashOffset = -0.6 * time;
    painter.line(ROUTE, `${GREEN}bb`, 0.09, [0.04, 0.3]);
    painter.context.lineDashOffset = 0;
    POSTS.forEach((post, i) => {
      painter.disc(post.x, post.y, 0.28, '#174632');
      view.label(String(i + 1), post, { size: Math.max(9, 0.28 * view.scale), color: GREEN });
    });
  }

  private drawIntent({ agent, kind, lastKnown }: Guard): void {
    this.painter.line(agent.path, COLORS[kind], 0.05);
    if (lastKnown) this.painter.ring(lastKnown, 0.48, COLORS[kind], 0.03);
  }

  private labelPlan({ agent, kind, runner }: Guard): void {
    const { view } = this;
    // On a phone, whole plans would bury the map. The panel has them.
    const isBrief = view.scale < 32;
    const text = (isBrief ? runner.action : runner.goal)?.name ?? '';
    const notes = isBrief ? [] : runner.plan.map(({ name }) => name);
    const lift = -0.6 * view.scale - 6 * (notes.length + 2);
    view.label(text, agent, { size: 11, color: COLORS[kind], lift, leeway: 110, notes });
  }
}
