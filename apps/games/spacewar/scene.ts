import type { Point } from 'pathwright';
import { Painter, noise, TURN } from '../shared/painter.js';
import type { View } from '../shared/view.js';
import {
  FEAR_RANGE,
  GATE_GLOW,
  HULL,
  MINING_RANGE,
  SIGHT_RANGE,
  WARP_TIME,
  type SpacewarGame,
  type Crystal,
  type Flash,
  type Ship,
} from './rules.js';
import { BOLT, GATE, HEIGHT, MESH, PATROLS, RAIDER, ROCKS, SHIP, WIDTH, type Rock } from './sector.js';

const ORIGIN = { x: 0, y: 0 };
const [BLUE, RED, GOLD, GREEN] = ['#6cc8ff', '#ff5468', '#ffd866', '#6dffc0'];
const GEM = [
  { x: 0, y: -16 },
  { x: 10, y: -3 },
  { x: 0, y: 16 },
  { x: -10, y: -3 },
];

/** Draws a battle. */
export class Scene {
  /** The corners of the box that is being dragged. */
  box: [Point, Point] | undefined;
  private readonly painter: Painter;

  constructor(private readonly view: View) {
    this.painter = new Painter(view.context);
  }

  draw(game: SpacewarGame, isThinking: boolean): void {
    const { painter, box } = this;
    const { time } = game;
    this.view.begin('#070a18');
    this.drawSky(time);
    if (isThinking) this.drawAiOverlay(game);
    this.drawGate(game.isGateOpen, time);
    for (const rock of ROCKS) painter.at(rock, () => this.drawRock(rock));
    for (const crystal of game.crystals) this.drawCrystal(crystal, game.minersOf(crystal), time);
    for (const bolt of game.bolts) {
      painter.glow(bolt, 12, `${BLUE}88`);
      painter.at(bolt, () => painter.polygon(BOLT, '#e8fbff'));
    }
    for (const raider of game.raiders) painter.at(raider, () => this.drawRaider(raider, time));
    for (const ship of game.ships) this.drawShip(ship, game.selected.has(ship), time);
    for (const flash of game.flashes) this.drawFlash(flash, Math.max(0, time - flash.time));
    if (isThinking) this.labelRaiders(game);
    if (box) painter.marquee(box, GREEN, 1.5);
  }

  /** In a tight swarm, only those on the outside have room for a label. */
  private labelRaiders({ ships, raiders }: SpacewarGame): void {
    const { view } = this;
    for (const ship of [...ships, ...raiders]) view.keepClear(ship, ship.radius);
    const style = { size: 10, color: '#ffb3bc', lift: 8 + 18 * view.scale };
    for (const raider of raiders) view.label(raider.data.isHunting ? 'swarm' : 'patrol', raider, style);
  }

  private drawSky(time: number): void {
    const { painter } = this;
    painter.glow({ x: 250, y: 560 }, 430, '#3b1f7866');
    painter.glow({ x: 780, y: 130 }, 430, '#0f5a7a55');
    const { x, y, width, height } = this.view.visible;
    for (let i = 0; i < 220; i++) {
      const star = { x: x + width * noise(i, 1), y: y + height * noise(i, 2) };
      const size = 0.7 + 1.5 * noise(i, 3) ** 4;
      painter.context.globalAlpha = 0.55 + 0.45 * Math.sin(time * (1 + 3 * noise(i, 4)) + i);
      painter.disc(star.x, star.y, size, ['#fff', '#b9d4ff', '#ffe3bd'][i % 3]);
      if (size > 1.8) painter.glow(star, 9, '#b9d4ff55');
    }
    painter.context.globalAlpha = 1;
    const edge = [ORIGIN, { x: WIDTH, y: 0 }, { x: WIDTH, y: HEIGHT }, { x: 0, y: HEIGHT }];
    painter.outline(edge, '#6cc8ff22', 1.5, [2, 9]);
  }

  /** Cut in facets, and lit from the top left. */
  private drawRock({ x, shape, size }: Rock): void {
    const { painter } = this;
    const top = shape.map((corner, i) => {
      const share = 0.55 + 0.2 * noise(i, x);
      return { x: share * corner.x - 0.08 * size, y: share * corner.y - 0.08 * size };
    });
    painter.polygon(shape, '#3d3b55');
    shape.forEach((corner, i) => {
      const next = (i + 1) % shape.length;
      const light = -(corner.x + shape[next].x + corner.y + shape[next].y) / size;
      painter.polygon(
        [corner, shape[next], top[next], top[i]],
        `hsl(250 14% ${31 + 6 * light + 4 * noise(i, size)}%)`,
      );
    });
    painter.polygon(top, '#5f5a78');
    for (let i = 0; i < 3; i++) {
      const [across, down] = [Math.cos, Math.sin].map((wave) => size * (0.26 * wave(2.1 * i + x) - 0.08));
      const radius = size * (0.06 + 0.035 * i);
      painter.disc(across + 1, down + 1.5, radius, '#7a7596');
      painter.disc(across, down, radius, '#45415c');
    }
  }

  private drawGate(isOpen: boolean, time: number): void {
    const { painter } = this;
    const color = isOpen ? GREEN : '#56618c';
    if (isOpen) painter.glow(GATE, GATE_GLOW + 6 * Math.sin(4 * time), `${GREEN}aa`);
    painter.ring(GATE, 44, '#232a4a', 9);
    for (let i = 0; i < 6; i++) {
      painter.ring(GATE, 44, color, 4, 0.1, (i * TURN) / 6 + 0.2 * time);
      if (isOpen) painter.ring(GATE, 6 + 5 * i, '#eafff6aa', 2, 0.4, 2 * i - (7 - i) * time);
    }
    if (!isOpen) this.view.label('GATE', GATE, { size: 11, color: '#8f9bc9' });
  }

  private drawCrystal(crystal: Crystal, miners: Ship[], time: number): void {
    const { painter } = this;
    painter.glow(crystal, 42, `${GOLD}55`);
    painter.ring(crystal, MINING_RANGE, `${GOLD}24`, 1.2);
    for (const ship of miners) painter.line([ship, crystal], `${GOLD}aa`, 2 + Math.sin(25 * time + ship.id));
    if (crystal.mined > 0) painter.ring(crystal, 25, GOLD, 3.5, crystal.mined);
    painter.at({ x: crystal.x, y: crystal.y, heading: 0.6 * time + crystal.x }, () => {
      painter.polygon(GEM, '#f0a52e');
      painter.polygon([GEM[0], GEM[2], GEM[3]], GOLD);
      painter.polygon([GEM[0], { x: 0, y: 1 }, GEM[3]], '#fff6cf');
    });
  }

  private drawFlame(ship: Ship, tail: number, color: string, time: number): void {
    const length = 3 + 0.2 * ship.speed * (1 + 0.2 * Math.sin(50 * time + ship.id));
    this.painter.glow({ x: tail, y: 0 }, 8 + length, `${color}77`);
    this.painter.polygon(
      [
        { x: tail + 3, y: -4 },
        { x: tail - length, y: 0 },
        { x: tail + 3, y: 4 },
      ],
      color,
    );
  }

  private drawShip(ship: Ship, isSelected: boolean, time: number): void {
    const { painter } = this;
    if (isSelected) {
      painter.line(ship.path, `${GREEN}66`, 2, [0, 8]);
      for (let i = 0; i < 4; i++) painter.ring(ship, 25, GREEN, 2, 0.16, (i * TURN) / 4 + time);
    }
    painter.at(ship, () => {
      this.drawFlame(ship, -11, BLUE, time);
      painter.polygon(SHIP, '#e6f0ff');
      painter.polygon(
        SHIP.filter(({ y }) => y >= 0),
        '#9db4dc',
      );
      for (const y of [-13, 13])
        painter.line(
          [
            { x: -12, y },
            { x: -7, y },
          ],
          '#2f7dff',
          3,
        );
      painter.oval(4, 0, 6, 2.6, '#1653c9');
    });
    if (ship.data.hull < HULL)
      this.view.upright(ship, () =>
        painter.pips({ x: 0, y: 27 * this.view.scale }, ship.data.hull, HULL, 7, GREEN),
      );
  }

  private drawRaider(raider: Ship, time: number): void {
    const { painter } = this;
    this.drawFlame(raider, -8, '#ff9a4d', time);
    painter.polygon(RAIDER, RED);
    painter.polygon(
      RAIDER.filter(({ y }) => y >= 0),
      '#c22745',
    );
    if (raider.data.isHunting) painter.glow(ORIGIN, 13, `${GOLD}cc`);
    painter.disc(0, 0, 3, raider.data.isHunting ? '#fff' : '#45091a');
  }

  private drawFlash(flash: Flash, seconds: number): void {
    const { painter } = this;
    const { kind } = flash;
    if (kind === 'rift') {
      painter.glow(flash, 20 + 20 * seconds, `${RED}77`);
      return painter.ring(flash, 10 + 40 * Math.max(0, 1 - seconds / WARP_TIME), RED, 1.5);
    }
    const age = seconds / (kind === 'spark' ? 0.3 : 0.8);
    if (age >= 1) return;
    if (kind === 'order') return painter.faded(1 - age, () => painter.ring(flash, 16 * (1 - age), GREEN, 2));
    const color = { spark: '#ffffff', ship: BLUE, raider: '#ff9a4d', crystal: GOLD, jump: GREEN }[kind];
    const size = kind === 'spark' ? 18 : 55;
    painter.faded(1 - age, () => {
      painter.glow(flash, size, `${color}cc`);
      painter.ring(flash, size * Math.sqrt(age), color, 1.5);
    });
    painter.burst(flash, size, color, age);
  }

  private drawAiOverlay(game: SpacewarGame): void {
    const { painter } = this;
    for (const polygon of MESH.polygons) {
      painter.polygon(polygon, '#4a7dff14');
      painter.outline(polygon, '#6c9bff38', 1);
    }
    if (!game.isSwarming) for (const route of PATROLS) painter.outline(route, `${RED}55`, 1.5, [3, 7]);
    for (const raider of game.raiders) {
      const { isHunting } = raider.data;
      painter.disc(raider.x, raider.y, FEAR_RANGE, `${RED}14`);
      if (!isHunting) painter.ring(raider, SIGHT_RANGE, `${RED}44`, 1);
      painter.line(raider.path, `${RED}bb`, 1.5);
    }
    for (const ship of game.ships) {
      painter.line(ship.path, BLUE, 2);
      for (const { x, y } of ship.path.slice(1)) painter.disc(x, y, 3.5, BLUE);
    }
  }
}
