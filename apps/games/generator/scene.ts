import type { Point } from 'pathwright';
import { angleTo, isSame } from '../shared/numbers.js';
import { Painter } from '../shared/painter.js';
import type { View } from '../shared/view.js';
import {
  drawArc,
  drawGenerator,
  drawGrave,
  drawGround,
  drawPlayer,
  drawWall,
  drawZombie,
  ORIGIN,
  SPARK,
} from './art.js';
import { DAWN, GRAVES, stepsBetween, YARD, type GeneratorGame, type Unit } from './rules.js';

const CELLS = Array.from({ length: 121 }, (_, i) => ({ x: i % 11, y: Math.floor(i / 11) }));
const WALLS = CELLS.filter((cell) => YARD.costAt(cell) === Infinity);
const heatOf = (game: GeneratorGame, cell: Point): number => 1 - Math.exp(-0.6 * game.traffic.visitsAt(cell));

/** Draws a night. Units glide after the rules, which have already put them on their new cells. */
export class Scene {
  /** The cell under the mouse. */
  hover: Point | undefined;
  private readonly painter: Painter;
  private readonly sprites = new WeakMap<Unit, { x: number; y: number; facing: number }>();
  /** By cell, how deep in shadow it is drawn, from 0 to 1. */
  private readonly shadows = CELLS.map(() => 0);
  private time = 0;
  /** The latest turn's events, and the seconds since. */
  private shown: GeneratorGame['events'] = [];
  private age = 0;

  constructor(private readonly view: View) {
    this.painter = new Painter(view.context);
  }

  draw(game: GeneratorGame, seconds: number, isThinking: boolean): void {
    const { painter } = this;
    this.time += seconds;
    this.age = game.events === this.shown ? this.age + seconds : 0;
    this.shown = game.events;

    this.view.begin('#0d1420');
    painter.box(-0.62, -0.62, 11.24, 11.24, '#1b2a30', 0.2);
    for (const cell of CELLS) {
      painter.at(cell, () =>
        drawGround(painter, cell, Math.max(Math.abs(cell.x - 5), Math.abs(cell.y - 5)) <= 2),
      );
    }
    for (const { x, y } of WALLS) painter.box(x - 0.45, y, 1.05, 0.65, '#0004', 0.1);
    for (const cell of CELLS) this.drawTraffic(cell, heatOf(game, cell), isThinking);
    for (const grave of GRAVES)
      painter.at(grave, () => drawGrave(painter, isSame(grave, game.nextGrave), this.time));
    painter.glow(game.generator, 3.6, '#ffd98a55');
    this.drawShadows(game, seconds);
    this.drawChoices(game);
    for (const wall of WALLS)
      painter.at(wall, () => drawWall(painter, wall, YARD.costAt({ x: wall.x, y: wall.y + 1 }) === Infinity));
    const units = [game.generator, game.player, ...game.undead].sort((a, b) => a.y - b.y);
    for (const unit of units) this.drawUnit(game, unit, seconds);
    painter.faded((game.turn / DAWN) ** 2, () => painter.glow({ x: 11, y: -1 }, 16, '#ff9d5c59'));
    for (const unit of units) this.drawHealth(game, unit);
    this.drawEvents(game);
    if (isThinking) this.drawAiOverlay(game);
  }

  /** The ground that the player cannot see is darker. Shadows ease after each step. */
  private drawShadows(game: GeneratorGame, seconds: number): void {
    const { painter, shadows } = this;
    const view = game.view();
    CELLS.forEach((cell, i) => {
      const isSeen = view.some((seen) => isSame(seen, cell));
      shadows[i] += (1 - Math.exp(-12 * seconds)) * ((isSeen ? 0 : 1) - shadows[i]);
      painter.faded(shadows[i], () => painter.box(cell.x - 0.5, cell.y - 0.5, 1, 1, '#060a1478'));
    });
  }

  /** Traffic wears the ground to mud, with footprints in it. */
  private drawTraffic(cell: Point, heat: number, isThinking: boolean): void {
    const { painter } = this;
    if (heat < 0.03) return;
    painter.at(cell, () =>
      painter.faded(heat, () => {
        if (isThinking) return painter.box(-0.47, -0.47, 0.94, 0.94, '#ff6a3dd0', 0.1);
        painter.glow(ORIGIN, 0.75, '#b8743cee');
        for (const side of [-1, 1]) {
          painter.oval(0.13 * side, 0.12 * side - 0.04, 0.06, 0.1, '#24150c');
          painter.disc(0.13 * side, 0.12 * side + 0.13, 0.045, '#24150c');
        }
      }),
    );
  }

  /** Rings the undead that the player can hit, and shows the walk to the cell under the mouse. */
  private drawChoices(game: GeneratorGame): void {
    const { painter, hover } = this;
    for (const zombie of game.undead) {
      const isNext = stepsBetween(zombie, game.player) === 1;
      if (isNext || game.aimAt(zombie)) painter.ring(zombie, 0.45, isNext ? '#ffd23f' : SPARK, 0.06);
    }
    if (!hover || game.outcome) return;
    const aim = stepsBetween(hover, game.player) > 1 && game.aimAt(hover);
    if (aim) painter.line([game.player, ...game.arcCells(aim)], `${SPARK}66`, 0.3);
    else painter.line(game.routeTo(hover), '#ffffff99', 0.09, [0, 0.25]);
  }

  private drawUnit(game: GeneratorGame, unit: Unit, seconds: number): void {
    const { painter, time } = this;
    const sprite = this.sprites.get(unit) ?? { x: unit.x, y: unit.y + 0.3, facing: unit.x > 5 ? -1 : 1 };
    this.sprites.set(unit, sprite);
    const blow = this.shown.find((event) => event.type === 'hit' && event.by === unit);
    const aim = blow?.type === 'hit' && this.age < 0.1 ? blow.target : unit;
    const share = 1 - Math.exp(-seconds * (aim === unit ? 16 : 7));
    if (Math.abs(aim.x - sprite.x) > 0.7) sprite.facing = Math.sign(aim.x - sprite.x);
    const arc = unit === game.player && this.shown.find((event) => event.type === 'arc');
    if (arc) sprite.facing = Math.sign(arc.cells[0].x - unit.x) || sprite.facing;
    sprite.x += share * (aim.x - sprite.x);
    sprite.y += share * (aim.y - sprite.y);
    painter.at(sprite, () => {
      if (unit === game.generator) return drawGenerator(painter, unit.health > 0 ? time : 0);
      painter.context.scale(1.1 * sprite.facing, 1.1);
      if (unit === game.player) drawPlayer(painter, time);
      else drawZombie(painter, unit.fullHealth > 1, time + unit.x + 2 * unit.y);
    });
  }

  private drawHealth(game: GeneratorGame, unit: Unit): void {
    if (unit.fullHealth === 1 || unit.health === unit.fullHealth) return;
    const { x, y } = this.sprites.get(unit) ?? unit;
    const color = game.undead.includes(unit) ? '#ff6b6b' : '#7dea9b';
    this.painter.pips(
      { x, y: y + 0.46 },
      unit.health,
      unit.fullHealth,
      Math.min(0.16, 1 / unit.fullHealth),
      color,
    );
  }

  private drawEvents(game: GeneratorGame): void {
    const { painter } = this;
    const age = this.age / 0.5;
    for (const event of age < 1 ? this.shown : []) {
      if (event.type === 'hit') {
        painter.burst(event.target, 0.9, event.by === game.player ? '#b6f58c' : '#ff6b6b', age);
      } else {
        const end = event.type === 'arc' ? event.cells[event.cells.length - 1] : game.generator;
        painter.faded(2 - 2 * age, () => drawArc(painter, game.player, end, this.time));
        if (event.type === 'arc') for (const cell of event.cells) painter.burst(cell, 0.7, SPARK, age, 8);
      }
    }
  }

  private drawAiOverlay(game: GeneratorGame): void {
    const { painter, view } = this;
    for (const zombie of game.undead) {
      const intent = game.predict(zombie);
      if (!intent || intent.type === 'wait') {
        view.label(intent ? '…' : '?', zombie, { size: 0.4 * view.scale, lift: 0.65 * view.scale });
        continue;
      }
      const to = intent.type === 'move' ? intent.to : intent.target;
      painter.at({ x: zombie.x, y: zombie.y, heading: angleTo(zombie, to) }, () => {
        const chevron = [
          { x: 0.52, y: -0.14 },
          { x: 0.68, y: 0 },
          { x: 0.52, y: 0.14 },
        ];
        painter.line(chevron, '#10141f', 0.17);
        painter.line(chevron, intent.type === 'move' ? '#fff' : '#ff5252', 0.09);
      });
    }
    for (const cell of CELLS) {
      const cost = game.traffic.costAt(cell);
      if (cost < 0.1 || game.undeadAt(cell) || isSame(cell, game.player)) continue;
      view.label(cost.toFixed(1), cell, { size: Math.max(10, 0.24 * view.scale), color: '#ffe3d1' });
    }
  }
}

/** A small map of where the undead have walked. */
export function drawHeatMap(canvas: HTMLCanvasElement, game: GeneratorGame): void {
  canvas.width = canvas.height = 11;
  const painter = new Painter(canvas.getContext('2d') as CanvasRenderingContext2D);
  for (const cell of CELLS) {
    painter.box(cell.x, cell.y, 1, 1, WALLS.includes(cell) ? '#6b7494' : '#1b2a30');
    painter.faded(heatOf(game, cell), () => painter.box(cell.x, cell.y, 1, 1, '#ff7a45'));
  }
  painter.box(game.generator.x, game.generator.y, 1, 1, SPARK);
}
