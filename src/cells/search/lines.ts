/** A line is a direction, the count of all its steps, a second direction, the count of those, and its last cell. */
export const LINE = 5;

/** A path as a start, and straight lines from there. A line mixes steps in two directions evenly, as Bresenham's does. */
export interface Lines {
  readonly start: number;
  /** They fill the array up to `end`. One may have no steps. */
  readonly lines: Int32Array;
  readonly end: number;
  /** The number of steps. */
  readonly length: number;
}

/** Follows lines over one network. */
export interface Walker {
  /** The outcome of `walk`, held here so that no float crosses a call boxed. Infinity if a step is not allowed. */
  readonly cost: number;
  end: number;
  /** @param count All the steps, of which `seconds` go in the second direction. */
  walk(start: number, first: number, count: number, second?: number, seconds?: number): void;
  /** Whether a line is legal and costs just this. If so, `end` is where it leads. */
  fits(cost: number, start: number, first: number, count: number, second?: number, seconds?: number): boolean;
  cellsAlong(path: Lines): number[];
}
