/** The levels of a world, from when they are painted until they are joined. */
import type { LinkOptions } from '../../cells/map/passages.js';
import type { Point } from '../../geometry/point.js';
import type { ClosedEdge, LevelDraft } from '../draft.js';
import type { FilePlace, WallChoice } from '../error.js';
import type { Level, Marker, Route } from '../level.js';
import type { CellBudget } from '../limits.js';
import { fold, goesBy } from '../names.js';
import type { LevelFormat } from '../options.js';
import { listed } from '../printable.js';
import type { CellBox } from '../tiled/map.js';

/** One level, or one floor of a map. */
export interface Piece {
  /** No other piece has it. */
  readonly name: string;
  readonly level: Level;
  readonly place: FilePlace;
  /** Where the level's own pixel (0, 0) lies in the world's pixels. */
  readonly pixel: Point;
  readonly z: number;
  /** What grid-engine calls its floor. */
  readonly charLayer?: string;
  /** The level's cells that belong to the world. */
  readonly box: CellBox;
  /** By cell of the level, 0 where it has no tile, and so gives way to a level that overlaps it. */
  readonly isFilled?: Uint8Array;
  readonly closedEdges: readonly ClosedEdge[];
  readonly markers: readonly Marker[];
  readonly routes: readonly Route[];
}

/** A cell of a piece, in the level's own coordinates. */
export interface PieceCell {
  readonly piece: Piece;
  readonly cell: Point;
}

/** All that a file gives. */
export interface Pieces {
  readonly pieces: readonly Piece[];
  readonly links: readonly {
    readonly from: PieceCell;
    readonly to: PieceCell;
    readonly options: LinkOptions;
  }[];
  /** Whoever steps to the cell lands on the floor of the piece `to`. */
  readonly transitions: readonly (PieceCell & { readonly to: Piece })[];
  readonly wallRule: string;
  readonly notes: readonly string[];
}

export function wholeBox({ grid: { origin, width, height } }: Level): CellBox {
  return { ...origin, width, height };
}

/** The entries that the `level` option chooses. */
export function chosenAmong<Entry extends { readonly name: string }>(
  entries: readonly Entry[],
  level: string | readonly string[] | undefined,
  place: FilePlace,
): Entry[] {
  const names = entries.map(({ name }) => name);
  const wanted = [level ?? []].flat();
  const unknown = wanted.find((one) => !names.some((name) => goesBy(name, one)));
  if (unknown !== undefined) throw place.unknownLevel(unknown, names);
  return entries.filter(({ name }) => level === undefined || wanted.some((one) => goesBy(name, one)));
}

/** A world keeps its cells in square chunks, so a thin level takes more memory than its cells would. */
const LEAST_SIDE = 32;

/** Counts a level against the limit on the size of all layers, which a world's levels share. */
export function spendOn({ grid, place }: LevelDraft, layers: number, budget: CellBudget): void {
  const [width, height] = [grid.width, grid.height].map((side) => Math.max(side, LEAST_SIDE));
  for (let layer = 0; layer < Math.max(1, layers); layer++) budget.spend(width, height, place);
}

/** A painted level whose walls are not yet known to be settled. */
export interface Painted {
  readonly draft: LevelDraft;
  /** Every name by which an option can choose one of its layers. */
  readonly layers: readonly string[];
  /** The layers that hold tiles or values, and so could hold walls that no rule knows. */
  readonly filledLayers: readonly string[];
  readonly choices: () => WallChoice[];
}

/**
 * Checks the walls of all levels together, finishes each, and gives the rules that matched. A meadow may have no walls at all: that is believed if
 * each layer that it fills is also filled in a level whose walls are known.
 */
export function settle(all: readonly Painted[], format: LevelFormat, file: FilePlace): string {
  const { walls } = all[0].draft;
  const layers = all.flatMap(({ layers }) => layers);
  walls.checkLayers(layers, file, () => all.flatMap(({ choices }) => choices()));
  const settled = all.filter(({ draft }) => draft.isSettled);
  const known = new Set(settled.flatMap(({ filledLayers }) => filledLayers).map(fold));
  for (const { draft, filledLayers, choices } of all) {
    const isFamiliar = !walls.usual || filledLayers.every((name) => known.has(fold(name)));
    draft.checkWalls(choices, settled.length > 0 && isFamiliar);
  }
  for (const { draft } of all) draft.finish(format);
  return listed([...new Set(all.flatMap(({ draft }) => [...draft.rules])), ...walls.description]);
}
