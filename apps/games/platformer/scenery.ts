/** The sky, the hills and the tiles. */
import type { Point } from 'pathwright';
import type { PlatformMap, Tile } from 'pathwright/platformer';
import { paint, type Sprite } from '../shared/sprite.js';
import type { View } from '../shared/view.js';
import { SPRITES } from './sprites.js';

const DAY = {
  sky: ['#4a63c4', '#a58bd6', '#ffb3a0', '#ffd9a0'],
  ridges: ['#c793c0', '#9a7cbd', '#6a68a8'],
  cloud: 1,
};
const NIGHT = {
  sky: ['#0e1230', '#171d4a', '#272b68', '#43398a'],
  ridges: ['#2b2a69', '#222359', '#191b47'],
  cloud: 0.25,
};

/** From far to near: the share of the camera's movement that it follows, its row, and its height. */
const RIDGES = [
  [0.88, 10.5, 2.4],
  [0.75, 13, 1.7],
  [0.55, 15.5, 1.2],
] as const;

export function stamp({ context }: View, sprite: Sprite, { x, y }: Point, across = 1, up = 1): void {
  context.save();
  context.transform(across / 32, 0, 0, up / 32, x, y);
  paint(context, sprite);
  context.restore();
}

/** From 0 to 1, and always the same for a place. */
function noise(x: number, y: number): number {
  return Math.abs(Math.sin(x * 127.1 + y * 311.7) * 43758.5) % 1;
}

/** Fills everything in sight below a line. */
function fillBelow({ context, visible }: View, color: string, heightAt: (x: number) => number): void {
  const { x: left, y: top, width, height } = visible;
  context.beginPath();
  context.moveTo(left, top + height);
  for (let x = left; x < left + width + 0.3; x += 0.2) context.lineTo(x, heightAt(x));
  context.lineTo(left + width + 1, top + height);
  context.fillStyle = color;
  context.fill();
}

/** Night is for showing the AI's thoughts against. */
export function drawSky(view: View, seconds: number, isNight: boolean): void {
  const colors = isNight ? NIGHT : DAY;
  const { context, visible } = view;
  const { centre } = view.camera;
  const sky = context.createLinearGradient(0, -3, 0, 13);
  colors.sky.forEach((color, index) => sky.addColorStop(index / 3, color));
  context.fillStyle = sky;
  context.fillRect(visible.x, visible.y, visible.width, visible.height);
  for (const [radius, color] of [
    [3.2, '#fff3d026'],
    [2.3, '#fff3d040'],
    [1.5, '#fff6dc'],
  ] as const) {
    context.beginPath();
    context.arc(
      centre.x + visible.width / 4,
      isNight ? 3 : 7.5,
      isNight ? radius / 2 : radius,
      0,
      2 * Math.PI,
    );
    context.fillStyle = color;
    context.fill();
  }
  context.globalAlpha = colors.cloud;
  const drift = 0.8 * centre.x - 0.15 * seconds;
  for (
    let cloud = Math.floor((visible.x - drift) / 7) - 1;
    cloud * 7 + drift < visible.x + visible.width;
    cloud++
  ) {
    const size = 0.8 + noise(cloud, 1);
    stamp(view, SPRITES.cloud, { x: cloud * 7 + drift, y: 9 * noise(cloud, 2) }, size, size);
  }
  context.globalAlpha = 1;
  for (const [index, [follow, row, height]] of RIDGES.entries()) {
    fillBelow(view, colors.ridges[index], (x) => {
      const along = x - follow * centre.x + row * 9;
      return row + height * (0.7 * Math.sin(along / 3.1) + 0.3 * Math.sin(along / 1.13));
    });
  }
}

export function drawTiles(view: View, map: PlatformMap): void {
  const { context, visible } = view;
  // The lowest row goes on down, and so does a wall that reaches the top go on up.
  const tileAt = (x: number, y: number): Tile =>
    map.tileAt({ x, y: Math.max(0, Math.min(y, map.height - 1)) });
  const cells: Point[] = [];
  for (let y = Math.floor(visible.y); y < visible.y + visible.height + 1; y++) {
    for (let x = Math.floor(visible.x) - 1; x < visible.x + visible.width + 1; x++) cells.push({ x, y });
  }
  const solids = cells.filter(({ x, y }) => tileAt(x, y) === 'solid');
  for (const [color, inset] of [
    ['#4a2f38', 0],
    ['#94614f', 0.09],
  ] as const) {
    context.beginPath();
    for (const { x, y } of solids) {
      const [left, right, bottom] = [tileAt(x - 1, y), tileAt(x + 1, y), tileAt(x, y + 1)].map((tile) =>
        tile === 'solid' ? 0 : inset,
      );
      context.rect(x + left, y, 1 - left - right, 1 - bottom);
    }
    context.fillStyle = color;
    context.fill();
  }
  for (const cell of cells) {
    const tile = tileAt(cell.x, cell.y);
    const luck = noise(cell.x, cell.y);
    if (tile === 'ladder') stamp(view, SPRITES.ladder, cell);
    if (tile === 'one-way') stamp(view, SPRITES.plank, cell);
    if (tile !== 'solid') continue;
    if (tileAt(cell.x, cell.y - 1) !== 'solid') {
      if (luck < 0.3) stamp(view, luck < 0.1 ? SPRITES.bush : SPRITES.flower, cell);
      stamp(view, SPRITES.grass, cell);
    } else if (luck < 0.35) stamp(view, SPRITES.stones, cell, 1 - luck, 1 - luck);
  }
}

export function drawWater(view: View, map: PlatformMap, seconds: number): void {
  for (const way of [-1, 1]) {
    fillBelow(
      view,
      '#3a7fdca6',
      (x) => map.height - 0.3 + 0.15 * way + 0.1 * Math.sin(1.7 * x + 2 * way * seconds),
    );
  }
}
