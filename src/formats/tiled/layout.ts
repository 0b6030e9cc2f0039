/** Which cells a Tiled map has, and where Tiled draws them. */
import { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import type { Point } from '../../geometry/point.js';
import { Grid } from '../../grid/grid.js';
import { HexGrid } from '../../hex/hex-grid.js';
import { flagOf, propertyOf } from '../names.js';
import { tally } from '../selection.js';
import { unionOf, type CellBox, type TiledChunk, type TiledLayer, type TiledMap } from './map.js';

/**
 * Where the grid lies: with the layers that have no offset or, if all have one, with the commonest. So a map
 * that was moved as a whole keeps its cells, and a lone backdrop moves nothing.
 */
export function gridOffset({ tileLayers }: TiledMap): Point {
  const offsets = tally(tileLayers.map(({ offset }) => `${offset.x} ${offset.y}`)).map(([offset]) => offset);
  const [x, y] = offsets.length === 0 || offsets.includes('0 0') ? [0, 0] : offsets[0].split(' ').map(Number);
  return { x, y };
}

/** The whole cells by which a tile layer's offset moves it. On other maps an offset only draws height. */
export function shiftOf(map: TiledMap, { offset }: TiledLayer, base: Point): Point {
  if (map.orientation !== 'orthogonal') return { x: 0, y: 0 };
  const cells = (pixels: number, size: number): number =>
    Math.sign(pixels) * Math.ceil(Math.abs(pixels) / size - 0.5) + 0;
  return { x: cells(offset.x - base.x, map.tileWidth), y: cells(offset.y - base.y, map.tileHeight) };
}

/** The property of a map whose empty cells are no part of it. Tiled pads chunks when it saves, so they cannot say so. */
export const ENDS_WITH_TILES = 'emptyIsOutside';

/** The property of a map that names its level, as Tiled has no field for that. */
export const LEVEL_NAME = 'levelName';

export function endsWithTiles({ properties }: TiledMap): boolean {
  return flagOf(propertyOf(properties, ENDS_WITH_TILES)) === true;
}

/** For each row of a chunk that has tiles, the box from its first to its last. */
function filledPart({ x, y, width, height, gids }: TiledChunk): CellBox[] {
  return Array.from({ length: height }, (_, row) => {
    const cells = gids.subarray(row * width, (row + 1) * width);
    const first = cells.findIndex(Boolean);
    return first < 0
      ? []
      : { x: x + first, y: y + row, width: cells.findLastIndex(Boolean) - first + 1, height: 1 };
  }).flat();
}

/** @param isTight Whether an infinite map ends with its tiles, and not with its chunks. */
export function boundsOf(map: TiledMap, isTight = endsWithTiles(map)): CellBox {
  if (!map.infinite) return map.bounds;
  const base = gridOffset(map);
  const boxes = map.tileLayers.flatMap((layer) => {
    const shift = shiftOf(map, layer, base);
    const chunks = isTight ? layer.chunks.flatMap(filledPart) : layer.chunks;
    return chunks.map(({ x, y, width, height }) => ({ x: x + shift.x, y: y + shift.y, width, height }));
  });
  return boxes.length === 0 ? map.bounds : unionOf(boxes);
}

export function gridOf(map: TiledMap): Grid | HexGrid {
  const { x, y, width, height } = boundsOf(map);
  const { orientation, staggerAxis: axis, staggerIndex: index } = map;
  const origin = { x, y };
  if (orientation === 'hexagonal')
    return new HexGrid(width, height, {
      origin,
      orientation: axis === 'y' ? 'pointy' : 'flat',
      offset: index,
    });
  return new Grid(width, height, {
    origin,
    stagger: orientation === 'staggered' ? { axis, index } : undefined,
  });
}

export function layoutOf(map: TiledMap, grid: Grid | HexGrid): PixelLayout {
  const { orientation, tileWidth, tileHeight } = map;
  const offset = gridOffset(map);
  const flat = { tileWidth, tileHeight, offset };
  if (orientation === 'orthogonal') return new PixelLayout(grid, flat);
  if (orientation === 'oblique')
    return new PixelLayout(grid, { ...flat, projection: orientation, skew: map.skew });
  if (orientation === 'isometric') {
    const top = { x: offset.x + (map.height * tileWidth) / 2, y: offset.y };
    return new PixelLayout(grid, { ...flat, projection: orientation, offset: top });
  }
  const side = orientation === 'hexagonal' ? map.hexSideLength : 0;
  return new PixelLayout(grid, { ...staggeredSize(map, side, map.staggerAxis), hexSideLength: side, offset });
}

/** The size at which Tiled lays out staggered and hex tiles: it rounds each slanted half down to whole pixels. */
export function staggeredSize(
  { tileWidth, tileHeight }: Pick<TiledMap, 'tileWidth' | 'tileHeight'>,
  side: number,
  axis: 'x' | 'y',
): Pick<TiledMap, 'tileWidth' | 'tileHeight'> {
  const even = (size: number, straight: number): number =>
    2 * Math.floor((size - straight) / 2) + straight || size;
  return {
    tileWidth: even(tileWidth, axis === 'x' ? side : 0),
    tileHeight: even(tileHeight, axis === 'y' ? side : 0),
  };
}
