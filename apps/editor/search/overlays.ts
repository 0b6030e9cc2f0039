import { fieldOfView, flowField, reachable, regions, type Point, type ViewOptions } from 'pathwright';
import type { GridGeometry } from '../level/geometry.js';
import type { Endpoints } from '../level/level-data.js';
import type { Overlay } from './messages.js';
import type { TileFinder } from './synced-level.js';

/** Distances are shaded in at most this many bands, from near to far. */
export const BANDS = 12;

function zonesOf(geometry: GridGeometry, zoneAt: (cell: Point) => number): Uint16Array {
  return new Uint16Array(geometry.width * geometry.height).map((_, index) => zoneAt(geometry.pointOf(index)));
}

/** The least of 1, 2, 5, 10, 20… (or of their tenths) that is above `least`. */
function roundInterval(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least || 1));
  return Number((([1, 2, 5].find((factor) => factor * power > least) ?? 10) * power).toPrecision(1));
}

/** Costs that differ by less than this share are the same steps, added in another order. */
const ROUNDING = 1e-9;

export function fieldOverlay(
  kind: 'flow' | 'contours',
  finder: TileFinder,
  geometry: GridGeometry,
  goals: readonly Point[],
  start: Point | undefined,
): Overlay {
  const field = flowField(finder, goals);
  const end = goals.length > 1 ? 'the nearest End' : 'the End';
  const distances = new Float64Array(geometry.width * geometry.height).map((_, cell) =>
    field.distanceAt(geometry.pointOf(cell)),
  );
  const farthest = distances.reduce(
    (most, distance) => (distance < Infinity ? Math.max(most, distance) : most),
    0,
  );
  const interval = roundInterval(farthest / BANDS);
  const zones = new Uint16Array(distances.length).map((_, cell) =>
    distances[cell] < Infinity ? 1 + Math.floor(distances[cell] / interval) : 0,
  );
  if (kind === 'contours') return { kind, zones, caption: `Cost to ${end}: a line every ${interval}` };
  const arrows = new Int32Array(zones.length).map((_, cell) => {
    const next = zones[cell] > 0 ? field.next(geometry.pointOf(cell)) : undefined;
    return next ? geometry.indexOf(next.x, next.y) : -1;
  });
  if (start) {
    // A cell has one arrow, but its best step may depend on the mover's heading, or on the diagonals that it has
    // taken. So from the Start the arrows follow a whole path: the one on screen, if none is cheaper.
    const { path, cost } = finder.find(start, goals);
    const way = cost <= field.distanceAt(start) * (1 + ROUNDING) ? path : field.pathFrom(start);
    const cells = way.map(({ x, y }) => geometry.indexOf(x, y));
    for (let step = 1; step < cells.length; step++) arrows[cells[step - 1]] = cells[step];
  }
  return { kind, zones, arrows, caption: `The next step towards ${end}` };
}

export function rangeOverlay(
  finder: TileFinder,
  geometry: GridGeometry,
  start: Point,
  budget: number,
): Overlay {
  const zones = new Uint16Array(geometry.width * geometry.height);
  const cells = reachable(finder, start, budget);
  for (const { x, y } of cells) zones[geometry.indexOf(x, y)] = 1;
  return { kind: 'range', zones, caption: `Cells within ${budget} of the Start: ${cells.length}` };
}

/** It shades what is out of sight, so that the rest keeps its colours. */
export function sightOverlay(
  finder: TileFinder,
  geometry: GridGeometry,
  start: Point,
  radius: number,
  options: ViewOptions,
): Overlay {
  const zones = new Uint16Array(geometry.width * geometry.height).fill(1);
  const cells = fieldOfView(finder, start, radius, options);
  for (const { x, y } of cells) zones[geometry.indexOf(x, y)] = 0;
  return { kind: 'sight', zones, caption: `Cells in view from the Start: ${cells.length}` };
}

export function regionsOverlay(finder: TileFinder, geometry: GridGeometry): Overlay {
  const all = regions(finder);
  const zones = zonesOf(geometry, (cell) => {
    const region = all.regionAt(cell);
    return region === undefined ? 0 : 1 + (region % 0xffff);
  });
  return { kind: 'regions', zones, caption: `Regions: ${all.count}` };
}

/** The region of the Start, and those of the Ends. */
export function splitOverlay(
  finder: TileFinder,
  geometry: GridGeometry,
  { from, goals }: Endpoints,
): Overlay {
  const all = regions(finder);
  const zoneOf = new Map(goals.map((goal) => [all.regionAt(goal), 2])).set(all.regionAt(from), 1);
  zoneOf.delete(undefined);
  return {
    kind: 'split',
    zones: zonesOf(geometry, (cell) => zoneOf.get(all.regionAt(cell)) ?? 0),
    caption: '',
  };
}
