/** Where Tiled draws objects and the shapes of tiles. */
import type { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import type { Point } from '../../geometry/point.js';
import type { Grid } from '../../grid/grid.js';
import type { HexGrid } from '../../hex/hex-grid.js';
import type { FilePlace } from '../error.js';
import { flagOf, meansTrigger, propertyOf, wallProperty } from '../names.js';
import { cellsUnder, checkWork, rectangle, type Shape } from '../shapes.js';
import { gridOffset } from './layout.js';
import {
  tileOf,
  type CellBox,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledTile,
  type TiledTileset,
} from './map.js';

/** A rectangle in pixels. */
type PixelBox = CellBox;

const FLIP_ACROSS = 0x80000000;
const FLIP_DOWN = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;

/** In pixels: less than anyone places an object by. */
const HAIR = 1e-3;

/** The corners that stand for a full ellipse. */
const ROUNDNESS = 24;

/** An object's corners from its own position, before it is projected or turned. */
function localPoints(object: TiledObject, isIsometric = false): readonly Point[] {
  const { shape, width, height } = object;
  if (shape === 'polygon' || shape === 'polyline')
    return object.points.length > 0 ? object.points : [{ x: 0, y: 0 }];
  if (shape === 'point' || (width === 0 && height === 0)) return [{ x: 0, y: 0 }];
  if (shape === 'tile') {
    const picture = objectPicture(object, isIsometric);
    return rectangle(picture.x, picture.y, picture.width, picture.height);
  }
  if (shape !== 'ellipse' && shape !== 'capsule') return rectangle(0, 0, width, height);
  const [radiusX, radiusY] = [width, height].map(
    (size) => (shape === 'ellipse' ? size : Math.min(width, height)) / 2,
  );
  return Array.from({ length: ROUNDNESS }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + 0.5)) / ROUNDNESS;
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    return {
      x: (x > 0 ? width - radiusX : radiusX) + x * radiusX,
      y: (y > 0 ? height - radiusY : radiusY) + y * radiusY,
    };
  });
}

/** Where a tile is drawn when it is to fill `box`. The tileset's offset is scaled with the picture. */
export function pictureIn(box: PixelBox, tileset: TiledTileset | undefined, gid: number): PixelBox {
  if (!tileset) return box;
  const { width = tileset.tileWidth, height = tileset.tileHeight } = tileOf(tileset, gid) ?? {};
  let [across, down] = [width ? box.width / width : 1, height ? box.height / height : 1];
  let size = box;
  if (tileset.keepsAspect && width && height) {
    across = down = Math.min(across, down);
    size = { ...box, width: width * across, height: height * down };
  }
  // A turned tile keeps the bottom left corner of its box.
  const turn = gid & FLIP_DIAGONAL ? (box.height - box.width) / 2 : 0;
  const [drawnWidth, drawnHeight] =
    gid & FLIP_DIAGONAL ? [size.height, size.width] : [size.width, size.height];
  return {
    x: box.x + tileset.tileOffset.x * across + turn + (box.width - drawnWidth) / 2,
    y: box.y + tileset.tileOffset.y * down + turn + (box.height - drawnHeight) / 2,
    width: drawnWidth,
    height: drawnHeight,
  };
}

/** A tile object's picture, from the object's position. */
function objectPicture({ width, height, tileset, gid }: TiledObject, isIsometric: boolean): PixelBox {
  const { objectAlignment = 'unspecified' } = tileset ?? {};
  const anchor = objectAlignment !== 'unspecified' ? objectAlignment : isIsometric ? 'bottom' : 'bottomleft';
  const x = anchor.endsWith('left') ? 0 : anchor.endsWith('right') ? 1 : 0.5;
  const y = anchor.startsWith('top') ? 0 : anchor.startsWith('bottom') ? 1 : 0.5;
  return pictureIn({ x: -x * width, y: -y * height, width, height }, tileset, gid);
}

/** `point` turned clockwise about (0, 0), then moved to `origin`. */
export function placed({ x, y }: Point, degrees: number, origin: Point): Point {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: origin.x + x * cos - y * sin, y: origin.y + x * sin + y * cos };
}

/** Where the flips of `gid` take a point of a tile. Both run from 0 to 1. */
export function flipped({ x, y }: Point, gid: number): Point {
  if (gid & FLIP_DIAGONAL) [x, y] = [y, x];
  return { x: gid & FLIP_ACROSS ? 1 - x : x, y: gid & FLIP_DOWN ? 1 - y : y };
}

/** A tile's collision shapes once flipped as `gid` says, and laid over its picture. */
function flippedShapes(tile: TiledTile, gid: number, picture: PixelBox): Shape[] {
  return collidingShapes(tile).map((object) => ({
    name: '',
    closed: object.shape !== 'polyline',
    points: localPoints(object).map((point) => {
      const pixel = placed(point, object.rotation, object);
      const { x, y } = flipped({ x: pixel.x / (tile.width || 1), y: pixel.y / (tile.height || 1) }, gid);
      return { x: picture.x + x * picture.width, y: picture.y + y * picture.height };
    }),
  }));
}

/** Whether an object has any extent to collide with. */
export function isSolid(object: TiledObject): boolean {
  return object.shape !== 'text' && localPoints(object).length > 1;
}

/** Whether an object is there to notice a mover, as a door's trigger is. */
export function isTrigger({ name, className, properties }: TiledObject): boolean {
  return (
    meansTrigger(className || name) ||
    ['sensor', 'isSensor', 'isTrigger'].some((flag) => flagOf(propertyOf(properties, flag)))
  );
}

export function collidingShapes({ shapes }: TiledTile): TiledObject[] {
  return shapes.filter(
    (shape) => isSolid(shape) && (wallProperty(shape.properties)?.blocks ?? !isTrigger(shape)),
  );
}

/** The cells that a tile's shapes block, from the cell that holds it. Never none. */
export function footprintOf(
  map: TiledMap,
  tileset: TiledTileset,
  tile: TiledTile,
  gid: number,
  layout: PixelLayout,
  place: FilePlace,
): Point[] {
  const cells: Point[] = [];
  // On other maps a tile is a picture of something upright, and its shapes say nothing of the ground behind it.
  if (map.orientation === 'orthogonal') {
    const [width, height] = tileset.fitsGrid ? [map.tileWidth, map.tileHeight] : [tile.width, tile.height];
    const { x, y } = layout.options.offset;
    const box = { x, y: y + map.tileHeight - height, width, height };
    const shapes = flippedShapes(tile, gid, pictureIn(box, tileset, gid));
    checkWork(shapes, layout, place);
    for (const shape of shapes) cellsUnder(shape, layout, (cell) => cells.push(cell));
  }
  return cells.length > 0
    ? [...new Map(cells.map((cell) => [`${cell.x},${cell.y}`, cell])).values()]
    : [{ x: 0, y: 0 }];
}

/** Puts objects in the pixels of a layout. */
export class ObjectPlacer {
  private readonly gridOffset: Point;

  constructor(
    private readonly map: TiledMap,
    private readonly grid: Grid | HexGrid,
    private readonly layout: PixelLayout,
  ) {
    this.gridOffset = gridOffset(map);
  }

  /** The object's own outline. */
  outline(object: TiledObject, layer: TiledLayer): Shape {
    const points = localPoints(object, this.map.orientation === 'isometric');
    return {
      name: object.name,
      closed: object.shape !== 'polyline',
      points: this.place(points, object, layer),
    };
  }

  /**
   * What an object collides with: the shapes of its tile if it has some, else its outline. On an isometric map
   * a tile object stands upright, and takes up the cell at its foot.
   */
  shapes(object: TiledObject, layer: TiledLayer, tile: TiledTile | undefined): Shape[] {
    if (object.shape === 'tile' && this.map.orientation === 'isometric') {
      return [{ name: object.name, closed: true, points: this.layout.outline(this.cellOf(object, layer)) }];
    }
    const shapes = tile ? flippedShapes(tile, object.gid, objectPicture(object, false)) : [];
    if (shapes.length === 0) return [this.outline(object, layer)];
    return shapes.map(({ closed, points }) => ({
      name: object.name,
      closed,
      points: this.place(points, object, layer),
    }));
  }

  /** The cell at an object's middle, or at the foot of a picture that stands upright. */
  cellOf(object: TiledObject, layer: TiledLayer): Point {
    const { orientation, tileHeight } = this.map;
    const { points } = this.outline(object, layer);
    const isTall = orientation === 'isometric' || (object.height > tileHeight && object.rotation === 0);
    const isUpright = object.shape === 'tile' && isTall && points.length === 4;
    const used = isUpright ? points.slice(2) : points;
    const mean = (axis: 'x' | 'y'): number => used.reduce((sum, point) => sum + point[axis], 0) / used.length;
    return this.cellAt({ x: mean('x'), y: mean('y') - (isUpright ? tileHeight / 2 : 0) });
  }

  /** The cell of a pixel. One that was snapped to the map's right or bottom edge is still on the map. */
  cellAt({ x, y }: Point): Point {
    const cells = [
      [0, 0],
      [HAIR, 0],
      [0, HAIR],
      [HAIR, HAIR],
    ].map(([left, up]) => this.layout.toCell({ x: x - left, y: y - up }));
    return cells.find((cell) => this.grid.contains(cell)) ?? cells[0];
  }

  private place(points: readonly Point[], object: TiledObject, { offset }: TiledLayer): Point[] {
    const anchor = this.project(object);
    const origin = { x: anchor.x + offset.x, y: anchor.y + offset.y };
    return points.map((point) => {
      if (object.shape === 'tile') return placed(point, object.rotation, origin);
      const { x, y } = this.project({ x: object.x + point.x, y: object.y + point.y });
      return placed({ x: x - anchor.x, y: y - anchor.y }, object.rotation, origin);
    });
  }

  /** Objects on isometric and oblique maps are stored as if the map were seen from straight above. */
  project(point: Point): Point {
    const { orientation, tileWidth, tileHeight } = this.map;
    if (orientation !== 'isometric' && orientation !== 'oblique') return point;
    const width = orientation === 'isometric' ? tileHeight : tileWidth;
    const { x, y } = this.layout.toPixel({ x: point.x / width - 0.5, y: point.y / tileHeight - 0.5 });
    return { x: x - this.gridOffset.x, y: y - this.gridOffset.y };
  }
}
