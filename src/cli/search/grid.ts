import type { CellFinder } from '../../cells/cell-finder.js';
import type { GridResult, QueryOptions } from '../../cells/search/query.js';
import type { WatchedNode } from '../../core/trace.js';
import { finderFor } from '../../formats/finder.js';
import type { Level } from '../../formats/level.js';
import { listed } from '../../formats/printable.js';
import type { Point } from '../../geometry/point.js';
import { cornersOf } from '../../paths/corners.js';
import { smoothPath } from '../../paths/smooth.js';
import type { MoverFlags, SearchFlags } from '../flags.js';
import { cellsAt, endsAt, type Place } from '../places.js';
import { placeText, pointText, rounded } from '../wording.js';
import type { Answer } from './answer.js';

export interface GridAnswer extends Answer {
  readonly result: GridResult & { readonly waypoints?: Point[] };
  /** Empty unless the search was watched. */
  readonly explored: WatchedNode<Point>[];
}

export function finderOf(level: Level, flags: SearchFlags): CellFinder {
  const { estimate, size, diagonalCost } = flags;
  const forSquares = (size && '--size') ?? (estimate && '--estimate') ?? (diagonalCost && '--diagonal-cost');
  if (level.grid.kind === 'hex' && forSquares) throw new Error(`${forSquares} does not apply to hexes`);
  return finderFor(level, moverOf(level, flags));
}

/** The flags that are a finder's options. */
export function moverOf(
  { diagonals }: Pick<Level, 'diagonals'>,
  { algorithm, estimate, weight, size, diagonalCost, turnCost }: SearchFlags,
): Pick<SearchFlags, 'algorithm' | 'estimate' | 'weight' | 'size' | 'diagonalCost' | 'turnCost'> {
  if (diagonalCost && diagonals === 'never')
    throw new Error(
      '--diagonal-cost needs diagonals, but their rule is never; choose another with --diagonals',
    );
  return { algorithm, estimate, weight, size, diagonalCost, turnCost };
}

export function queryOf(
  level: Level,
  { within, heading, block, ally }: MoverFlags,
): QueryOptions & { blockers?: Point[] } {
  const { headings } = level.grid;
  if (heading && !headings.includes(heading))
    throw new Error(`--heading is ${heading}, but these hexes only have ${headings.join(', ')}`);
  const [blockers, allies] = [cellsAt(level, '--block', block), cellsAt(level, '--ally', ally)];
  return { within, heading, blockers: block && blockers, allies: ally && allies };
}

export function searchGrid(level: Level, flags: SearchFlags, watch = false): GridAnswer {
  const { closest, maxExpansions, smooth, corners, radius } = flags;
  if (radius !== undefined && !smooth)
    throw new Error('--radius needs --smooth or --mesh; on cells, use --size');
  const [start] = endsAt(level, '--from', flags.from);
  const goals = endsAt(level, '--to', flags.to);
  const finder = finderOf(level, flags);
  const query = queryOf(level, flags);
  const { blockers, heading } = query;
  const search = finder.begin(start, goals, { ...query, closest, maxExpansions, watch });
  const result = search.finish();
  const { path } = result;
  let waypoints: Point[] | undefined;
  if (smooth) waypoints = smoothPath(finder, path, { radius, blockers, heading });
  else if (corners) waypoints = cornersOf(finder, path);

  const end = path.at(-1) ?? start;
  const reached = goals.find(({ x, y }) => x === end.x && y === end.y);
  return {
    result: { ...result, waypoints },
    explored: watch ? search.nodes() : [],
    from: placeText(start),
    to: reached && path.length > 0 ? placeText(reached) : goalsText(goals, flags.within),
    end: pointText(end),
    details: [
      ...(result.status === 'found' && !reached ? [`Ends at ${pointText(end)}`] : []),
      ...result.links.map(({ index, link }) => {
        const ends = `from ${pointText(path[index])} to ${pointText(path[index + 1])}`;
        return `Takes the link ${link.name ? `${link.name} ` : ''}${ends}, cost ${rounded(link.cost)}`;
      }),
      ...(waypoints?.length ? [`Waypoints: ${waypoints.map(pointText).join(' ')}`] : []),
    ],
    sketch: { start, goals, trail: path, waypoints, blockers },
  };
}

export function goalsText(goals: readonly Place[], within = 0): string {
  const near = within > 0 ? `within ${within} of ` : '';
  return `${near}${goals.length > 1 ? 'any of ' : ''}${listed(goals.map(placeText), 4)}`;
}
