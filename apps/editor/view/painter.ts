import type { Point } from 'pathwright';
import { boxAround, boxCorners, type GridGeometry, type Box } from '../level/geometry.js';
import type { Lines } from '../search/messages.js';
import type { Camera, Placement } from './camera.js';

/** With more cells than this in view, each is one flat colour, and drawing takes no longer for there being more. */
const MOST_DETAILED = 6500;

/** One canvas at one moment: what is in view, and how to draw there. Lengths are in CSS pixels. */
export class Painter {
  readonly placement: Placement;
  readonly width: number;
  readonly height: number;
  readonly density: number;
  /** The size of a cell. */
  readonly unit: number;
  /** The cells that may be in view. */
  readonly visible: Box;
  readonly visibleCount: number;
  readonly isDetailed: boolean;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly geometry: GridGeometry,
    camera: Camera,
  ) {
    const { width, height, density } = camera.size.value;
    this.placement = camera.placement.value;
    [this.width, this.height, this.density] = [width, height, density];
    this.unit = geometry.unit * this.placement.scale;
    const { left, top, right, bottom } = (this.visible = this.cellsUnder({
      left: 0,
      top: 0,
      right: width,
      bottom: height,
    }));
    this.visibleCount = (right - left + 1) * (bottom - top + 1);
    this.isDetailed = this.unit >= 5 && this.visibleCount <= MOST_DETAILED;
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    if (context.canvas.width !== across || context.canvas.height !== down)
      Object.assign(context.canvas, { width: across, height: down });
    context.setTransform(density, 0, 0, density, 0, 0);
    context.lineCap = context.lineJoin = 'round';
  }

  clear(): void {
    this.context.clearRect(0, 0, this.width + 1, this.height + 1);
  }

  /** The cells that may overlap a box of the view. */
  cellsUnder(box: Box): Box {
    const { x, y, scale } = this.placement;
    const cells = boxCorners(box).map((at) =>
      this.geometry.layout.toCell({ x: (at.x - x) / scale, y: (at.y - y) / scale }),
    );
    return this.geometry.crop(boxAround(cells, 1));
  }

  /** @param stride Visits only every so many cells along each axis. */
  eachCell(visit: (index: number, x: number, y: number) => void, box = this.visible, stride = 1): void {
    for (let y = Math.ceil(box.top / stride) * stride; y <= box.bottom; y += stride) {
      for (let x = Math.ceil(box.left / stride) * stride; x <= box.right; x += stride)
        visit(this.geometry.indexOf(x, y), x, y);
    }
  }

  /** Where a level pixel is shown. */
  at(pixel: Point): Point {
    const { x, y, scale } = this.placement;
    return { x: pixel.x * scale + x, y: pixel.y * scale + y };
  }

  centreOf(cell: Point): Point {
    return this.at(this.geometry.layout.toPixel(cell));
  }

  /** Where a position in cell units is shown. */
  positionOf(position: Point): Point {
    return this.at(this.geometry.pixelAt(position));
  }

  /** Adds a cell's outline to the path, at a share of its size. */
  traceCell(centre: Point, share = 1): void {
    const scale = this.placement.scale * share;
    const { corners } = this.geometry;
    // Going back to the first corner is far quicker than closePath, whose cost grows with the path.
    for (let index = 0; index <= corners.length; index++) {
      const { x, y } = corners[index % corners.length];
      this.context[index === 0 ? 'moveTo' : 'lineTo'](centre.x + x * scale, centre.y + y * scale);
    }
  }

  /** Adds the outline of a box of square cells to the path. */
  traceBlock(box: Box): void {
    const [a, b, c, d] = boxCorners({ ...box, right: box.right + 1, bottom: box.bottom + 1 });
    this.trace([a, b, d, c, a].map((corner) => this.positionOf(corner)));
  }

  traceSide(centre: Point, side: number): void {
    const { corners } = this.geometry;
    const { scale } = this.placement;
    this.trace(
      [side, (side + 1) % corners.length].map((at) => ({
        x: centre.x + corners[at].x * scale,
        y: centre.y + corners[at].y * scale,
      })),
    );
  }

  trace(points: readonly Point[]): void {
    points.forEach(({ x, y }, index) => this.context[index === 0 ? 'moveTo' : 'lineTo'](x, y));
  }

  traceDisc({ x, y }: Point, radius: number): void {
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** An arrow centred on a point. With no shaft, it is a chevron. */
  traceArrow({ x, y }: Point, direction: Point, length: number, head = length * 0.4): void {
    const { context } = this;
    const norm = Math.hypot(direction.x, direction.y) || 1;
    const [dx, dy] = [direction.x / norm, direction.y / norm];
    const reach = Math.max(length, head) / 2;
    const [tipX, tipY] = [x + dx * reach, y + dy * reach];
    context.moveTo(tipX - dx * length, tipY - dy * length);
    context.lineTo(tipX, tipY);
    context.moveTo(tipX - (dx + dy * 0.8) * head, tipY - (dy - dx * 0.8) * head);
    context.lineTo(tipX, tipY);
    context.lineTo(tipX - (dx - dy * 0.8) * head, tipY - (dy + dx * 0.8) * head);
  }

  /** Leaves out what is off screen, and points too close to the last to be told from it. */
  traceLines(lines: Lines): void {
    const { context, width, height } = this;
    const { x: left, y: top, scale } = this.placement;
    const grain = this.isDetailed ? 0 : 3;
    let [lastX, lastY, isDown] = [NaN, NaN, false];
    for (let at = 0; at < lines.length; at += 2) {
      const x = lines[at] * scale + left;
      const y = lines[at + 1] * scale + top;
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < grain) continue;
      const isSeen =
        Math.max(x, lastX) > -9 &&
        Math.min(x, lastX) < width + 9 &&
        Math.max(y, lastY) > -9 &&
        Math.min(y, lastY) < height + 9;
      if (isSeen && !isDown) context.moveTo(lastX, lastY);
      if (isSeen) context.lineTo(x, y);
      lastX = x;
      lastY = y;
      isDown = isSeen;
    }
  }

  /** Strokes the path, over a pale casing if asked, which keeps it clear on any terrain. */
  stroke(color: string, width: number, { casing = 0, dash = [] as number[] } = {}): void {
    const { context } = this;
    if (casing > 0) this.stroke('#fff', width + 2 * casing);
    context.setLineDash(dash);
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
    context.setLineDash([]);
  }

  fill(color: string): void {
    this.context.fillStyle = color;
    this.context.fill();
  }

  setFont(size: number, weight = 600): void {
    this.context.font = `${weight} ${size}px -apple-system, 'Segoe UI', Roboto, Arial, sans-serif`;
    this.context.textAlign = 'center';
    this.context.textBaseline = 'middle';
  }
}
