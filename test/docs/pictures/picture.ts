import { PixelLayout, type CellMap, type Point } from 'pathwright';
import { element, escaped, short } from '../../../src/formats/svg/canvas.js';
import { boxAround } from '../../../src/geometry/polygon.js';
import { between } from '../../../src/geometry/segment.js';

export const COLOR = {
  ink: '#1d232c',
  floor: '#f4f1e8',
  wall: '#39414f',
  mud: '#cdb682',
  line: '#c9c5b8',
  path: '#e8590c',
  blue: '#2563b8',
  green: '#178a4c',
  red: '#c62f3e',
  violet: '#b88ce8',
  amber: '#ffc21a',
  paleBlue: '#b5d2f3',
};

/** About a phone's width, so that text is shown at its own size there. */
const WIDTH = 400;
const MARGIN = 12;
const LINE_HEIGHT = 22;

type Look = Record<string, number | string>;

/** A drawing in a map's own units. It lies on a white card, so that it reads on light and dark pages. */
export class Picture {
  private readonly parts: string[] = [];
  private readonly corner: Point;
  private readonly scale: number;
  private readonly height: number;

  /** @param extent Points that the picture must hold. */
  constructor(extent: readonly Point[]) {
    const { minX, minY, maxX, maxY } = boxAround(extent);
    this.corner = { x: minX, y: minY };
    this.scale = (WIDTH - 2 * MARGIN) / (maxX - minX);
    this.height = (maxY - minY) * this.scale + 2 * MARGIN;
  }

  private at({ x, y }: Point): Point {
    return { x: (x - this.corner.x) * this.scale + MARGIN, y: (y - this.corner.y) * this.scale + MARGIN };
  }

  private trace(points: readonly Point[]): string {
    const pixels = points.map((point) => this.at(point));
    return `M${pixels.map(({ x, y }) => `${short(x)} ${short(y)}`).join('L')}`;
  }

  fill(polygons: readonly (readonly Point[])[], fill: string, look: Look = {}): this {
    const d = polygons.map((polygon) => `${this.trace(polygon)}z`).join('');
    if (d) this.parts.push(element('path', { d, fill, ...look }));
    return this;
  }

  /** @param width In pixels, as is a dot's radius. */
  stroke(lines: readonly (readonly Point[])[], stroke: string, width = 4, look: Look = {}): this {
    const d = lines.map((line) => this.trace(line)).join('');
    this.parts.push(element('path', { d, fill: 'none', stroke, 'stroke-width': width, ...look }));
    return this;
  }

  dot(point: Point, fill: string, r = 7): this {
    const { x: cx, y: cy } = this.at(point);
    this.parts.push(element('circle', { cx, cy, r, fill, stroke: '#fff', 'stroke-width': 1.5 }));
    return this;
  }

  label(point: Point, text: string | number, fill = COLOR.ink): this {
    const { x, y } = this.at(point);
    this.parts.push(element('text', { x, y: y + 5, fill, 'text-anchor': 'middle' }, escaped(`${text}`)));
    return this;
  }

  /** A line from a green dot to a red one. */
  path(points: readonly Point[], color = COLOR.path): this {
    return this.stroke([points], color).dot(points[0], COLOR.green).dot(points.at(-1)!, COLOR.red);
  }

  /** @param legend The colour of each thing that needs naming. */
  toSvg(legend: Record<string, string> = {}): string {
    let [x, y] = [MARGIN, this.height];
    const keys = Object.entries(legend).map(([name, fill]) => {
      const length = 32 + 7.4 * name.length;
      if (x + length > WIDTH + MARGIN) [x, y] = [MARGIN, y + LINE_HEIGHT];
      const key =
        element('rect', { x, y, width: 14, height: 14, rx: 3, fill, stroke: COLOR.line }) +
        element('text', { x: x + 19, y: y + 12 }, escaped(name));
      x += length;
      return key;
    });
    const height = Math.ceil(keys.length > 0 ? y + 14 + MARGIN : y);
    const card = element('rect', { width: WIDTH, height, rx: 8, fill: '#fff' });
    const frame = {
      xmlns: 'http://www.w3.org/2000/svg',
      width: WIDTH,
      height,
      viewBox: `0 0 ${WIDTH} ${height}`,
      'font-family': 'system-ui, sans-serif',
      'font-size': 14,
      fill: COLOR.ink,
      'stroke-linecap': 'round',
      'stroke-linejoin': 'round',
    };
    return `${element('svg', frame, `\n${[card, ...this.parts, ...keys].join('\n')}\n`)}\n`;
  }
}

export function cellsOf({ width, height }: { width: number; height: number }): Point[] {
  return Array.from({ length: width * height }, (_, i) => ({ x: i % width, y: Math.floor(i / width) }));
}

/** A picture of a square or hex grid's terrain, with the means to draw on its cells. */
export function pictureOf(grid: CellMap, tileHeight = 1) {
  const layout = new PixelLayout(grid, { tileWidth: 1, tileHeight });
  const cells = cellsOf(grid);
  const picture = new Picture(cells.flatMap((cell) => layout.outline(cell)));
  const centre = (cell: Point) => layout.toPixel(cell);
  const shade = (some: readonly Point[], color: string, opacity = 1) =>
    picture.fill(
      some.map((cell) => layout.outline(cell)),
      color,
      { 'fill-opacity': opacity, stroke: COLOR.line, 'stroke-width': 0.5 },
    );
  /** Smaller than a cell, so that its terrain still shows. */
  const mark = (some: readonly Point[], color: string) =>
    picture.fill(
      some.map((cell) => layout.outline(cell).map((corner) => between(centre(cell), corner, 0.66))),
      color,
    );
  const colorOf = (cost: number) => (cost === 1 ? COLOR.floor : cost < Infinity ? COLOR.mud : COLOR.wall);
  for (const color of [COLOR.floor, COLOR.mud, COLOR.wall]) {
    shade(
      cells.filter((cell) => colorOf(grid.costAt(cell)) === color),
      color,
    );
  }
  return { picture, cells, centre, shade, mark };
}
