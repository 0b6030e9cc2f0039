import { signal } from '@preact/signals';
import type { Point } from 'pathwright';
import type { Picture, Stamp } from 'pathwright/formats';
import { channelsOf } from '../../shared/tile-art.js';
import type { Art } from '../files/art.js';
import type { Painter } from './painter.js';

/** The most pixels along the side of a page, and the most cells. */
const PAGE_PIXELS = 512;
const PAGE_CELLS = 32;
/** Pages that are out of view are forgotten once all of them hold this many pixels. */
const MOST_PIXELS_KEPT = 2 ** 25;
/** The milliseconds of a frame that making pages may take. */
const FRAME_BUDGET = 12;
/** The cells by which tall tiles may stick out of the level and still be shown. */
const OVERHANG = 8;

type Context = OffscreenCanvasRenderingContext2D;

function canvasOf(width: number, height: number): Context {
  return new OffscreenCanvas(width, height).getContext('2d') as Context;
}

/** The pages of one level of detail, by column and row. An empty one is undefined. */
interface Book {
  /** A page's pixels to one of the level. */
  readonly scale: number;
  /** In a page's pixels. */
  readonly side: number;
  readonly pages: Map<string, OffscreenCanvas | undefined>;
}

/**
 * Draws a map's tile art. Tiles are first put together on square pages, at a whole number of pixels each, so no seam
 * shows between them at any zoom, and a frame takes no longer for there being more of them.
 */
export class ArtPages {
  private readonly sheets = new Map<string, CanvasImageSource>();
  private book: Book | undefined = undefined;
  /** What stands in for pages that are not made yet. */
  private earlier: Book | undefined = undefined;
  /** Rises to ask for another frame. */
  private readonly redrawRequests = signal(0);

  constructor(private readonly art: Art) {}

  /** @param shift The level pixels by which the art is moved. */
  draw(painter: Painter, shift: Point = { x: 0, y: 0 }): void {
    const { context, density, placement, geometry } = painter;
    const book = this.bookFor(painter);
    const zoom = placement.scale * density;
    const origin = {
      x: (placement.x + shift.x * placement.scale) * density,
      y: (placement.y + shift.y * placement.scale) * density,
    };
    const margin = OVERHANG * geometry.unit;
    const { left, top, right, bottom } = geometry.bounds;
    const span = (of: Book, axis: 'x' | 'y', from: number, to: number, size: number): number[] => {
      const start = Math.max(from - shift[axis] - margin, -origin[axis] / zoom);
      const end = Math.min(to - shift[axis] + margin, (size * density - origin[axis]) / zoom);
      const [first, last] = [start, end].map((pixel) => Math.floor((pixel * of.scale) / of.side));
      return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    };
    /** The pages in view, with the device pixels that each covers. */
    const inView = (
      of: Book,
    ): { key: string; column: number; row: number; box: [number, number, number, number] }[] => {
      const edge = (axis: 'x' | 'y', index: number): number =>
        Math.round(origin[axis] + (index * of.side * zoom) / of.scale);
      return span(of, 'y', top, bottom, painter.height).flatMap((row) =>
        span(of, 'x', left, right, painter.width).map((column) => {
          const [x, y] = [edge('x', column), edge('y', row)];
          return {
            key: `${column} ${row}`,
            column,
            row,
            box: [x, y, edge('x', column + 1) - x, edge('y', row + 1) - y],
          };
        }),
      );
    };
    const wanted = inView(book);
    if (book.pages.size * book.side ** 2 > MOST_PIXELS_KEPT) {
      const keys = new Set(wanted.map(({ key }) => key));
      for (const key of book.pages.keys()) if (!keys.has(key)) book.pages.delete(key);
    }
    const deadline = performance.now() + FRAME_BUDGET;
    for (const { key, column, row } of wanted)
      if (!book.pages.has(key) && performance.now() < deadline)
        book.pages.set(key, this.makePage(book, column, row));
    if (wanted.every(({ key }) => book.pages.has(key))) this.earlier = undefined;
    else this.redrawRequests.value++;

    const shown = this.earlier ?? book;
    context.save();
    context.resetTransform();
    // Pixel art stays crisp once its pixels are large enough to look even.
    context.imageSmoothingEnabled = zoom / shown.scale < 2;
    for (const { key, box } of shown === book ? wanted : inView(shown)) {
      const page = shown.pages.get(key);
      if (page) context.drawImage(page, ...box);
    }
    context.restore();
  }

  /** Halves the art's own size for as long as that leaves it finer than the screen. */
  private bookFor({ geometry, placement, density }: Painter): Book {
    const halvings = Math.max(0, Math.floor(-Math.log2(placement.scale * density)));
    const cell = Math.ceil(geometry.unit / 2 ** halvings);
    const scale = cell / geometry.unit;
    if (this.book?.scale === scale) return this.book;
    // Finer pages are too many to stand in for a view from much farther away.
    const standIn = this.earlier ?? this.book;
    this.earlier = standIn && standIn.scale <= 4 * scale ? standIn : undefined;
    return (this.book = { scale, side: Math.min(PAGE_PIXELS, PAGE_CELLS * cell), pages: new Map() });
  }

  private makePage({ scale, side }: Book, column: number, row: number): OffscreenCanvas | undefined {
    const size = side / scale;
    const area = { x: column * size, y: row * size, width: size, height: size };
    let page: Context | undefined;
    for (const { opacity, tints, stampsIn } of this.art.layers) {
      for (const stamp of stampsIn(area)) {
        page ??= canvasOf(side, side);
        page.imageSmoothingEnabled = scale < 1;
        page.globalAlpha = opacity * stamp.opacity;
        page.setTransform(scale, 0, 0, scale, -column * side, -row * side);
        this.drawStamp(page, stamp, tints);
      }
    }
    return page?.canvas;
  }

  drawStamp(
    context: Context | CanvasRenderingContext2D,
    { picture, corners: [a, b, c] }: Stamp,
    tints: readonly string[] = [],
  ): void {
    context.transform(b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y, a.x, a.y);
    context.drawImage(
      this.sheetOf(picture, tints),
      picture.x,
      picture.y,
      picture.width,
      picture.height,
      0,
      0,
      1,
      1,
    );
  }

  /** A picture's image, without its transparent colour and with its tints. */
  private sheetOf({ image, transparentColor }: Picture, tints: readonly string[]): CanvasImageSource {
    const plain = this.art.images.get(image) as ImageBitmap;
    if (transparentColor === undefined && tints.length === 0) return plain;
    const key = JSON.stringify([image, transparentColor, tints]);
    const sheet = this.sheets.get(key) ?? recolored(plain, transparentColor, tints);
    this.sheets.set(key, sheet);
    return sheet;
  }
}

function recolored(
  image: ImageBitmap,
  transparentColor: string | undefined,
  tints: readonly string[],
): OffscreenCanvas {
  const context = canvasOf(image.width, image.height);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  const [red, green, blue] = transparentColor ? channelsOf(transparentColor) : [];
  const factors = tints
    .map((tint) => [...channelsOf(tint), parseInt(tint.slice(7) || 'ff', 16)])
    .reduce(
      (product, channels) => product.map((factor, index) => (factor * channels[index]) / 255),
      [1, 1, 1, 1],
    );
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
    for (let channel = 0; channel < 4; channel++) data[at + channel] *= factors[channel];
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}
