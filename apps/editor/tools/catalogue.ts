import type { Settings } from '../search/settings.js';
import { brush, erase, fill, line, pick, rectangle } from './paint.js';
import { agent, dragMarker, end, link, marker, markerAt, oneWay, start } from './place.js';
import { edge, obstacle, removeObstacle, removeWaypoint, waypoint } from './shapes.js';
import type { Gesture, ToolInput, Tool, ToolName, Toolbox } from './tool.js';

export interface ToolEntry {
  readonly label: string;
  /** Its shortcut. Where Tiled has the tool, it is Tiled's. */
  readonly key: string;
  readonly hint: string;
  readonly press: Tool;
  /** With the keyboard, Enter holds it down until the next Enter. */
  readonly isHeld?: true;
}

// prettier-ignore
export const TOOLS: Record<ToolName, ToolEntry> = {
  brush: { label: 'Brush', key: 'B', press: brush, hint: 'Drag to paint. Drag the Start or the End to move it.' },
  line: { label: 'Line', key: 'L', press: line, isHeld: true, hint: 'Drag from one end of the line to the other.' },
  rectangle: { label: 'Rectangle', key: 'P', press: rectangle, isHeld: true, hint: 'Drag from corner to corner.' },
  fill: { label: 'Fill', key: 'F', press: fill, hint: 'Click to repaint a whole patch of one terrain.' },
  erase: { label: 'Erase', key: 'E', press: erase, hint: 'Paints floor, or removes the marker, link, arrow or agent you begin on.' },
  pick: { label: 'Pick', key: 'I', press: pick, hint: 'Click a cell to paint with its terrain.' },
  start: { label: 'Start', key: 'S', press: start, hint: 'Click where the path begins.' },
  end: { label: 'End', key: 'G', press: end, hint: 'Click where the path ends.' },
  marker: { label: 'Marker', key: 'M', press: marker, hint: 'Click to add a named cell, such as a chest. The kind “goal” makes another End.' },
  link: { label: 'Link', key: 'K', press: link, hint: 'Click two cells to join them, as stairs or a portal would.' },
  oneWay: { label: 'One-way', key: 'O', press: oneWay, hint: 'Drag the way that traffic may go. Click an arrow to turn it.' },
  agent: { label: 'Agent', key: 'A', press: agent, isHeld: true, hint: 'Click to drop an agent bound for the End, or drag it to a goal of its own.' },
  waypoint: { label: 'Waypoint', key: 'W', press: waypoint, hint: 'Click to add a waypoint, and drag to move one. Shift turns snapping off.' },
  edge: { label: 'Edge', key: 'K', press: edge, hint: 'Click two waypoints to join them.' },
  removeWaypoint: { label: 'Erase', key: 'E', press: removeWaypoint, hint: 'Click a waypoint or an edge to remove it.' },
  obstacle: { label: 'Obstacle', key: 'P', press: obstacle, hint: 'Click each corner, then the first again. Drag a corner to move it.' },
  removeObstacle: { label: 'Erase', key: 'E', press: removeObstacle, hint: 'Click an obstacle to remove it.' },
};

/** The first of each is chosen on entering that mode. */
export const TOOLS_BY_MODE: Record<Settings['mode'], readonly ToolName[]> = {
  tiles: [
    'brush',
    'erase',
    'start',
    'end',
    'line',
    'rectangle',
    'fill',
    'pick',
    'marker',
    'link',
    'oneWay',
    'agent',
  ],
  waypoints: ['waypoint', 'edge', 'removeWaypoint', 'start', 'end'],
  mesh: ['obstacle', 'removeObstacle', 'start', 'end'],
};

/** A press on a marker drags it, unless the tool has a use of its own for that cell. */
const DRAGGING_MARKERS: readonly ToolName[] = ['brush', 'line', 'rectangle', 'fill', 'marker', 'obstacle'];

export function grabsMarker(toolbox: Toolbox, input: ToolInput): boolean {
  const tool = toolbox.tool.peek();
  if (!DRAGGING_MARKERS.includes(tool) || toolbox.pending.peek().length > 0 || input.isShifted) return false;
  return markerAt(toolbox, input.cell) !== undefined;
}

/**
 * Begins a stroke with the chosen tool. The gesture's `end` finishes it. A tool remembers what it saw at the
 * press, so the gesture does no more once anything else has changed the level.
 */
export function press(toolbox: Toolbox, input: ToolInput): Required<Gesture> {
  const { history } = toolbox;
  history.end();
  history.begin();
  const held = grabsMarker(toolbox, input) && markerAt(toolbox, input.cell);
  const gesture = held ? dragMarker(toolbox, held, input) : TOOLS[toolbox.tool.peek()].press(toolbox, input);
  let known = history.levelData.peek();
  return {
    move(to) {
      if (history.levelData.peek() !== known) return;
      gesture?.move?.(to);
      known = history.levelData.peek();
    },
    end(at) {
      if (history.levelData.peek() === known) gesture?.end?.(at);
      history.end();
    },
  };
}
