import type { GridGeometry } from '../level/geometry.js';
import type { LevelData } from '../level/level-data.js';
import { CellImage } from './cell-image.js';
import type { Painter } from './painter.js';

export const OVERLAY_COLORS = { wall: '#e0243c', dear: '#ffb020', cheap: '#35d0ff' };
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
    const { context, geometry } = painter;
    context.save();
    context.globalAlpha = strength;
    this.image.tint(
      painter,
      cells,
      terrains.map(({ cost }) => colorOf(cost)),
    );
    context.globalAlpha = Math.min(1, 2.5 * strength);
    if (painter.isDetailed) {
      const isWall = (cell: number): boolean => terrains[cells[cell]]?.cost === Infinity;
      context.beginPath();
      painter.eachCell((index, x, y) => {
        if (!isWall(index)) return;
        geometry.sidesOf(x, y).forEach((step, side) => {
          if (!isWall(geometry.indexOf(x + step.x, y + step.y)))
            painter.traceSide(painter.centreOf({ x, y }), side);
        });
      });
      painter.stroke(OVERLAY_COLORS.wall, Math.min(2, painter.unit / 8));
    }
    if (painter.unit >= LEAST_LABELLED) {
      painter.setFont(Math.min(14, painter.unit / 2.4), 700);
      Object.assign(context, { strokeStyle: '#fff', fillStyle: '#1c2333', lineWidth: 3 });
      painter.eachCell((index, x, y) => {
        const { cost } = terrains[cells[index]];
        if (cost === 1 || cost === Infinity) return;
        const at = painter.centreOf({ x, y });
        for (const draw of ['strokeText', 'fillText'] as const)
          context[draw](String(cost), at.x, at.y, painter.unit);
      });
    }
    context.restore();
  }
}
