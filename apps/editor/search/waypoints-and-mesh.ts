import type { Algorithm, Point } from 'pathwright';
import { graphOf, type Waypoint } from 'pathwright/formats';
import { GraphFinder } from 'pathwright/graph';
import { NavMesh, NavMeshFinder } from 'pathwright/navmesh';
import { distance } from '../level/geometry.js';
import type { Endpoints } from '../level/level-data.js';
import {
  idle,
  linesOf,
  listingOf,
  timed,
  type SearchResponse,
  type Outcome,
  type Pause,
} from './messages.js';
import type { SyncedLevel } from './synced-level.js';

/** The position of a cell's centre, in cells of this size. */
export function centreOf({ x, y }: Point, size = { width: 1, height: 1 }): Point {
  return { x: (x + 0.5) * size.width, y: (y + 0.5) * size.height };
}

function nearestWaypoint(nodes: readonly Waypoint[], cell: Point): Waypoint {
  const centre = centreOf(cell);
  return nodes.reduce((best, node) => (distance(node, centre) < distance(best, centre) ? node : best));
}

/** The ids of the waypoint nearest the Start, and of those nearest each End. */
export function waypointEnds(
  nodes: readonly Waypoint[],
  { from, goals }: Endpoints,
): [from: string, to: string[]] {
  return [
    nearestWaypoint(nodes, from).id,
    [...new Set(goals.map((goal) => nearestWaypoint(nodes, goal).id))],
  ];
}

export async function searchWaypoints(
  { level, geometry }: SyncedLevel,
  endpoints: Endpoints,
  algorithm: Algorithm,
  pause: Pause,
): Promise<Outcome> {
  const { nodes } = level.waypoints;
  if (nodes.length < 2) return idle('Place two or more waypoints, and join them with edges.');
  const [from, to] = waypointEnds(nodes, endpoints);
  const finder = new GraphFinder(graphOf(level), { algorithm });
  const result = await timed(() => finder.begin(from, to), pause);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const path = result.path.flatMap((id) => byId.get(id) ?? []);
  const why =
    result.status === 'found'
      ? undefined
      : `No edges lead from waypoint ${from} to waypoint ${to.join(' or ')}.`;
  return outcomeOf({ ...result, path }, why, (position) => geometry.pixelAt(position));
}

function outcomeOf(
  {
    cost,
    expanded,
    milliseconds,
    path,
  }: Pick<Outcome, 'cost' | 'expanded' | 'milliseconds'> & { path: Point[] },
  why: string | undefined,
  pixelOf: (position: Point) => Point,
): Outcome {
  const line = linesOf([path.map(pixelOf)]);
  const status = why ? 'unreachable' : 'found';
  return {
    status,
    why,
    cost,
    expanded,
    milliseconds,
    listing: listingOf(path),
    length: path.length,
    line,
    dots: line,
  };
}

const OFF_MESH = {
  'start-off-mesh': 'The Start is off the mesh: it is blocked, or the mover is too big to stand there.',
  'goal-off-mesh': 'The End is off the mesh: it is blocked, or the mover is too big to stand there.',
  'no-goal': 'There is no End.',
  'no-route': 'The Start and the End are on separate parts of the mesh.',
} as const;

export async function searchMesh(
  { level, geometry }: SyncedLevel,
  endpoints: Endpoints | undefined,
  radius: number,
  pause: Pause,
): Promise<Partial<SearchResponse>> {
  const { grid, obstacles } = level;
  if (grid.kind !== 'square') return { outcomes: [idle('A mesh needs a level of square cells.')] };
  const { cellSize } = grid;
  const pixelOf = ({ x, y }: Point): Point =>
    geometry.pixelAt({ x: x / cellSize.width, y: y / cellSize.height });
  const navMesh = NavMesh.fromLevel({ grid, obstacles }, { radius });
  const mesh = linesOf(navMesh.polygons.map((polygon) => [...polygon, polygon[0]].map(pixelOf)));
  if (endpoints === undefined) return { mesh };
  const finder = new NavMeshFinder(navMesh);
  const [from, ...to] = [endpoints.from, ...endpoints.goals].map((cell) => centreOf(cell, cellSize));
  const result = await timed(() => finder.begin(from, to), pause);
  const why = result.status === 'unreachable' ? OFF_MESH[result.reason] : undefined;
  return { mesh, outcomes: [outcomeOf(result, why, pixelOf)] };
}
