/** Gives each member of a knot a spot to start from and a spot to get to. No two share either. */
import { NONE } from '../../core/frontier.js';
import { Heap } from '../../core/heap.js';
import type { Effort } from '../../core/job.js';
import type { Point } from '../../geometry/point.js';
import type { Entrant } from '../model/knot-job.js';
import { seenFrom } from '../surfaces/seam.js';
import { leastBy, squareBetween } from '../surfaces/vector.js';
import { uncross } from '../travel/places.js';
import type { Roadmap } from './roadmap.js';

/** What each in a row that must move up counts for, besides its way, against a whole step. */
const ROW = 0.15;
/** What looking at a spot costs, in expansions. */
const PER_SPOT = 8;

/** The spots from one to the nearest that passes a test; undefined if there is none. */
function* cheapestWay(
  start: number,
  around: (spot: number) => readonly number[],
  test: (spot: number) => boolean,
  costOf: (from: number, to: number) => number = () => 1,
): Effort<number[] | undefined> {
  const reached = new Map([[start, { cost: 0, parent: NONE }]]);
  const heap = new Heap();
  for (heap.push(start, 0, 0); heap.size > 0;) {
    const { top: spot, topKey: cost } = heap;
    heap.pop();
    if (cost > (reached.get(spot)?.cost ?? 0)) continue;
    yield PER_SPOT;
    if (test(spot)) {
      const way: number[] = [];
      for (let at = spot; at !== NONE; at = reached.get(at)?.parent ?? NONE) way.unshift(at);
      return way;
    }
    for (const next of around(spot)) {
      const sum = cost + costOf(spot, next);
      if (sum >= (reached.get(next)?.cost ?? Infinity)) continue;
      reached.set(next, { cost: sum, parent: spot });
      heap.push(next, sum, reached.size);
    }
  }
  return undefined;
}

/**
 * A spot for each of some points, given the nearest to each. Where two have the same, a whole row of them moves up
 * towards one that is free, so that they keep their order. Undefined if there are too few.
 * @param noise Varies the choice of a row, after a failure.
 */
export function* spreadOut(
  roadmap: Roadmap,
  points: readonly Point[],
  nearest: readonly number[],
  noise: () => number,
): Effort<number[] | undefined> {
  const holders = roadmap.spots.map((): number[] => []);
  const seen = (index: number, spot: number): Point =>
    seenFrom(roadmap.seam, points[index], roadmap.spots[spot]);
  const loss = (index: number, from: number, to: number): number =>
    squareBetween(points[index], seen(index, to)) - squareBetween(points[index], seen(index, from));
  // One who is half way to the next spot already is the likeliest to get there.
  const effort = (from: number, to: number): number => {
    const least = Math.min(...holders[from].map((index) => loss(index, from, to)));
    return Math.max(0, least / squareBetween(roadmap.spots[from], roadmap.spots[to])) + ROW + noise();
  };
  nearest.forEach((spot, index) => holders[spot].push(index));
  for (let spot = 0; spot < holders.length; spot++) {
    while (holders[spot].length > 1) {
      const way = yield* cheapestWay(
        spot,
        (at) => roadmap.after(at),
        (at) => holders[at].length === 0,
        effort,
      );
      if (way === undefined) return undefined;
      for (let i = way.length - 1; i > 0; i--) {
        const here = holders[way[i - 1]];
        const mover = leastBy(here, (index) => loss(index, way[i - 1], way[i])) as number;
        holders[way[i]].push(...here.splice(here.indexOf(mover), 1));
      }
    }
  }
  const spots = [...nearest];
  holders.forEach((indices, spot) => indices.forEach((index) => (spots[index] = spot)));
  const places = spots.map((spot, index) => seen(index, spot));
  uncross(points, places, (i, j) => {
    if (!roadmap.areNextTo(nearest[i], nearest[j]) || !roadmap.areNextTo(spots[i], spots[j])) return false;
    [spots[i], spots[j]] = [spots[j], spots[i]];
    return true;
  });
  yield (points.length * points.length) >> 3;
  return spots;
}

/**
 * For each body, its goal or the spot at which its route leaves the roadmap. Of those who leave at one spot, the
 * nearest gets it and the others line up behind. Idle bodies choose last. Undefined if no spot is left for one.
 */
export function* goalsOf(
  roadmap: Roadmap,
  entrants: readonly Entrant[],
  starts: readonly number[],
): Effort<number[] | undefined> {
  const wishes = entrants.map(({ goal, way, end }, index) => {
    return { index, spot: roadmap.spotOf(goal) ?? starts[index], way, end };
  });
  const ending = wishes.filter(({ end }) => end !== undefined);
  const spread = yield* spreadOut(
    roadmap,
    ending.map(({ end }) => end as Point),
    ending.map(({ spot }) => spot),
    () => 0,
  );
  spread?.forEach((spot, i) => (ending[i].spot = spot));
  const others = wishes
    .filter(({ end }) => end === undefined)
    .sort((a, b) => (a.way === b.way ? 0 : a.way - b.way));
  const taken = new Set<number>();
  const goals = [...starts];
  let reached = new Set<number>();
  for (const { index, spot } of [...ending, ...others]) {
    const start = starts[index];
    if (!roadmap.isTwoWay || !reached.has(start)) {
      reached = new Set([start]);
      for (const at of reached) for (const next of roadmap.after(at)) reached.add(next);
      yield 2 * reached.size;
    }
    const isFree = (at: number): boolean => !taken.has(at) && reached.has(at);
    const way =
      (yield* cheapestWay(spot, (at) => roadmap.before(at), isFree)) ??
      (yield* cheapestWay(start, (at) => roadmap.after(at), isFree));
    if (way === undefined) return undefined;
    taken.add((goals[index] = way[way.length - 1]));
  }
  return goals;
}
