import type { Point } from '../../geometry/point.js';
import type { Properties } from '../options.js';

/** An LDtk project as its files have it. */
export interface LdtkProject {
  readonly version: string;
  /** Those of every world, in order. */
  readonly levels: readonly LdtkLevel[];
}

/** One level of a project. Positions and sizes are in pixels. */
export interface LdtkLevel {
  readonly name: string;
  /** Undefined unless the project has several worlds. */
  readonly world: string | undefined;
  /** `'Free'`, `'GridVania'`, `'LinearHorizontal'` or `'LinearVertical'`. */
  readonly worldLayout: string | undefined;
  /** Meaningless in the linear layouts. */
  readonly worldPosition: Point;
  /** Levels of a greater depth lie above it. */
  readonly worldDepth: number;
  readonly width: number;
  readonly height: number;
  /** The directions in which other levels touch it. */
  readonly neighbours: readonly string[];
  /** Top first. */
  readonly layers: readonly LdtkLayer[];
}

/** One layer of a level. */
export interface LdtkLayer {
  readonly name: string;
  /** `'IntGrid'`, `'Entities'`, `'Tiles'` or `'AutoLayer'`. */
  readonly type: string;
  /** In cells. */
  readonly width: number;
  readonly height: number;
  /** The side of a cell, in pixels. */
  readonly gridSize: number;
  /** In pixels. */
  readonly offset: Point;
  /** Of an IntGrid layer, row by row, with 0 for empty; else of length 0. */
  readonly values: Uint32Array;
  /** What the project says about each IntGrid value. */
  readonly legend: ReadonlyMap<
    number,
    {
      readonly name: string | undefined;
      readonly color: string | undefined;
      readonly group: string | undefined;
    }
  >;
  readonly tiles: readonly LdtkTile[];
  readonly entities: readonly LdtkEntity[];
}

/** A tile, at the pixel of its top left corner within the layer. */
export interface LdtkTile extends Point {
  readonly id: number;
  /** The enum values that its tileset tags it with. */
  readonly tags: readonly string[];
  /** The custom data that its tileset gives it, as typed; else empty. */
  readonly data: string;
}

/** An entity, at the pixel of its pivot within the layer. */
export interface LdtkEntity extends Point {
  /** What references call it; empty in a file from before LDtk 1.0. */
  readonly iid: string;
  readonly name: string;
  readonly tags: readonly string[];
  readonly width: number;
  readonly height: number;
  /** From (0, 0) at its top left to (1, 1) at its bottom right. */
  readonly pivot: Point;
  readonly fields: Properties;
}
