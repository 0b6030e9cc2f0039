import { channelsOf } from '../../shared/tile-art.js';
import { minus, type GridGeometry } from '../level/geometry.js';
import { differingRun } from '../level/history.js';
import type { Painter } from './painter.js';

/** Colours as `#rrggbb` or `#rrggbbaa`, by value. Values past the end go round again, from 1. */
export type ColorTable = readonly string[];

function colorIndexOf(value: number, { length }: ColorTable): number {
  return value && 1 + ((value - 1) % (length - 1));
}

function pixelsOf(colorTable: ColorTable): Int32Array {
  const bytes = colorTable.flatMap((color) => [...channelsOf(color), parseInt(color.slice(7) || 'ff', 16)]);
  const colors = new Int32Array(Uint8Array.from(bytes).buffer);
  return new Int32Array(2 ** 16).map((_, value) => colors[colorIndexOf(value, colorTable)]);
}

/** A picture with a pixel for each cell. It shows any number of cells in one call. */
export class CellImage {
  private readonly context: OffscreenCanvasRenderingContext2D;
  private readonly image: ImageData;
  private readonly values: Uint16Array;
  private colorTable: ColorTable = [];
  private colors: Int32Array = new Int32Array(0);

  constructor(readonly geometry: GridGeometry) {
    this.context = new OffscreenCanvas(geometry.width, geometry.height).getContext(
      '2d',
    ) as OffscreenCanvasRenderingContext2D;
    this.image = new ImageData(geometry.width, geometry.height);
    this.values = new Uint16Array(geometry.width * geometry.height);
  }

  /** Repaints only the rows that differ from the last time. */
  update(values: Uint16Array, colorTable: ColorTable): void {
    const isRecolored = colorTable.join() !== this.colorTable.join();
    if (isRecolored) this.colors = pixelsOf((this.colorTable = colorTable));
    const [start, stop] = isRecolored ? [0, values.length] : differingRun(values, this.values);
    if (start === stop) return;
    const { width } = this.geometry;
    const top = Math.floor(start / width);
    recolor(new Int32Array(this.image.data.buffer), values, this.colors, start, stop);
    this.values.set(values.subarray(start, stop), start);
    this.context.putImageData(this.image, 0, 0, 0, top, width, Math.ceil(stop / width) - top);
  }

  /** Exact for squares. Staggered cells come out a quarter of a cell off, which does not show from afar. */
  draw(painter: Painter): void {
    const { context } = painter;
    const { x, y } = this.geometry.grid.origin;
    const first = painter.centreOf({ x, y });
    const second = painter.centreOf({ x: x + 1, y: y + 1 });
    const [across, down] = [
      { x: x + 2, y },
      { x, y: y + 2 },
    ].map((cell) => minus(painter.centreOf(cell), first));
    context.save();
    context.transform(
      across.x / 2,
      across.y / 2,
      down.x / 2,
      down.y / 2,
      (first.x + second.x) / 2,
      (first.y + second.y) / 2,
    );
    context.imageSmoothingEnabled = painter.unit * painter.density < 2;
    context.drawImage(this.context.canvas, -1, -1);
    context.restore();
  }

  /** Tints cells by their values, in their true shapes wherever those can be seen. Value 0 must be clear. */
  tint(painter: Painter, values: Uint16Array, colorTable: ColorTable): void {
    if (!painter.isDetailed || !this.geometry.grid.stagger) {
      this.update(values, colorTable);
      return this.draw(painter);
    }
    for (let color = 1; color < colorTable.length; color++) {
      painter.context.beginPath();
      painter.eachCell((index, x, y) => {
        if (colorIndexOf(values[index], colorTable) === color) painter.traceCell(painter.centreOf({ x, y }));
      });
      painter.fill(colorTable[color]);
    }
  }
}

function recolor(
  pixels: Int32Array,
  values: Uint16Array,
  colors: Int32Array,
  start: number,
  stop: number,
): void {
  for (let cell = start; cell < stop; cell++) pixels[cell] = colors[values[cell]];
}
