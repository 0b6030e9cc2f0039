import {
  checkFlag,
  checkNoOptions,
  checkObject,
  checkOptions,
  checkPositive,
  unexpected,
} from '../core/check.js';
import type { Point } from '../geometry/point.js';
import { boxAround, type Polygon } from '../geometry/polygon.js';
import { BaseNavMesh } from './base-mesh.js';
import { bordersOfGrid, type MeshableGrid } from './build/grid-borders.js';
import { bordersOfGround, cutHoles, layGround } from './build/ground.js';
import { padObstacle } from './build/padding.js';
import type { Border } from './build/untangle.js';
import { FLAT_SPACE } from './flat-space.js';
import { checkConvex, checkList, checkOutline, checkPolygon, checkRadius } from './input.js';
import { checkFormat, loadParts, saveParts, type SavedMeshParts } from './saved.js';
import { MeshStore, type MeshParts } from './store.js';

/** Options for every way of building a mesh. */
export interface NavMeshOptions {
  /**
   * Polygons of any shape to cut out. They may overlap, touch, and cross the outline or themselves. Each gets its
   * index as its id.
   *
   * An obstacle whose points are all on one line is a wall of no thickness, as is a wall between cells. With no
   * radius, a point exactly on such a wall is on both of its sides.
   */
  readonly obstacles?: readonly Polygon[];
  /**
   * How far the mover's centre keeps from walls and obstacles. The default is 0.
   *
   * Rounded corners are polygons drawn outside the true circle. So the clearance is never less than the radius, and
   * at a corner it is up to 2% more.
   */
  readonly radius?: number;
  /**
   * Points and edges closer than this are joined. The default is a ten-millionth of the mesh's size.
   *
   * To close cracks between polygons, make it four times as wide as the widest crack. That margin is needed because
   * sharp corners lie farther apart than their edges do.
   */
  readonly tolerance?: number;
}

/** What a mesh reads from a level. */
export interface MeshableLevel {
  readonly grid: MeshableGrid;
  /** In units of one cell. */
  readonly obstacles: readonly { readonly points: Polygon }[];
}

/** Options for building a mesh from a level. */
export interface LevelMeshOptions extends NavMeshOptions {
  /**
   * Treats every cell as open, for a level whose walls are all polygons. Reading a level blocks the cells under
   * each polygon, and this leaves out their stepped outline.
   */
  readonly ignoreCells?: boolean;
}

/** A built mesh as plain data, fit for `JSON.stringify` or for sending to a worker. */
export interface SavedNavMesh extends SavedMeshParts<Point> {
  readonly format: 'pathwright-navmesh';
  /** Version 1 has no areas, doors or links. */
  readonly version: 1 | 2;
}

const OPTIONS = ['obstacles', 'radius', 'tolerance'];

/**
 * The ground on which the centre of a round mover may stand, as convex polygons.
 *
 * The polygons that you give may wind either way and repeat points. They are cut into triangles, which are merged
 * again, so `polygons` need not be the ones that you gave. Coordinates are not rounded: with no radius, paths turn
 * at your very points. A coordinate nearer to 0 than 1e-30 counts as 0.
 *
 * Each of these throws a `TypeError` or `RangeError` that names the value, and changes nothing:
 * - a polygon with fewer than three distinct points, or an outline with no area;
 * - a concave or self-crossing polygon in `fromPolygons`;
 * - a coordinate that is not a number from -1e12 to 1e12, or a negative radius;
 * - an unknown option or obstacle id, or a `reachableFrom` that is off the mesh.
 */
export class NavMesh extends BaseNavMesh<Point> {
  private constructor(parts: MeshParts<Point>) {
    super(new MeshStore(FLAT_SPACE, parts));
  }

  /** The union of convex polygons. They may wind either way, overlap, or share only part of an edge. */
  static fromPolygons(polygons: readonly Polygon[], options: NavMeshOptions = {}): NavMesh {
    const given = checkList('polygons', polygons, checkPolygon);
    const tolerance = toleranceFor(given.flat(), options);
    const convex = checkList('polygons', given, (name, polygon) => checkConvex(name, polygon, tolerance));
    return NavMesh.build(bordersOfGround(convex), options);
  }

  /** The inside of a polygon of any shape. */
  static fromOutline(outline: Polygon, options: NavMeshOptions = {}): NavMesh {
    return NavMesh.build(bordersOfGround([checkOutline('outline', outline)]), options);
  }

  /**
   * The open cells of a square grid, whatever they cost. Cell (x, y) covers x to x + 1 and y to y + 1, times
   * `cellSize`.
   */
  static fromGrid(grid: MeshableGrid, options: NavMeshOptions = {}): NavMesh {
    return NavMesh.build(bordersOfGrid(grid), options);
  }

  /**
   * The open cells of a level's grid, less its obstacles. Those in `options` are numbered after the level's.
   * The level's obstacles are scaled by `cellSize`, as its cells are.
   */
  static fromLevel(level: MeshableLevel, options: LevelMeshOptions = {}): NavMesh {
    checkObject('level', level, 'a level');
    checkOptions('options', options, [...OPTIONS, 'ignoreCells']);
    const { ignoreCells, ...others } = options;
    const borders = bordersOfGrid(level.grid, checkFlag('ignoreCells', ignoreCells));
    const { width, height } = level.grid.cellSize;
    const own = checkList('level.obstacles', level.obstacles, (name, obstacle) =>
      checkPolygon(`${name}.points`, obstacle?.points).map(({ x, y }) => ({ x: x * width, y: y * height })),
    );
    return NavMesh.build(borders, { ...others, obstacles: [...own, ...obstaclesIn(options)] });
  }

  /**
   * Checks and loads what {@link NavMesh.toJSON} gave, with its radius, obstacles, areas, doors, links and ids.
   * Nothing is cut again. Polygons that are not convex are refused, as they may be if the numbers were rounded.
   */
  static fromJSON(saved: SavedNavMesh, ...extra: []): NavMesh {
    checkNoOptions('fromJSON', extra, 'a saved mesh keeps the radius that it was built with');
    checkFormat(saved, 'pathwright-navmesh', [1, 2]);
    return new NavMesh(loadParts(saved, FLAT_SPACE));
  }

  private static build(borders: readonly Border[], options: NavMeshOptions): NavMesh {
    const corners = borders.map(({ from }) => from);
    const tolerance = toleranceFor(corners, options);
    const radius = checkRadius('radius', options.radius);
    const shapes = obstaclesIn(options).map((polygon, id) => ({ id, kind: 'obstacle' as const, polygon }));
    const ground = layGround(borders, radius, tolerance);
    const holes = shapes.flatMap(({ polygon }) => padObstacle(polygon, radius));
    const pieces = holes.length > 0 ? cutHoles(ground, holes, tolerance) : ground;
    return new NavMesh({
      radius,
      tolerance,
      ground,
      shapes,
      pieces,
      added: [],
      shut: [],
      links: [],
      nextId: shapes.length,
    });
  }

  /** The mesh as plain data, for {@link NavMesh.fromJSON}. `JSON.stringify(mesh)` calls this. */
  toJSON(): SavedNavMesh {
    return { format: 'pathwright-navmesh', version: 2, ...saveParts(this.store.toParts()) };
  }
}

function toleranceFor(points: readonly Point[], options: NavMeshOptions): number {
  checkOptions('options', options, OPTIONS);
  const { minX, minY, maxX, maxY } = boxAround(points.length > 0 ? points : [{ x: 1, y: 1 }]);
  // Crossings are rounded to the nearest float, which the tolerance must cover many times over.
  const least = 1e-13 * Math.max(-minX, -minY, maxX, maxY);
  const size = Math.max(maxX - minX, maxY - minY);
  if (options.tolerance === undefined) return Math.max(least, 1e-7 * size);
  if (checkPositive('tolerance', options.tolerance) <= size / 100 || size === 0)
    return Math.max(least, options.tolerance);
  throw unexpected('tolerance', options.tolerance, `at most a hundredth of the mesh's size, ${size}`);
}

function obstaclesIn({ obstacles = [] }: NavMeshOptions): Polygon[] {
  return checkList('obstacles', obstacles, checkPolygon);
}
