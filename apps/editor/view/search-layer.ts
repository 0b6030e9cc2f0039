import type { Point } from 'pathwright';
import { minus, type GridGeometry } from '../level/geometry.js';
import type { Lines, Outcome, Overlay } from '../search/messages.js';
import { CLOSED, Playhead, OPEN, type Timeline } from '../search/timeline.js';
import { CellImage, type ColorTable } from './cell-image.js';
import type { Painter } from './painter.js';
import { DISTANCE_COLORS, COLORS, REGION_COLORS } from './colors.js';

function wash(colors: readonly string[], alpha: string): ColorTable {
  return ['#00000000', ...colors.map((color) => color + alpha)];
}

const ZONE_COLORS: Record<Overlay['kind'], ColorTable> = {
  flow: wash(DISTANCE_COLORS, '30'),
  contours: wash(DISTANCE_COLORS, '58'),
  range: wash([COLORS.start], '44'),
  sight: wash([COLORS.text], '80'),
  regions: wash(REGION_COLORS, '77'),
  split: wash([COLORS.start, COLORS.end], '48'),
};
const STATE_COLORS: ColorTable = ['#00000000', `${COLORS.open}70`, `${COLORS.closed}38`];
/** Numbers are hard to read over the art of a terrain, so under them it shows only faintly. */
const NUMBERED_STATE_COLORS: ColorTable = ['#00000000', '#ffdf9ed0', '#e6e0ffb8'];
/** From afar there are no outlines or arrows, so the tint alone has to show. */
const FAR_STATE_COLORS: ColorTable = ['#00000000', COLORS.open, `${COLORS.closed}70`];

/** The cell sizes from which marks, parent arrows and numbers are drawn. */
const MARKS_FROM = 10;
const ARROWS_FROM = { playing: 16, finished: 52 };
const NUMBERS_FROM = 52;
/** The most marks or arrows that fit in a frame's time. */
const MOST_MARKS = 1500;

/** How strongly the cells of a finished search are shown. Marks leave the terrain's colours as they are. */
export type Emphasis = 'none' | 'marks' | 'tint';

/** Draws what a search found: an overlay, the open and closed cells, and the path. */
export class SearchLayer {
  private readonly zones: CellImage;
  private readonly states: CellImage;
  private readonly playhead: Playhead;

  constructor(geometry: GridGeometry) {
    this.zones = new CellImage(geometry);
    this.states = new CellImage(geometry);
    this.playhead = new Playhead(geometry.width * geometry.height);
  }

  drawOverlay(painter: Painter, { kind, zones, arrows }: Overlay): void {
    this.zones.tint(painter, zones, ZONE_COLORS[kind]);
    if (arrows) drawFlow(painter, arrows);
    else if (painter.isDetailed) drawBorders(painter, zones, kind === 'contours');
  }

  drawOutcome(painter: Painter, outcome: Outcome, step: number, emphasis: Emphasis): void {
    const { timeline } = outcome;
    const isUnderWay = timeline !== undefined && step < timeline.steps.length - 1;
    const showsCells = timeline !== undefined && (isUnderWay || emphasis !== 'none');
    const showsNumbers = showsCells && painter.isDetailed && painter.unit >= NUMBERS_FROM;
    if (showsCells) {
      this.playhead.seek(timeline, step);
      const isNear =
        painter.unit >= ARROWS_FROM.finished ||
        (painter.unit >= MARKS_FROM && painter.visibleCount <= MOST_MARKS);
      const hasArrows = isNear && painter.unit >= ARROWS_FROM[isUnderWay ? 'playing' : 'finished'];
      if (!isNear || hasArrows || isUnderWay || emphasis === 'tint') {
        const colors = showsNumbers
          ? NUMBERED_STATE_COLORS
          : painter.isDetailed
            ? STATE_COLORS
            : FAR_STATE_COLORS;
        this.states.tint(painter, this.playhead.states, colors);
      }
      if (hasArrows) this.drawParents(painter, timeline);
      else if (isNear) this.drawMarks(painter);
    }
    if (isUnderWay) this.drawCurrent(painter, timeline);
    else drawPath(painter, outcome);
    if (showsNumbers) this.drawNumbers(painter, timeline);
  }

  /** A ring on each open cell, and a dot on each closed one. */
  private drawMarks(painter: Painter): void {
    const { context, unit } = painter;
    const { states } = this.playhead;
    context.beginPath();
    painter.eachCell(
      (index, x, y) => states[index] === CLOSED && painter.traceDisc(painter.centreOf({ x, y }), unit * 0.09),
    );
    painter.fill(`${COLORS.closed}99`);
    context.beginPath();
    painter.eachCell(
      (index, x, y) => states[index] === OPEN && painter.traceDisc(painter.centreOf({ x, y }), unit * 0.15),
    );
    painter.fill('#fffaf0');
    painter.stroke(COLORS.ring, unit * 0.085);
  }

  /** An arrow to each cell's parent, and an outline round the open cells. */
  private drawParents(painter: Painter, { parents }: Timeline): void {
    const { context, unit, geometry } = painter;
    const { states, events } = this.playhead;
    context.beginPath();
    painter.eachCell(
      (index, x, y) => states[index] === OPEN && painter.traceCell(painter.centreOf({ x, y }), 0.84),
    );
    painter.stroke(COLORS.ring, Math.min(2, unit / 18));
    context.beginPath();
    painter.eachCell((index, x, y) => {
      if (states[index] === 0 || parents[events[index]] < 0) return;
      const centre = painter.centreOf({ x, y });
      const way = minus(painter.centreOf(geometry.pointOf(parents[events[index]])), centre);
      // With numbers in the middle, the arrow moves out to the edge that it points at.
      const out = unit < NUMBERS_FROM ? 0 : (unit * 0.42) / Math.max(Math.abs(way.x), Math.abs(way.y), 1);
      painter.traceArrow(
        { x: centre.x + way.x * out, y: centre.y + way.y * out },
        way,
        unit * (out ? 0.18 : 0.38),
      );
    });
    painter.stroke('#43328fb0', Math.min(1.6, unit / 20));
  }

  private drawNumbers(painter: Painter, { numbers, g, h }: Timeline): void {
    const { context, unit } = painter;
    const { states, events } = this.playhead;
    const write = (size: number, weight: number, down: number, text: (event: number) => string): void => {
      painter.setFont(unit * size, weight);
      painter.eachCell((index, x, y) => {
        if (states[index] === 0) return;
        const centre = painter.centreOf({ x, y });
        const line = [text(events[index]), centre.x, centre.y + unit * down, unit * 0.74] as const;
        context.strokeText(...line);
        context.fillText(...line);
      });
    };
    const short = (value: number): number => Number(value.toFixed(value < 1000 ? 1 : 0));
    Object.assign(context, { fillStyle: COLORS.text, strokeStyle: '#ffffffdd', lineWidth: 3 });
    const values = {
      g: (event: number) => g[event],
      h: (event: number) => h[event],
      f: (event: number) => g[event] + h[event],
    };
    numbers.forEach((name, row) => {
      const text = (event: number): string => `${name} ${short(values[name](event))}`;
      const down = 0.2 * (row - (numbers.length - 1) / 2);
      if (row < numbers.length - 1) write(0.16, 500, down - 0.04, text);
      else write(0.21, 700, down, text);
    });
  }

  /** The cell that is being expanded, and the best way to it so far. */
  private drawCurrent(painter: Painter, { parents }: Timeline): void {
    const { current, events } = this.playhead;
    if (current < 0) return;
    const way: Point[] = [];
    // With a turn cost a cell is reached once for each heading, so parents by cell may run in a ring.
    const seen = new Set<number>();
    for (let cell = current; cell >= 0 && !seen.has(cell); cell = parents[events[cell]]) {
      seen.add(cell);
      way.push(painter.centreOf(painter.geometry.pointOf(cell)));
    }
    painter.context.beginPath();
    painter.trace(way);
    painter.traceCell(way[0], 0.92);
    painter.stroke(COLORS.path, Math.min(3, Math.max(1.5, painter.unit / 12)), { casing: 1 });
  }
}

function drawBorders(painter: Painter, zones: Uint16Array, skipsWalls: boolean): void {
  const { geometry } = painter;
  painter.context.beginPath();
  painter.eachCell((index, x, y) =>
    geometry.sidesOf(x, y).forEach((step, side) => {
      const beyond = zones[geometry.indexOf(x + step.x, y + step.y)] ?? 0;
      if (zones[index] > beyond && (beyond > 0 || !skipsWalls))
        painter.traceSide(painter.centreOf({ x, y }), side);
    }),
  );
  painter.stroke(`${COLORS.text}bb`, Math.min(2, painter.unit / 14));
}

function drawFlow(painter: Painter, arrows: Int32Array): void {
  const { geometry } = painter;
  const stride = Math.ceil(Math.max(MARKS_FROM / painter.unit, Math.sqrt(painter.visibleCount / MOST_MARKS)));
  const spacing = painter.unit * stride;
  painter.context.beginPath();
  painter.eachCell(
    (index, x, y) => {
      if (arrows[index] < 0) return;
      const centre = painter.centreOf({ x, y });
      painter.traceArrow(
        centre,
        minus(painter.centreOf(geometry.pointOf(arrows[index])), centre),
        spacing * 0.46,
      );
    },
    painter.visible,
    stride,
  );
  painter.stroke(`${COLORS.text}cc`, Math.min(2.5, spacing / 18));
}

export function drawMesh(painter: Painter, mesh: Lines): void {
  painter.context.beginPath();
  painter.traceLines(mesh);
  painter.stroke(COLORS.mesh, painter.isDetailed ? 1.25 : 0.75);
}

function drawPath(painter: Painter, { line, dots }: Outcome): void {
  const { context, unit, width, height } = painter;
  context.beginPath();
  painter.traceLines(line);
  painter.stroke(COLORS.path, Math.max(2, Math.min(4, unit / 10)), { casing: 1.5 });
  if (!painter.isDetailed) return;
  const { x: left, y: top, scale } = painter.placement;
  context.beginPath();
  for (let at = 0; at < dots.length; at += 2) {
    const [x, y] = [dots[at] * scale + left, dots[at + 1] * scale + top];
    if (x > -9 && y > -9 && x < width + 9 && y < height + 9)
      painter.traceDisc({ x, y }, Math.min(6, unit * 0.17));
  }
  painter.stroke('#fff', Math.min(3, unit / 8));
  painter.fill(COLORS.path);
}
