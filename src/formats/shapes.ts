/** Lays collision shapes, in pixels, on a grid. */
import type { PixelLayout } from '../cells/geometry/pixel-layout.js';
import type { Point } from '../geometry/point.js';
import { boxAround, edgesOf, polygonContains, type Box } from '../geometry/polygon.js';
import {
  between,
  distance,
  distanceBetweenSegments,
  distanceToSegment,
  type Segment,
} from '../geometry/segment.js';
import type { LevelDraft } from './draft.js';
import type { FilePlace } from './error.js';
import type { Level } from './level.js';
import { checkShapeCells } from './limits.js';
import { positionAt, stepFrom } from './positions.js';

/** A polygon, or an open line, in pixels. */
export interface Shape {
  readonly name: string;
  readonly points: readonly Point[];
  readonly closed: boolean;
}

/**
 * A shape blocks a cell if it reaches into this much of it, about the centre. The margin forgives a wall that
 * was drawn by hand and overlaps the next cell by a pixel or two.
 */
const CORE = 0.74;

/** Following an edge for half a cell is about this much work, in the units of the limit. */
const EDGE_WORK = 16;

const TOUCHING = 1e-9;

function segmentsOf({ points, closed }: Shape): Segment[] {
  return edgesOf(points).slice(0, closed ? undefined : -1);
}

function stepsAlong({ from, to }: Segment, { options }: PixelLayout): number {
  return Math.ceil((2 * distance(from, to)) / Math.min(options.tileWidth, options.tileHeight)) || 1;
}

/** A rectangle of cells that holds the shape. */
function spanOf({ points }: Shape, layout: PixelLayout): Box {
  const { minX, minY, maxX, maxY } = boxAround(points);
  const corners = [minX, maxX].flatMap((x) => [minY, maxY].map((y) => layout.toCell({ x, y })));
  return boxAround(corners, 1);
}

export function checkWork(shapes: readonly Shape[], layout: PixelLayout, place: FilePlace): void {
  let work = 0;
  for (const shape of shapes) {
    const { minX, minY, maxX, maxY } = place.blame(() => spanOf(shape, layout));
    if (shape.closed) work += (maxX - minX) * (maxY - minY) * Math.ceil(shape.points.length / 32);
    for (const segment of segmentsOf(shape)) work += EDGE_WORK * stepsAlong(segment, layout);
  }
  checkShapeCells(work, place);
}

/** Visits each cell whose core an edge may reach, or from which it may cut a step, with that edge. */
function followEdges(shape: Shape, layout: PixelLayout, visit: (cell: Point, edge: Segment) => void): void {
  for (const edge of segmentsOf(shape)) {
    const steps = stepsAlong(edge, layout);
    let last: Point | undefined;
    for (let step = 0; step <= steps; step++) {
      const cell = layout.toCell(between(edge.from, edge.to, step / steps));
      for (let y = cell.y - 1; y <= cell.y + 1; y++) {
        for (let x = cell.x - 1; x <= cell.x + 1; x++) {
          if (!last || Math.abs(x - last.x) > 1 || Math.abs(y - last.y) > 1) visit({ x, y }, edge);
        }
      }
      last = cell;
    }
  }
}

function touches({ from, to }: Segment, a: Point, b: Point): boolean {
  return distanceBetweenSegments(from, to, a, b) < TOUCHING;
}

/** Whether an edge is sure to miss the cell with this centre. It spares most cells the exact tests. */
function isFar(centre: Point, { from, to }: Segment, { options }: PixelLayout): boolean {
  const { tileWidth, tileHeight, skew } = options;
  const reach = Math.hypot(tileWidth + Math.abs(skew.x), tileHeight + Math.abs(skew.y)) / 2;
  return distanceToSegment(centre, from, to) > reach;
}

/** Visits the cells that a shape blocks, some more than once. */
export function cellsUnder(shape: Shape, layout: PixelLayout, visit: (cell: Point) => void): void {
  const { minX, minY, maxX, maxY } = spanOf(shape, layout);
  for (let y = minY; shape.closed && y <= maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      if (polygonContains(shape.points, layout.toPixel({ x, y }))) visit({ x, y });
    }
  }
  followEdges(shape, layout, (cell, edge) => {
    const centre = layout.toPixel(cell);
    if (isFar(centre, edge, layout)) return;
    const core = layout.outline(cell).map((corner) => between(centre, corner, CORE));
    if (polygonContains(core, edge.from) || edgesOf(core).some(({ from, to }) => touches(edge, from, to)))
      visit(cell);
  });
}

/**
 * Blocks the cells under the shapes and keeps the polygons as obstacles. A shape so thin that it slips between
 * two cells becomes a wall between them, so that no step along an edge passes through any shape.
 */
export function blockShapes(draft: LevelDraft, shapes: readonly Shape[]): void {
  const { grid, level } = draft;
  const { layout } = level;
  if (shapes.length === 0) return;
  checkWork(shapes, layout, draft.place);
  const sides = grid.headings.filter((_, direction) => grid.lattice.crossesEdge(direction));
  /** For each cell, the number of the last shape that blocked it, from 1. */
  const blockedBy = new Int32Array(grid.lattice.cellCount);
  shapes.forEach((shape, index) => {
    cellsUnder(shape, layout, ({ x, y }) => {
      const cell = draft.cellAt(x, y);
      draft.paint(cell, draft.wall);
      if (cell >= 0) blockedBy[cell] = index + 1;
    });
    const isClear = (cell: Point): boolean =>
      grid.contains(cell) && blockedBy[draft.cellAt(cell.x, cell.y)] !== index + 1;
    followEdges(shape, layout, (cell, edge) => {
      if (!isClear(cell)) return;
      const centre = layout.toPixel(cell);
      if (isFar(centre, edge, layout)) return;
      for (const side of sides) {
        const next = grid.neighbour(cell, side);
        if (next && isClear(next) && touches(edge, centre, layout.toPixel(next)))
          grid.setWallBetween(cell, next);
        if (!next && !grid.stagger && touches(edge, centre, layout.toPixel(stepFrom(cell, side))))
          draft.closedEdges.push({ cell, side, isWall: true });
      }
    });
    addObstacle(level, shape);
  });
}

export function addObstacle(level: Level, { name, points, closed }: Shape): void {
  if (!closed || points.length < 3) return;
  level.obstacles.push({ ...(name && { name }), points: points.map((pixel) => positionAt(level, pixel)) });
}

/** The corners of a rectangle, clockwise from its top left. */
export function rectangle(x: number, y: number, width: number, height: number): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}
