import { CellMap, MAP_OPTIONS, type MapOptions } from '../cells/map/cell-map.js';
import { checkStagger, COMPASS, type Size, type Stagger, type Tiling } from '../cells/geometry/lattice.js';
import { fromArray, fromMatrix, fromText } from '../cells/map/read.js';
import type { Terrain } from '../cells/map/terrain.js';
import { checkObject, checkOptions, checkPositive } from '../core/check.js';

export interface GridOptions extends MapOptions {
  /**
   * The length of a step across and of a step down, for cells that are not square. A diagonal step is as long as
   * the cell's diagonal. The default is 1 by 1.
   */
  readonly cellSize?: Size;
  /**
   * Makes a staggered isometric map, as in Tiled: diamonds, with every other row or column shifted. Straight steps
   * cross a diamond's four edges, and diagonal steps cross its corners.
   */
  readonly stagger?: Stagger;
}

// prettier-ignore
const SQUARE_MOVES = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]] as const;

function tilingOf({ cellSize = { width: 1, height: 1 }, stagger }: GridOptions): Tiling {
  checkObject('cellSize', cellSize, '{ width, height }');
  const width = checkPositive('cellSize.width', cellSize.width);
  const height = checkPositive('cellSize.height', cellSize.height);
  const diagonal = Math.sqrt(width * width + height * height);
  const lengths = [width, diagonal, height, diagonal, width, diagonal, height, diagonal];
  if (stagger === undefined)
    return { kind: 'square', headings: COMPASS, lengths, moves: SQUARE_MOVES, stagger };
  if (width !== height)
    throw new RangeError(`cellSize is ${width} by ${height}, but staggered cells have equal sides`);
  // Diamonds are the square grid turned 45 degrees clockwise.
  return {
    kind: 'staggered',
    headings: [...COMPASS.slice(1), COMPASS[0]],
    lengths,
    moves: SQUARE_MOVES.map(([x, y]) => [x - y, x + y]),
    stagger: checkStagger(stagger),
  };
}

/**
 * A map of square cells: a terrain for each cell, and a cost for each terrain. Searches never write to it,
 * and it may be edited at any time.
 */
export class Grid extends CellMap {
  readonly kind: 'square' | 'staggered';
  readonly cellSize: Size;

  /** A map of one terrain, open floor by default. */
  constructor(width: number, height: number, options: GridOptions = {}) {
    checkOptions('The grid', options, [...MAP_OPTIONS, 'cellSize', 'stagger']);
    const tiling = tilingOf(options);
    super(tiling, width, height, options);
    this.kind = tiling.stagger ? 'staggered' : 'square';
    this.cellSize = Object.freeze({ width: tiling.lengths[0], height: tiling.lengths[2] });
  }

  /**
   * Reads a map with one character for each cell, and one line for each row. `.`, `S` and `G` cost 1, `#` blocks,
   * and a digit costs its value. `>`, `<`, `^` and `v` are one-way floor. Other characters need an entry in
   * `costs`.
   *
   * The text may have a byte order mark, any line ends, blank lines around it and a common indent. If `costs` has
   * an entry for the space, nothing is trimmed from a row.
   *
   * Text of only 0s and 1s is refused until `costs` has both, because either could be the wall.
   */
  static fromText(text: string, options: GridOptions = {}): Grid {
    return fromText(Grid, text, options);
  }

  /**
   * Reads `rows[y][x]` as the terrain of each cell. Of numbers, 0 costs 1 and 1 blocks, unless `costs` says
   * otherwise. Strings are read as in {@link Grid.fromText}.
   */
  static fromMatrix(rows: ArrayLike<ArrayLike<Terrain>>, options: GridOptions = {}): Grid {
    return fromMatrix(Grid, rows, options);
  }

  /** As {@link Grid.fromMatrix}, with the rows one after another in an array or a typed array. */
  static fromArray(cells: ArrayLike<Terrain>, width: number, options: GridOptions = {}): Grid {
    return fromArray(Grid, cells, width, options);
  }
}
