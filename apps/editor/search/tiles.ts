import { smoothPath, type Algorithm, type GridResult, type Point } from 'pathwright';
import { distance, type GridGeometry } from '../level/geometry.js';
import { isSamePoint, type Endpoints } from '../level/level-data.js';
import {
  finish,
  linesOf,
  listingOf,
  QUICK_STEPS,
  SLICE,
  timed,
  type Lines,
  type Outcome,
  type Pause,
  type SearchRequest,
} from './messages.js';
import type { SyncedLevel, TileFinder } from './synced-level.js';
import { moverOptions } from './mover.js';
import { MOST_STEPS, record } from './timeline.js';

/** What is wrong with a trip. */
export const WHY = {
  blockedStart: 'The Start is on a blocked cell.',
  steppedOut: 'A mover may still step out, so it has a path.',
  tightStart: 'The mover is too big to stand at the Start.',
  blockedEnd: 'The End is on a blocked cell.',
  tightEnd: 'The mover is too big to stand at the End.',
  tightWay: 'The mover is too big: a one-cell mover would get through.',
  separate: 'The Start and the End are in separate regions.',
} as const;

export async function searchTiles(
  synced: SyncedLevel,
  { levelData, settings, isMidStroke }: SearchRequest,
  endpoints: Endpoints,
  algorithm: Algorithm,
  pause: Pause,
): Promise<Outcome> {
  const { from, goals } = endpoints;
  const options = moverOptions(levelData, settings, algorithm);
  const finder = synced.finder(options);
  for (const build = finder.beginBuild(); !build.step(SLICE);) await pause();
  const result = await timed(() => finder.begin(from, goals), pause);
  const { cost, milliseconds } = result;
  let { expanded } = result;
  const path = settings.smooth && cost < Infinity ? smoothPath(finder, result.path) : result.path;

  let timeline;
  if (settings.showSearch && expanded > 0 && (!isMidStroke || expanded <= QUICK_STEPS)) {
    // Watching slows a search, so the one that is timed is not the one that is shown.
    const watched = finder.begin(from, goals, { watch: true, maxExpansions: MOST_STEPS });
    // It may also break ties another way, and the count must be that of the replay.
    if ((await finish(watched, pause)).status === result.status) expanded = watched.expanded;
    timeline = await record(watched, algorithm, synced.geometry, pause);
  }
  const why = await faultOf(synced, finder, endpoints, result, pause);
  const status = result.status === 'unreachable' ? 'unreachable' : why ? 'stepped-out' : 'found';
  return {
    ...{ status, why, cost, expanded, milliseconds, timeline },
    ...{ listing: listingOf(path), length: path.length },
    ...drawn(synced.geometry, result, path, options.size),
  };
}

async function faultOf(
  synced: SyncedLevel,
  finder: TileFinder,
  { from, goals }: Endpoints,
  result: GridResult,
  pause: Pause,
): Promise<string | undefined> {
  if (synced.level.grid.costAt(from) === Infinity)
    return result.status === 'found' ? WHY.steppedOut : WHY.blockedStart;
  if (finder.costAt(from) === Infinity) return WHY.tightStart;
  if (result.status !== 'unreachable') return undefined;
  if (result.reason === 'goal-blocked') return WHY.blockedEnd;
  if (result.reason === 'mover-too-big') return WHY.tightEnd;
  const isLarge = 'size' in finder && finder.size.width * finder.size.height > 1;
  const wouldFit = isLarge && (await finish(synced.finder().begin(from, goals), pause)).status === 'found';
  return wouldFit ? WHY.tightWay : WHY.separate;
}

/** The path runs through the middle of the body, and breaks where it takes a link or wraps round the map. */
function drawn(
  { layout }: GridGeometry,
  result: GridResult,
  path: readonly Point[],
  size = { width: 1, height: 1 },
): { line: Lines; dots: Lines } {
  const pixelOf = ({ x, y }: Point): Point =>
    layout.toPixel({ x: x + (size.width - 1) / 2, y: y + (size.height - 1) / 2 });
  const jumps = result.path.flatMap((to, index) => {
    const from = result.path[index - 1];
    return from && distance(from, to) > 2 ? { from, to } : [];
  });
  const strokes: Point[][] = [[]];
  path.forEach((point, index) => {
    if (
      index > 0 &&
      jumps.some(({ from, to }) => isSamePoint(to, point) && isSamePoint(from, path[index - 1]))
    ) {
      strokes.push([]);
    }
    strokes[strokes.length - 1].push(pixelOf(point));
  });
  return { line: linesOf(strokes), dots: linesOf([strokes.flat()]) };
}
