import type { Point } from '../../geometry/point.js';
import { boxAround } from '../../geometry/polygon.js';

/** How a Tiled map or an LDtk level looks, in the pixels of its level's `layout`. It holds no pixels itself. */
export interface TileArt {
  /** A CSS colour; undefined if the file gives none. */
  readonly background: string | undefined;
  /** Those that are not hidden, bottom first. */
  readonly layers: readonly ArtLayer[];
  /** The picture of a tile, from what a `walls` function is told of it; undefined if it has none. */
  pictureOf(tile: { readonly layer: string; readonly value: number | string }): Picture | undefined;
}

/** One layer of pictures. */
export interface ArtLayer {
  readonly name: string;
  /** From 0 to 1. */
  readonly opacity: number;
  /** CSS colours that its pixels are multiplied by. */
  readonly tints: readonly string[];
  /** What reaches into a rectangle of pixels, in the order of drawing. */
  stampsIn(area: Point & ImageSize): Stamp[];
}

/** In pixels. */
export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

/** A rectangle of an image file. */
export interface Picture extends Point, ImageSize {
  /** The file's path, as `measure` was given it. */
  readonly image: string;
  /** The colour, as `#rrggbb`, that stands for no pixel. */
  readonly transparentColor?: string;
}

/** A picture in its place, with its flips and turns. */
export interface Stamp {
  readonly picture: Picture;
  /** Where the picture's top left, top right and bottom left corners go. */
  readonly corners: readonly [Point, Point, Point];
  /** From 0 to 1, to be multiplied by its layer's. */
  readonly opacity: number;
}

/** Gives the size of an image file; undefined if it is missing. */
export type MeasureImage = (path: string) => ImageSize | undefined | Promise<ImageSize | undefined>;

/** @param place Gives the pixel for a point of the picture, which runs from (0, 0) to (1, 1). */
export function stampOf(picture: Picture, place: (share: Point) => Point, opacity = 1): Stamp {
  return { picture, corners: [place({ x: 0, y: 0 }), place({ x: 1, y: 0 }), place({ x: 0, y: 1 })], opacity };
}

export function pointIn(box: Point & ImageSize, { x, y }: Point): Point {
  return { x: box.x + x * box.width, y: box.y + y * box.height };
}

export function boundsOf({ corners: [a, b, c] }: Stamp): ReturnType<typeof boxAround> {
  return boxAround([a, b, c, { x: b.x + c.x - a.x, y: b.y + c.y - a.y }]);
}

/** The `stampsIn` of a layer whose stamps are all made beforehand. */
export function among(stamps: readonly Stamp[]): ArtLayer['stampsIn'] {
  const boxes = stamps.map(boundsOf);
  return ({ x, y, width, height }) =>
    stamps.filter((_, index) => {
      const { minX, minY, maxX, maxY } = boxes[index];
      return maxX > x && minX < x + width && maxY > y && minY < y + height;
    });
}
