import type { Point, Size } from 'pathwright';
import { roleOf, type Marker } from 'pathwright/formats';
import { distance, minus } from '../level/geometry.js';
import { endOf, isSamePoint, type Endpoints, type LevelParts } from '../level/level-data.js';
import type { PreviewAgent } from '../search/agent-preview.js';
import type { Painter } from './painter.js';
import { COLORS } from './colors.js';

function lerp(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** A size that follows the cells', but stays easy to see and never grows huge. */
function sized({ unit }: Painter, share: number, least: number): number {
  return Math.max(least, Math.min(unit, 64) * share);
}

function disc(painter: Painter, centre: Point, radius: number, color: string): void {
  painter.context.beginPath();
  painter.traceDisc(centre, radius);
  painter.stroke('#1c233340', Math.min(6, radius * 0.7));
  painter.stroke('#fff', Math.min(4, radius * 0.45));
  painter.fill(color);
}

function label(painter: Painter, text: string, { x, y }: Point): void {
  const { context } = painter;
  if (text === '' || x < 0 || x > painter.width) return;
  painter.setFont(11);
  const width = Math.min(160, context.measureText(text).width);
  context.beginPath();
  context.roundRect(x - width / 2 - 6, y - 20, width + 12, 17, 5);
  painter.fill(`${COLORS.text}e6`);
  context.fillStyle = '#fff';
  context.fillText(text, x, y - 11, width);
}

/** One-way cells, walls and costs on the sides of cells, links and routes. */
export function drawPassages(painter: Painter, parts: LevelParts): void {
  const { context, unit, geometry } = painter;
  context.beginPath();
  for (const { at, headings } of parts.oneWayCells) {
    const centre = painter.centreOf(at);
    for (const heading of headings)
      painter.traceArrow(centre, geometry.directionOf(heading), unit * 0.55, unit * 0.24);
  }
  painter.stroke(COLORS.link, Math.max(1, Math.min(4, unit / 11)), { casing: Math.min(1.5, unit / 16) });

  context.beginPath();
  for (const [a, b] of parts.wallsBetween) {
    const side = geometry.sidesOf(a.x, a.y).findIndex((step) => isSamePoint(step, minus(b, a)));
    if (side >= 0) painter.traceSide(painter.centreOf(a), side);
  }
  painter.stroke(COLORS.text, sized(painter, 0.16, 1));
  context.beginPath();
  for (const { at, side } of parts.sideCosts) {
    const [centre, out] = [painter.centreOf(at), geometry.directionOf(side)];
    painter.traceDisc({ x: centre.x + out.x * unit * 0.4, y: centre.y + out.y * unit * 0.4 }, unit * 0.08);
  }
  painter.fill(COLORS.link);

  context.beginPath();
  for (const { points, closed } of parts.routes) {
    painter.trace([...points, ...points.slice(0, closed ? 1 : 0)].map((cell) => painter.centreOf(cell)));
  }
  painter.stroke(COLORS.agent, 2, { dash: [2, 5] });

  for (const link of parts.links) {
    const [from, to] = [painter.centreOf(link.from), painter.centreOf(link.to)];
    const middle = lerp(from, to, 0.5);
    const way = minus(to, from);
    const bow = (share: number): Point => ({ x: middle.x + way.y * share, y: middle.y - way.x * share });
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.quadraticCurveTo(bow(0.2).x, bow(0.2).y, to.x, to.y);
    painter.stroke(COLORS.link, 2, { dash: [5, 5], casing: 1 });
    context.beginPath();
    if (link.oneWay) painter.traceArrow(bow(0.1), way, 0, 8);
    for (const end of [from, to]) painter.traceDisc(end, sized(painter, 0.3, 4));
    painter.stroke(COLORS.link, sized(painter, 0.1, 2), { casing: 1.5 });
  }
}

export function drawWaypoints(painter: Painter, { waypoints }: LevelParts): void {
  const { context } = painter;
  const places = new Map(waypoints.nodes.map((node) => [node.id, painter.positionOf(node)]));
  context.beginPath();
  for (const edge of waypoints.edges) {
    const [from, to] = [places.get(edge.from), places.get(edge.to)];
    if (!from || !to) continue;
    painter.trace([from, to]);
    if (edge.oneWay) painter.traceArrow(lerp(from, to, 0.55), minus(to, from), 0, 8);
  }
  painter.stroke(COLORS.text, 1.5, { casing: 1 });
}

/** Drawn apart from their edges, so that the path lies between the two. */
export function drawWaypointNodes(painter: Painter, { waypoints }: LevelParts): void {
  const radius = sized(painter, 0.34, 5);
  painter.setFont(radius * 1.1);
  for (const node of waypoints.nodes) {
    const { x, y } = painter.positionOf(node);
    disc(painter, { x, y }, radius, COLORS.text);
    painter.context.fillStyle = '#fff';
    if (radius >= 7) painter.context.fillText(node.id, x, y + 0.5, radius * 1.6);
  }
}

export function drawObstacles(painter: Painter, { obstacles }: LevelParts): void {
  for (const { points } of obstacles) {
    const corners = points.map((point) => painter.positionOf(point));
    painter.context.beginPath();
    painter.trace(corners);
    painter.context.closePath();
    painter.fill('#39415ad0');
    painter.stroke(COLORS.text, 1.5);
    for (const corner of corners) disc(painter, corner, 3.5, COLORS.text);
  }
}

/** The unfinished link, edge or obstacle, with a line on to where the pointer is. */
export function drawPending(painter: Painter, pending: readonly Point[], pointer: Point | undefined): void {
  const corners = pending.map((point) => painter.positionOf(point));
  painter.context.beginPath();
  painter.trace(pointer ? [...corners, painter.at(pointer)] : corners);
  painter.stroke(COLORS.link, 2, { dash: [5, 5], casing: 1 });
  for (const corner of corners) disc(painter, corner, 5, COLORS.link);
}

/** Each symbol is drawn in a box from -10 to 10. */
const SYMBOLS = {
  start: 'M-3-5l8 5-8 5z',
  end: 'M-4.5-6H-3v.5h8.5L3-2.3 5.5 1H-3v5h-1.5z',
  other: 'M0-5l5 5-5 5-5-5z',
};

/** The cells that a large mover covers at the Start and at each End. */
export function drawBodies(
  painter: Painter,
  { from, goals = [] }: Partial<Endpoints>,
  { width, height }: Size,
): void {
  const draw = ({ x, y }: Point, color: string): void => {
    painter.context.beginPath();
    painter.traceBlock({ left: x, top: y, right: x + width - 1, bottom: y + height - 1 });
    painter.stroke(color, 2, { dash: [4, 4], casing: 1 });
  };
  for (const goal of goals) draw(goal, COLORS.end);
  if (from) draw(from, COLORS.start);
}

/** However small the cells, the Start and the Ends are drawn with this radius, in CSS pixels. */
export const LEAST_MARKER_RADIUS = 8;

export function drawMarkers(painter: Painter, parts: LevelParts): void {
  const { context } = painter;
  const start = endOf(parts, 'spawn');
  const draw = (marker: Marker, kind: keyof typeof SYMBOLS): void => {
    const centre = painter.centreOf(marker);
    const radius = kind === 'other' ? sized(painter, 0.34, 5) : sized(painter, 0.44, LEAST_MARKER_RADIUS);
    disc(painter, centre, radius, kind === 'other' ? COLORS.text : COLORS[kind]);
    context.save();
    context.transform(radius / 10, 0, 0, radius / 10, centre.x, centre.y);
    context.fillStyle = '#fff';
    context.fill(new Path2D(SYMBOLS[kind]));
    context.restore();
    if (painter.unit >= 18) label(painter, marker.name, { x: centre.x, y: centre.y - radius - 2 });
  };
  const ends = new Set(parts.markers.filter((marker) => roleOf(marker) === 'goal'));
  for (const marker of parts.markers) if (marker !== start && !ends.has(marker)) draw(marker, 'other');
  for (const end of ends) draw(end, 'end');
  if (start) draw(start, 'start');
}

const STUCK: readonly PreviewAgent['status'][] = ['no-route', 'goal-blocked', 'no-target'];

export function drawAgents(painter: Painter, agents: readonly PreviewAgent[], interpolation: number): void {
  const radius = sized(painter, 0.3, 4);
  for (const { was, pixel, facing, goal, status } of agents) {
    // A step through a link or round the edge of the map is not a walk.
    const centre = painter.at(
      distance(was, pixel) > 2.5 * painter.geometry.unit ? pixel : lerp(was, pixel, interpolation),
    );
    if (goal) {
      painter.context.beginPath();
      painter.trace([centre, painter.centreOf(goal)]);
      painter.traceCell(painter.centreOf(goal), 0.6);
      painter.stroke(COLORS.agent, 1.5, { dash: [2, 4] });
    }
    disc(painter, centre, radius, STUCK.includes(status) ? COLORS.stuck : COLORS.agent);
    painter.context.beginPath();
    painter.traceArrow(centre, facing, 0, radius * 0.55);
    painter.stroke('#fff', radius / 4.5);
  }
}
