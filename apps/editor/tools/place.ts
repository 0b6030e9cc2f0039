import type { Heading, Point } from 'pathwright';
import { roleOf, type Marker } from 'pathwright/formats';
import { distance, type GridGeometry } from '../level/geometry.js';
import { endOf, isSamePoint, type EndRole } from '../level/level-data.js';
import { lineBetween } from '../level/raster.js';
import { centreOf } from '../search/waypoints-and-mesh.js';
import { byCell } from './paint.js';
import type { Gesture, ToolInput, Tool, Toolbox } from './tool.js';

export function markerAt({ parts }: Toolbox, cell: Point): Marker | undefined {
  return parts.markers.findLast((marker) => isSamePoint(marker, cell));
}

export function dragMarker(toolbox: Toolbox, marker: Marker, input: ToolInput): Gesture {
  const index = toolbox.parts.markers.indexOf(marker);
  return byCell(input, (cell) => {
    const { markers } = toolbox.parts;
    const to = toolbox.geometry.clamp(cell);
    if (!isSamePoint(markers[index], to))
      toolbox.history.change({ markers: markers.with(index, { ...marker, ...to }) });
  });
}

function addMarker(
  toolbox: Toolbox,
  label: Pick<Marker, 'name' | 'kind'>,
  input: ToolInput,
): Gesture | undefined {
  if (!toolbox.geometry.grid.contains(input.cell)) return undefined;
  const added = { ...label, ...input.cell };
  toolbox.history.change({ markers: [...toolbox.parts.markers, added] });
  return dragMarker(toolbox, added, input);
}

function placeEnd(kind: EndRole, name: string): Tool {
  return (toolbox, input) => {
    const there = markerAt(toolbox, input.cell);
    const old = there && roleOf(there) === kind ? there : endOf(toolbox.parts, kind);
    return old && toolbox.geometry.grid.contains(input.cell)
      ? dragMarker(toolbox, old, input)
      : addMarker(toolbox, { name, kind }, input);
  };
}

export const start = placeEnd('spawn', 'Start');
export const end = placeEnd('goal', 'End');

/** The first of `label(1)`, `label(2)`… that is not taken. */
export function freeName(taken: readonly string[], label: (count: number) => string): string {
  const names = new Set(taken);
  let count = 1;
  while (names.has(label(count))) count++;
  return label(count);
}

export const marker: Tool = (toolbox, input) => {
  const names = toolbox.parts.markers.map(({ name }) => name);
  return addMarker(toolbox, { name: freeName(names, (count) => `Marker ${count}`) }, input);
};

/**
 * Joins two things, by a drag from one to the other or by a click on each.
 * @param endAt The position of the thing under the pointer, if there is one.
 */
export function joining(
  { pending }: Toolbox,
  input: ToolInput,
  endAt: (input: ToolInput) => Point | undefined,
  join: (from: Point, to: Point) => void,
): Gesture {
  const isSecondClick = pending.peek().length > 0;
  const from = pending.peek().at(0) ?? endAt(input);
  pending.value = from ? [from] : [];
  return {
    end(release) {
      const to = endAt(release);
      const hasBothEnds = from && to && !isSamePoint(from, to);
      if (hasBothEnds) join(from, to);
      if (hasBothEnds || isSecondClick) pending.value = [];
    },
  };
}

/** Whether one of these links or edges already leads from the one place to the other. */
export function isJoined<Place>(
  joins: readonly { from: Place; to: Place; oneWay?: boolean }[],
  [from, to]: readonly Place[],
  isSame: (a: Place, b: Place) => boolean,
): boolean {
  return joins.some(
    (old) =>
      (isSame(old.from, from) && isSame(old.to, to)) ||
      (!old.oneWay && isSame(old.from, to) && isSame(old.to, from)),
  );
}

export const link: Tool = (toolbox, input) =>
  joining(
    toolbox,
    input,
    ({ cell }) => (toolbox.geometry.grid.contains(cell) ? centreOf(cell) : undefined),
    (...ends) => {
      const [from, to] = ends.map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }));
      const { links } = toolbox.parts;
      if (!isJoined(links, [from, to], isSamePoint))
        toolbox.history.change({ links: [...links, { from, to, cost: 1, oneWay: false }] });
    },
  );

/** The heading of the step beyond each side of a cell. */
function sideHeadings({ grid }: GridGeometry): readonly Heading[] {
  return grid.kind === 'hex' ? grid.headings : grid.headings.filter((_, index) => index % 2 === 0);
}

/** A drag points each cell along it. A click turns one cell through each heading, and then frees it. */
export const oneWay: Tool = (toolbox, input) => {
  const { grid } = toolbox.geometry;
  const headings = sideHeadings(toolbox.geometry);
  const point = (at: Point, heading: Heading | undefined): void => {
    if (!grid.contains(at)) return;
    const others = toolbox.parts.oneWayCells.filter((cell) => !isSamePoint(cell.at, at));
    toolbox.history.change({ oneWayCells: heading ? [...others, { at, headings: [heading] }] : others });
  };
  let isDragged = false;
  return {
    ...byCell(input, (cell, last) =>
      lineBetween(toolbox.geometry, last, cell).reduce((from, to) => {
        if (!grid.contains(from)) return to;
        const heading = headings.find((each) => distance(grid.neighbour(from, each) ?? from, to) === 0);
        if (heading && !isDragged) point(from, heading);
        point(to, heading);
        isDragged = true;
        return to;
      }),
    ),
    end() {
      if (isDragged) return;
      const now = toolbox.parts.oneWayCells.find(({ at }) => isSamePoint(at, input.cell));
      point(input.cell, headings[now ? headings.indexOf(now.headings[0]) + 1 : 0]);
    },
  };
};

/** A click drops an agent that heads for the End. A drag gives it a goal of its own. */
export const agent: Tool = (toolbox, input) => {
  const { geometry, agentPreview, parts, history } = toolbox;
  const index = geometry.indexOf(input.cell.x, input.cell.y);
  if (index < 0 || parts.terrains[history.levelData.peek().cells[index]].cost === Infinity) return undefined;
  // A running agent would walk out from under the drag.
  agentPreview.isPlaying.value = false;
  return byCell(input, (cell) =>
    agentPreview.drop(input.cell, isSamePoint(cell, input.cell) ? undefined : geometry.clamp(cell)),
  );
};
