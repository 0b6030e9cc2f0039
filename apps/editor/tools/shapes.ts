import type { Point } from 'pathwright';
import type { Waypoint } from 'pathwright/formats';
import { distance, minus } from '../level/geometry.js';
import { isSamePoint } from '../level/level-data.js';
import { centreOf } from '../search/waypoints-and-mesh.js';
import { freeName, isJoined, joining } from './place.js';
import type { ToolInput, Tool, Toolbox } from './tool.js';

/** Positions snap to halves of a square, which gives its corners and its centre; to the centre of a hex. */
export function snapped(
  { geometry }: Pick<Toolbox, 'geometry'>,
  { cell, pixel, isShifted }: ToolInput,
): Point {
  if (geometry.grid.stagger && !isShifted) return centreOf(cell);
  const { x, y } = geometry.positionAt(pixel);
  const divisions = isShifted ? 100 : 2;
  return { x: Math.round(x * divisions) / divisions + 0, y: Math.round(y * divisions) / divisions + 0 };
}

/** The nearest of the points within reach. */
function hit<At extends Point>(
  { geometry }: Toolbox,
  points: readonly At[],
  { pixel, reach }: ToolInput,
): At | undefined {
  const away = (point: Point): number => distance(geometry.pixelAt(point), pixel);
  return points.filter((point) => away(point) <= reach).sort((a, b) => away(a) - away(b))[0];
}

export function waypointAt(toolbox: Toolbox, input: ToolInput): Waypoint | undefined {
  return hit(toolbox, toolbox.parts.waypoints.nodes, input);
}

/** Adds a waypoint, or drags the one that is there. */
export const waypoint: Tool = (toolbox, input) => {
  const { nodes, edges } = toolbox.parts.waypoints;
  const old = waypointAt(toolbox, input);
  if (!old && !toolbox.geometry.grid.contains(input.cell)) return undefined;
  const ids = nodes.map(({ id }) => id);
  const id = old?.id ?? freeName(ids, String);
  const move = (to: ToolInput): void => {
    if (!toolbox.geometry.grid.contains(to.cell)) return;
    const node = { id, ...snapped(toolbox, to) };
    toolbox.history.change({
      waypoints: { edges, nodes: old ? nodes.with(nodes.indexOf(old), node) : [...nodes, node] },
    });
  };
  if (!old) move(input);
  return { move };
};

export const edge: Tool = (toolbox, input) =>
  joining(
    toolbox,
    input,
    (at) => waypointAt(toolbox, at),
    (...ends) => {
      const { nodes, edges } = toolbox.parts.waypoints;
      const [from, to] = ends.map((end) => (end as Waypoint).id);
      if (!isJoined(edges, [from, to], Object.is))
        toolbox.history.change({ waypoints: { nodes, edges: [...edges, { from, to }] } });
    },
  );

/** Makes the pending corners an obstacle, if there are enough of them. */
export function closeObstacle({ pending, history, parts }: Toolbox): void {
  const points = [...pending.peek()];
  if (points.length >= 3) history.change({ obstacles: [...parts.obstacles, { points }] });
  pending.value = [];
}

/** Adds a corner; a click on the first or the last one closes the outline. Old corners can be dragged. */
export const obstacle: Tool = (toolbox, input) => {
  const corners = toolbox.pending.peek();
  const { obstacles } = toolbox.parts;
  const held =
    corners.length === 0 &&
    hit(
      toolbox,
      obstacles.flatMap(({ points }) => points),
      input,
    );
  if (held) {
    const moved = (points: Point[], to: ToolInput): Point[] =>
      points.map((point) => (point === held ? snapped(toolbox, to) : point));
    return {
      move: (to) =>
        toolbox.history.change({
          obstacles: obstacles.map((old) => ({ ...old, points: moved(old.points, to) })),
        }),
    };
  }
  const corner = snapped(toolbox, input);
  const ends = [...corners.slice(0, 1), ...corners.slice(-1)];
  if (!hit(toolbox, ends, input) && !ends.some((end) => isSamePoint(end, corner)))
    toolbox.pending.value = [...corners, corner];
  else if (corners.length >= 3) closeObstacle(toolbox);
  return undefined;
};

function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [along, out] = [minus(to, from), minus(point, from)];
  const share = Math.max(
    0,
    Math.min(1, (along.x * out.x + along.y * out.y) / (along.x ** 2 + along.y ** 2 || 1)),
  );
  return distance(out, { x: along.x * share, y: along.y * share });
}

function encloses(polygon: readonly Point[], { x, y }: Point): boolean {
  const crossings = polygon.filter((a, index) => {
    const b = polygon[(index + 1) % polygon.length];
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossings.length % 2 === 1;
}

/** Removes a waypoint with its edges, or else an edge. */
export const removeWaypoint: Tool = (toolbox, input) => {
  const { nodes, edges } = toolbox.parts.waypoints;
  const node = waypointAt(toolbox, input);
  const pixels = new Map(nodes.map((each) => [each.id, toolbox.geometry.pixelAt(each)]));
  const kept = edges.filter(({ from, to }) => {
    if (node) return from !== node.id && to !== node.id;
    const [a, b] = [pixels.get(from), pixels.get(to)];
    return !a || !b || distanceToSegment(input.pixel, a, b) > input.reach / 2;
  });
  if (node || kept.length < edges.length) {
    toolbox.history.change({ waypoints: { nodes: nodes.filter((each) => each !== node), edges: kept } });
  }
  return undefined;
};

export const removeObstacle: Tool = (toolbox, input) => {
  const { obstacles } = toolbox.parts;
  const position = toolbox.geometry.positionAt(input.pixel);
  const index = obstacles.findLastIndex(
    ({ points }) => encloses(points, position) || hit(toolbox, points, input),
  );
  if (index >= 0) toolbox.history.change({ obstacles: obstacles.toSpliced(index, 1) });
  return undefined;
};
