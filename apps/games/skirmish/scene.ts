import type { Grid, Point } from 'pathwright';
import type { DebugShape } from 'pathwright/agents';
import { noise, Painter } from '../shared/painter.js';
import type { View } from '../shared/view.js';
import { KINDS, type Blow, type Skirmish, type Unit } from './rules.js';
import { HEIGHT, WIDTH } from './valley.js';

const COLORS = { blue: ['#3f86ff', '#16336e'], red: ['#f0483e', '#6e1612'] };
const THOUGHTS: Partial<Record<DebugShape['kind'], string>> = {
  path: '#ffffff55',
  wall: '#10141f',
  neighbour: '#ffe08a30',
  knot: '#e455ff',
  velocity: '#8dfff0',
  blocker: '#ff9d2e',
};
/** The pixels of a cell in the picture of the ground, which is painted once. */
const CELL = 32;

function paintGround(grid: Grid): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: WIDTH * CELL,
    height: HEIGHT * CELL,
  });
  const painter = new Painter(canvas.getContext('2d') as CanvasRenderingContext2D);
  const each = (terrains: string, paint: (x: number, y: number) => void): void => {
    for (const terrain of terrains) for (const { x, y } of grid.cellsWith(terrain)) paint(x, y);
  };
  const is = (terrain: string, x: number, y: number): boolean =>
    grid.contains({ x, y }) && grid.terrainAt({ x, y }) === terrain;
  painter.context.scale(CELL, CELL);
  painter.box(0, 0, WIDTH, HEIGHT, '#7fa65a');
  for (let i = 0; i < 70; i++)
    painter.glow(
      { x: WIDTH * noise(i, 1), y: HEIGHT * noise(i, 2) },
      3 + 5 * noise(i),
      i % 2 ? '#a3bd6a55' : '#5f914c55',
    );
  each(
    '.',
    (x, y) => noise(x, y) < 0.2 && painter.oval(x + noise(y, x), y + noise(x + y), 0.12, 0.05, '#5c8545'),
  );
  each('w=', (x, y) => painter.box(x - 0.3, y - 0.3, 1.6, 1.6, '#c9bd8a', 0.6));
  each('~', (x, y) => painter.box(x - 0.15, y - 0.15, 1.3, 1.3, '#5d7b5c', 0.5));
  each('~', (x, y) =>
    painter.oval(x + 0.2 + 0.6 * noise(x, y), y + 0.2 + 0.6 * noise(y, x), 0.3, 0.14, '#4d8189'),
  );
  each('w=', (x, y) => painter.box(x - 0.08, y - 0.08, 1.16, 1.16, '#4b93c4', 0.3));
  each(
    'w',
    (x, y) =>
      noise(x, y) < 0.4 && painter.box(x + 0.15, y + 0.2 + 0.6 * noise(y, x), 0.6, 0.07, '#a9d6f0aa', 0.04),
  );
  each('=', (x, y) => {
    for (let i = 0; i < 3; i++)
      painter.box(x + i / 3, y, 0.34, 1.01, `hsl(32 42% ${50 + 9 * noise(x + i / 3)}%)`);
    for (const side of [-1, 1])
      if (!is('=', x, y + side)) painter.box(x - 0.05, y + 0.42 + side / 2, 1.1, 0.16, '#5b3d20');
  });
  each('H', (x, y) => {
    if (is('H', x - 1, y) || is('H', x, y - 1)) return;
    const width = is('H', x + 2, y) ? 3 : 2;
    painter.box(x + 0.2, y + 0.25, width, 2, '#00000038', 0.15);
    painter.box(x, y, width, 2, '#96512f', 0.1);
    painter.box(x, y, width, 1, '#c47445', 0.1);
    painter.box(x, y + 0.94, width, 0.12, '#6d3820');
    painter.box(x + width - 0.7, y + 0.25, 0.35, 0.35, '#7d7a78');
  });
  each('T', (x, y) => painter.disc(x + 0.65, y + 0.7, 0.62, '#00000030'));
  each('T', (x, y) => {
    painter.disc(x + 0.5, y + 0.5, 0.64, `hsl(${125 + 20 * noise(x, y)} 36% 27%)`);
    painter.disc(x + 0.38, y + 0.36, 0.36, `hsl(${112 + 20 * noise(x, y)} 36% 37%)`);
  });
  return canvas;
}

/** Draws a skirmish. */
export class Scene {
  /** The corners of the box that is being dragged. */
  box: [Point, Point] | undefined;
  private readonly painter: Painter;
  private ground: HTMLCanvasElement | undefined;

  constructor(private readonly view: View) {
    this.painter = new Painter(view.context);
  }

  draw({ grid, crowd, selected, blows }: Skirmish, isThinking: boolean): void {
    const { painter, box } = this;
    this.view.begin('#26381f').drawImage((this.ground ??= paintGround(grid)), 0, 0, WIDTH, HEIGHT);
    for (const { x, y } of grid.cellsWith('B')) {
      painter.box(x, y, 1, 1, '#4a3218', 0.15);
      for (let i = 0; i < 4; i++)
        painter.disc(x + 0.28 + 0.44 * (i % 2), y + 0.28 + 0.44 * (i >> 1), 0.2, '#c69a5b');
    }
    for (const unit of selected)
      if (!unit.isRemoved) painter.disc(unit.x, unit.y, unit.radius + 0.13, '#f4ffd9');
    for (const unit of crowd.agents) painter.at(unit, () => this.drawUnit(unit));
    for (const blow of blows) this.drawBlow(blow, Math.max(0, crowd.time - blow.time));
    if (isThinking) {
      const kinds = Object.keys(THOUGHTS) as DebugShape['kind'][];
      for (const { kind, points } of crowd.debugShapes({ kinds }))
        painter.line(points, THOUGHTS[kind] ?? '', 0.07);
    }
    if (box) painter.marquee(box, '#ffffff', 0.1);
  }

  /** Facing +x. The bright middle shrinks as it is hurt. */
  private drawUnit({ radius, team, data }: Unit): void {
    const { painter } = this;
    const [bright, dark] = COLORS[team as keyof typeof COLORS];
    if (data.kind !== 'archer') painter.box(0, 0.45 * radius, 1.9 * radius, 0.09, '#eef2f7');
    painter.disc(0, 0, radius, dark);
    painter.disc(0, 0, radius * (0.3 + (0.52 * data.health) / KINDS[data.kind].health), bright);
    if (data.kind === 'archer') painter.ring({ x: 0, y: 0 }, 1.25 * radius, '#f5deb0', 0.07, 0.33, -1.04);
    if (data.kind === 'knight') painter.oval(0.03, 0, 0.2, 0.1, '#ffd866');
  }

  private drawBlow({ kind, from, to }: Blow, age: number): void {
    const { painter } = this;
    const along = (share: number): Point => ({
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y),
    });
    if (kind === 'order') painter.faded(1 - age / 0.8, () => painter.ring(to, 0.25, '#fff', 0.08));
    else if (kind === 'death') painter.burst(to, 1, '#3a2118', age / 0.8);
    else if (age < 0.25 && kind === 'arrow')
      painter.line([along(3.4 * age), along(3.4 * age + 0.15)], '#fff7df', 0.06);
    else if (age < 0.15) painter.disc(along(0.6).x, along(0.6).y, 0.16 - age / 2, '#fff');
  }
}
