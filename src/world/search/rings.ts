import type { Metric } from '../../cells/geometry/metric.js';
import { TOLERANCE } from '../../core/frontier.js';
import { Heap } from '../../core/heap.js';
import { FARTHEST, type Area, type WorldPoint } from '../map/point.js';
import { lengthOf } from '../tables/link-index.js';
import { CHORE, endsChore, type Chores } from './pacer.js';
import { Place, placeAround } from './place.js';
import type { WorldQuery } from './query.js';

/** The most cells that the looks round the goals take in. */
const WIDEST_LOOK = 2 ** 20;

/** Where to look round one goal: on one floor, and there inside a box. */
interface Patch {
  readonly centre: WorldPoint;
  readonly box: Place;
}

const EVERYWHERE = new Place(-FARTHEST, -FARTHEST, FARTHEST, FARTHEST, 0);

/**
 * The cells round a goal that is out of reach, in rings of equal distance, nearest first. Between rings it yields after
 * each chore. It ends early where they lie too far out to look for.
 * @param floors Those that may be reached. It looks on the nearest of them.
 * @param bounds Hold every open cell, if the world has an end.
 * @param mayBeReached Is asked about a cell when its ring is next.
 */
export function* ringsAround(
  query: WorldQuery,
  floors: readonly number[],
  bounds: readonly Area[] | undefined,
  mayBeReached: (node: number) => boolean,
): Generator<WorldPoint[] | typeof CHORE, undefined> {
  const { network } = query;
  const { metric } = query.mover;
  const patches = patchesOf(query, floors, bounds);
  const nearest = patches.reduce(
    (least, { centre, box }) => Math.min(least, box.lengthFrom(metric, centre.x, centre.y)),
    Infinity,
  );
  const heap = new Heap();
  let room = WIDEST_LOOK * query.share;
  for (let seen = -1, depth = 1; patches.length > 0; depth *= 2) {
    const radius = nearest + depth;
    const areas = patches.map((patch) => areaWithin(patch, radius, metric));
    const cells = areas.reduce((sum, { width, height }) => sum + width * height, 0);
    // Once the areas fill their boxes, one last look takes in their corners.
    const limit = areas.every((area, i) => fills(area, patches[i].box)) ? Infinity : radius;
    if ((room -= cells) < 0) return;
    yield* scan(query, patches, areas, seen, limit, heap);
    while (heap.size > 0) {
      const ring: WorldPoint[] = [];
      for (
        let taken = 0, least = heap.topKey;
        heap.size > 0 && heap.topKey * TOLERANCE <= least;
        heap.pop()
      ) {
        if (mayBeReached(heap.top)) ring.push(network.placeOf(heap.top));
        if (endsChore(++taken)) yield CHORE;
      }
      yield ring.length > 0 ? ring : CHORE;
    }
    if ((seen = limit) === Infinity) return;
  }
}

/** Puts into a heap, by distance, the start and the open cells that lie farther than `seen` and within `limit`. */
function* scan(
  { network, numbering, mover, start }: WorldQuery,
  patches: readonly Patch[],
  areas: readonly Area[],
  seen: number,
  limit: number,
  heap: Heap,
): Chores<void> {
  const home = network.placeOf(start);
  let scanned = 0;
  for (const [i, { x: left, y: top, z, width, height }] of areas.entries()) {
    const { centre } = patches[i];
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        if (endsChore(++scanned)) yield CHORE;
        const distance = lengthOf(mover.metric, Math.abs(x - centre.x), Math.abs(y - centre.y));
        if (distance * TOLERANCE <= seen || distance * TOLERANCE > limit) continue;
        const isHome = x === home.x && y === home.y && z === home.z;
        if (isHome || network.table.costAt(x, y, z) < Infinity)
          heap.push(numbering.nodeAt(x, y, z), distance, scanned);
      }
    }
  }
}

function patchesOf(
  { goal, network, start }: WorldQuery,
  floors: readonly number[],
  bounds: readonly Area[] | undefined,
): Patch[] {
  const home = network.placeOf(start);
  const gaps = goal.targets.flatMap(({ x, y, z: goalZ }) =>
    floors.map((z) => ({ centre: { x, y, z }, gap: Math.abs(z - goalZ) })),
  );
  const leastGap = gaps.reduce((least, { gap }) => Math.min(least, gap), Infinity);
  return gaps.flatMap(({ centre, gap }) => {
    if (gap > leastGap) return [];
    if (bounds === undefined) return { centre, box: EVERYWHERE };
    const corners = bounds.flatMap(({ x, y, z, width, height }) => [
      { x, y, z },
      { x: x + width - 1, y: y + height - 1, z },
    ]);
    const points = [...corners, home].filter(({ z }) => z === centre.z);
    return points.length > 0 ? { centre, box: placeAround(points, 0, 0) } : [];
  });
}

/** A part of a patch that holds all its cells within a radius. */
function areaWithin({ centre: { x, y, z }, box }: Patch, radius: number, metric: Metric): Area {
  // A way is as long as either of its sides, and at least this share of the other.
  const share = 1 + metric.saving;
  const across = Math.ceil(radius - share * Math.max(0, box.top - y, y - box.bottom));
  const down = Math.ceil(radius - share * Math.max(0, box.left - x, x - box.right));
  const left = Math.max(box.left, x - across);
  const top = Math.max(box.top, y - down);
  const width = Math.max(0, Math.min(box.right, x + across) - left + 1);
  return {
    x: left,
    y: top,
    z,
    width,
    height: width && Math.max(0, Math.min(box.bottom, y + down) - top + 1),
  };
}

function fills({ width, height }: Area, { left, top, right, bottom }: Place): boolean {
  return width > right - left && height > bottom - top;
}
