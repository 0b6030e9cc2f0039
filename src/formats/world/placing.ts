/** Lays pieces, which lie at pixels, on one grid of cells. */
import { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import { show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import { checkPlainGrid } from '../../world/map/check-grid.js';
import { checkWorldPoint, type WorldPoint } from '../../world/map/point.js';
import type { FilePlace } from '../error.js';
import { listed } from '../printable.js';
import { tally } from '../selection.js';
import type { Piece } from './pieces.js';

interface Placing {
  readonly layout: PixelLayout;
  /** For each piece, what to add to its cells. */
  readonly offsets: WorldPoint[];
  readonly notes: string[];
}

/**
 * The grid lies where most pieces have theirs, so a world that was moved as a whole stays exact. Any other piece moves to
 * the nearest cell. Pieces that touch lie off the grid by the same amount, so they still touch afterwards.
 */
export function placeAll(pieces: readonly Piece[], file: FilePlace): Placing {
  const [first] = pieces;
  for (const piece of pieces) {
    piece.place.blame(() => checkPlainGrid('the level', piece.level.grid));
    if (cellsOf(piece) === cellsOf(first)) continue;
    const clash = `${show(first.name)} has ${cellsOf(first)}, but ${show(piece.name)} has ${cellsOf(piece)}`;
    throw file.error(`${clash}; a world's cells are all alike, so choose some with the level option`);
  }
  const centres = pieces.map(({ level, pixel }) => {
    const { x, y } = level.layout.toPixel({ x: 0, y: 0 });
    return { x: x + pixel.x, y: y + pixel.y };
  });
  const { options } = first.level.layout;
  const [[commonest]] = tally(centres.map((centre) => missOf(centre, first.level.layout)));
  const [x, y] = commonest.split(', ').map(Number);
  const offset = { x: options.offset.x + x, y: options.offset.y + y };
  const layout = new PixelLayout(first.level.grid, { ...options, offset });
  const moved = pieces.flatMap(({ name }, index) => {
    const miss = missOf(centres[index], layout);
    return miss === '0, 0' ? [] : `${show(name)} by (${miss}) pixels`;
  });
  return {
    layout,
    offsets: pieces.map(({ z, place }, index) =>
      place.blame(() => ({ ...checkWorldPoint('its first cell', { ...layout.toCell(centres[index]), z }) })),
    ),
    notes:
      moved.length > 0
        ? [`levels lie off the grid, and are moved to the nearest cell: ${listed(moved)}`]
        : [],
  };
}

/** How far a pixel is from the centre of its cell, as text so that it can be compared. */
function missOf(pixel: Point, layout: PixelLayout): string {
  const centre = layout.toPixel(layout.toCell(pixel));
  return [pixel.x - centre.x, pixel.y - centre.y].map((gap) => Number(gap.toFixed(3))).join(', ');
}

function cellsOf({ level }: Piece): string {
  const { projection, tileWidth, tileHeight, skew } = level.layout.options;
  const lean = projection === 'oblique' ? `, skewed by (${skew.x}, ${skew.y})` : '';
  return `${projection} tiles of ${tileWidth}x${tileHeight} pixels${lean}`;
}
