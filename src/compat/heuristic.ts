/** Guesses the length of the way from the columns and rows still to cross, both 0 or more. */
export type HeuristicFunction = (dx: number, dy: number) => number;

/** The built-in heuristics. */
export const Heuristic = {
  manhattan: (dx: number, dy: number): number => dx + dy,
  euclidean: (dx: number, dy: number): number => Math.sqrt(dx * dx + dy * dy),
  octile: (dx: number, dy: number): number => Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy),
  chebyshev: (dx: number, dy: number): number => Math.max(dx, dy),
};

/** The options of a finder that takes a heuristic. */
export interface Heuristic {
  /** A function of your own steers the search. A built-in one gives way to the exact search, which is faster. */
  heuristic?: HeuristicFunction | undefined;
}

const { manhattan, octile, euclidean, chebyshev } = Heuristic;

export function isBuiltIn(heuristic: HeuristicFunction): boolean {
  return (
    heuristic === manhattan || heuristic === octile || heuristic === euclidean || heuristic === chebyshev
  );
}
