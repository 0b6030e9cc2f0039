import type { Point } from 'pathwright';
import { geometryOf } from './geometry.js';
import { checkExtent, endOf, type LevelData } from './level-data.js';

export interface ResizeOptions {
  readonly width: number;
  readonly height: number;
  /** The part that stays put, along each axis: 0 for the top or left, 0.5 the middle, 1 the bottom or right. */
  readonly anchor: Point;
  /** The terrain of new cells. */
  readonly terrain: number;
}

/** Whatever stood on cells that are cut off is dropped, but the Start and the End move to the new edge. */
export function resized(levelData: LevelData, { width, height, anchor, terrain }: ResizeOptions): LevelData {
  checkExtent(width, height);
  const { parts } = levelData;
  const shape = { ...levelData.shape, width, height };
  const [old, geometry] = [geometryOf(levelData.shape), geometryOf(shape)];
  const shiftAlong = (axis: 'x' | 'y', growth: number): number => {
    // Moving staggered lines by an odd number would swap which of them are shifted.
    const stride = geometry.grid.stagger?.axis === axis ? 2 : 1;
    return stride * Math.trunc((growth * anchor[axis]) / stride);
  };
  const [dx, dy] = [shiftAlong('x', width - old.width), shiftAlong('y', height - old.height)];
  const moved = <At extends Point>(at: At): At => ({ ...at, x: at.x + dx, y: at.y + dy });
  const isKept = (at: Point): boolean => geometry.grid.contains(at);

  const cells = new Uint16Array(width * height).fill(terrain);
  const [left, right] = [Math.max(0, -dx), Math.min(old.width, width - dx)];
  for (let row = Math.max(0, -dy); row < Math.min(old.height, height - dy); row++) {
    cells.set(
      levelData.cells.subarray(row * old.width + left, row * old.width + right),
      (row + dy) * width + left + dx,
    );
  }
  const ends = [endOf(parts, 'spawn'), endOf(parts, 'goal')];
  const nodes = parts.waypoints.nodes
    .map(moved)
    .filter(({ x, y }) => isKept({ x: Math.floor(x), y: Math.floor(y) }));
  const ids = new Set(nodes.map(({ id }) => id));
  const stillTouch = ([a, b]: Point[]): boolean =>
    geometry.grid.headings.some((heading) => {
      const next = geometry.grid.neighbour(a, heading);
      return next?.x === b.x && next.y === b.y;
    });
  return {
    shape: { ...shape, moved: moved(shape.moved ?? { x: 0, y: 0 }) },
    cells,
    parts: {
      ...parts,
      markers: parts.markers
        .map((marker) =>
          ends.includes(marker) ? { ...marker, ...geometry.clamp(moved(marker)) } : moved(marker),
        )
        .filter(isKept),
      links: parts.links
        .map((link) => ({ ...link, from: moved(link.from), to: moved(link.to) }))
        .filter(({ from, to }) => isKept(from) && isKept(to)),
      oneWayCells: parts.oneWayCells
        .map((cell) => ({ ...cell, at: moved(cell.at) }))
        .filter(({ at }) => isKept(at)),
      sideCosts: parts.sideCosts
        .map((cell) => ({ ...cell, at: moved(cell.at) }))
        .filter(({ at }) => isKept(at)),
      wallsBetween: parts.wallsBetween
        .map(([a, b]): [Point, Point] => [moved(a), moved(b)])
        .filter((wall) => wall.every(isKept) && stillTouch(wall)),
      routes: parts.routes.map((route) => ({ ...route, points: route.points.map(moved).filter(isKept) })),
      waypoints: {
        nodes,
        edges: parts.waypoints.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
      },
      obstacles: parts.obstacles.map((obstacle) => ({ ...obstacle, points: obstacle.points.map(moved) })),
    },
  };
}
