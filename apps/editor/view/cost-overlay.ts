import type { GridGeometry } from '../level/geometry.js';
import type { LevelData } from '../level/level-data.js';
import { CellImage } from './cell-image.js';
import type { Painter } from './painter.js';

const OVERLAY_COLORS = { wall: '#e0243c', dear: '#ffb020', cheap: '#35d0ff' };
const CLEAR = '#00000000';
/** The CSS pixels that a cell needs to show its cost. */
const LEAST_LABELLED = 22;

function colorOf(cost: number): string {
  const { wall, dear, cheap } = OVERLAY_COLORS;
  return cost === Infinity ? wall : cost > 1 ? dear : cost < 1 ? cheap : CLEAR;
}

/** Shows walls and costs over a map's own art. Ground that costs 1 stays clear. */
export class CostOverlay {
  private readonly image: CellImage;

  constructor(geometry: GridGeometry) {
    this.image = new CellImage(geometry);
  }

  /** @param strength From 0, for nothing, to 1, which hides the art. */
  draw(painter: Painter, { cells, parts: { terrains } }: LevelData, strength: number): void {
    if (strength === 0) return;
    const { context } = painter;
    context.save();
    context.globalAlpha = strength;
    this.image.tint(
      painter,
      cells,
      terrains.map(({ cost }) => colorOf(cost)),
    );
    context.globalAlpha = Math.min(1, 2.5 * strength);
    const costAt = (x: number, y: number): number | undefined =>
      terrains[cells[painter.geometry.indexOf(x, y)]]?.cost;
    if (painter.isDetailed) outlinePatches(painter, costAt);
    if (painter.unit >= LEAST_LABELLED) labelPatches(painter, costAt);
    context.restore();
  }
}

/** Undefined outside the level. */
type CostAt = (x: number, y: number) => number | undefined;

/** A tint can vanish in art of its own colour, so each patch of one cost gets an edge. */
function outlinePatches(painter: Painter, costAt: CostAt): void {
  for (const color of Object.values(OVERLAY_COLORS).reverse()) {
    painter.context.beginPath();
    painter.eachCell((_, x, y) => {
      const cost = costAt(x, y) ?? 1;
      if (colorOf(cost) !== color) return;
      painter.geometry.sidesOf(x, y).forEach((step, side) => {
        if (costAt(x + step.x, y + step.y) !== cost) painter.traceSide(painter.centreOf({ x, y }), side);
      });
    });
    painter.stroke(color, Math.min(2, painter.unit / 8));
  }
}

/** Only in a patch's top left corners, which leaves its other cells to the marks of the search. */
function labelPatches(painter: Painter, costAt: CostAt): void {
  const { context, unit } = painter;
  painter.setFont(Math.min(14, unit / 2.4), 700);
  Object.assign(context, { strokeStyle: '#fff', fillStyle: '#1c2333', lineWidth: 3 });
  painter.eachCell((_, x, y) => {
    const cost = costAt(x, y);
    if (cost === 1 || cost === Infinity || costAt(x - 1, y) === cost || costAt(x, y - 1) === cost) return;
    const at = painter.centreOf({ x, y });
    context.strokeText(String(cost), at.x, at.y, unit);
    context.fillText(String(cost), at.x, at.y, unit);
  });
}
