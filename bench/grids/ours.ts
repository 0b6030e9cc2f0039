import { timeMedian } from '../timing.js';

export const MOVING_AI = { diagonals: 'no-corner-cutting' } as const;

interface Finder<Place> {
  find(from: Place, to: NoInfer<Place>): { readonly cost: number };
}

interface Trip<Place> {
  readonly from: Place;
  readonly to: Place;
  readonly length: number;
}

/** Mean milliseconds a query, in the median of several passes over the problems. */
export function timeQueries<Place>(finder: Finder<Place>, problems: readonly Trip<Place>[]): number {
  return timeMedian(() => problems.forEach(({ from, to }) => finder.find(from, to))) / problems.length;
}

/** As `timeQueries`, but throws unless every answer has its published length. */
export function timeChecked<Place>(finder: Finder<Place>, problems: readonly Trip<Place>[]): number {
  for (const { from, to, length } of problems) {
    const { cost } = finder.find(from, to);
    if (Math.abs(cost - length) > 0.011) throw new Error(`A path of ${length} was answered with ${cost}`);
  }
  return timeQueries(finder, problems);
}
