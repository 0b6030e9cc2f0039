import {
  checkInteger,
  checkNoOptions,
  checkNumber,
  checkOptions,
  checkPositive,
  unexpected,
} from '../../core/check.js';
import type { Point, Point3 } from '../../geometry/point.js';
import { signedArea } from '../../geometry/polygon.js';
import { BaseNavMesh } from '../base-mesh.js';
import { checkList, checkName, checkRadius } from '../input.js';
import { checkFormat, loadParts, saveParts, type SavedMeshParts } from '../saved.js';
import { MeshStore, type MeshParts } from '../store.js';
import { clipConvex } from './clip.js';
import { Facets } from './facets.js';
import { findJoins } from './joins.js';
import { Relief } from './relief.js';
import { carveSheets, findSheets } from './sheets.js';
import { sortTriangles } from './sort-triangles.js';
import { LayeredSpace } from './space.js';
import { checkTriangles, type CheckedTriangles, type Triangles } from './triangles.js';

/** Options for taking a ready mesh. Lengths are in the level's own units. */
export interface NavMesh3DOptions {
  /**
   * A point belongs to a floor that is up to this far under it, or a quarter as far over it. Where two floors
   * qualify, the nearer by that measure wins. The default is 2.
   */
  readonly height?: number;
  /**
   * Edges that touch as seen from above also join if their heights differ by up to this. Set it for stairs with no
   * upright faces, and for Recast's tiled meshes. The default is 0.
   */
  readonly climb?: number;
  /** How far the triangles already keep from walls. Obstacles and doors are padded by as much. The default is 0. */
  readonly bakedRadius?: number;
  /**
   * Points and edges closer than this are joined. Raise it to close cracks. The default is about a millionth of the
   * mesh's size.
   */
  readonly tolerance?: number;
  /** For each triangle, the name of its area, or undefined for plain ground. */
  readonly areas?: readonly (string | undefined)[];
}

/** A built mesh as plain data, fit for `JSON.stringify` or for sending to a worker. */
export interface SavedNavMesh3D extends SavedMeshParts<Point3> {
  readonly format: 'pathwright-navmesh-3d';
  readonly version: 1;
  readonly height: number;
  /** The triangles that give the heights, and for each its sheet: a part of the mesh that never lies above itself. */
  readonly relief: {
    readonly positions: readonly number[];
    readonly indices: readonly number[];
    readonly sheets: readonly number[];
  };
}

/**
 * The ground of a 3D level, whose floors may lie above each other. y is up.
 *
 * An obstacle, a door or an area reaches half of `height` above and below its corners.
 */
export class NavMesh3D extends BaseNavMesh<Point3> {
  /** How far above its floor a point may be. */
  readonly height: number;
  private readonly relief: Relief;

  private constructor(relief: Relief, parts: MeshParts<Point3>) {
    super(new MeshStore(new LayeredSpace(relief), parts));
    this.height = relief.height;
    this.relief = relief;
  }

  /**
   * Takes a ready navigation mesh, in which every triangle can be walked on. To make one from a level, see
   * `bakeNavMesh`.
   *
   * Triangles may wind either way, repeat vertices and meet at T-junctions. They join where their edges touch, or
   * where an upright face connects them, as on stairs. Floors that only lie above each other never join.
   */
  static fromTriangles(triangles: Triangles, options: NavMesh3DOptions = {}): NavMesh3D {
    const checked = checkTriangles('triangles', triangles);
    checkOptions('options', options, ['height', 'climb', 'bakedRadius', 'tolerance', 'areas']);
    const height = checkPositive('height', options.height ?? 2);
    const climb = checkNumber('climb', options.climb ?? 0, 0);
    const radius = checkRadius('bakedRadius', options.bakedRadius);
    const tolerance = toleranceFor(checked, options.tolerance);
    const count = checked.indices.length / 3;
    const areas = checkList('areas', options.areas ?? [], (name, area) =>
      area === undefined ? area : checkName(name, area),
    );
    if (options.areas && areas.length !== count)
      throw unexpected('areas', areas, `one for each of the ${count} triangles`);

    const { facets, origins, risers } = sortTriangles(checked, tolerance);
    if (facets.count === 0)
      throw new RangeError('No triangle covers any ground as seen from above (is z up? y must be)');
    const joins = findJoins(facets, risers, climb);
    const sheets = findSheets(facets, joins);
    const ground = carveSheets(
      facets,
      joins,
      sheets,
      origins.map((triangle) => areas[triangle]),
    );
    const parts = {
      radius,
      tolerance,
      ground,
      pieces: ground,
      shapes: [],
      added: [],
      shut: [],
      links: [],
      nextId: 0,
    };
    return new NavMesh3D(new Relief(facets, sheets, height), parts);
  }

  /** Loads what {@link NavMesh3D.toJSON} gave, without building it again. */
  static fromJSON(saved: SavedNavMesh3D, ...extra: []): NavMesh3D {
    checkNoOptions('fromJSON', extra, 'a saved mesh keeps the options that it was built with');
    checkFormat(saved, 'pathwright-navmesh-3d', [1]);
    const { positions, indices } = checkTriangles('saved.relief', saved.relief);
    const count = indices.length / 3;
    const sheets = checkList('saved.relief.sheets', saved.relief.sheets, (name, sheet) =>
      checkInteger(name, sheet, 0, count - 1),
    );
    if (sheets.length !== count)
      throw unexpected('saved.relief.sheets', sheets, `one for each of the ${count} triangles`);
    const known = new Map<string, Point>();
    const points = Array.from(indices, (index) => {
      const [x, , y] = positions.subarray(3 * index);
      if (!known.has(`${x} ${y}`)) known.set(`${x} ${y}`, { x, y });
      return known.get(`${x} ${y}`) as Point;
    });
    const heights = Array.from(indices, (index) => positions[3 * index + 1]);
    const facets = new Facets(points, heights, checkPositive('saved.tolerance', saved.tolerance));
    const relief = new Relief(facets, Int32Array.from(sheets), checkPositive('saved.height', saved.height));
    return new NavMesh3D(relief, loadParts(saved, new LayeredSpace(relief), count));
  }

  /** The height of the floor under a point; undefined if it is off the mesh. */
  heightAt(point: Point3, ...extra: []): number | undefined {
    checkNoOptions('heightAt', extra, "how far it looks down is the mesh's height");
    const { space, mesh } = this.store;
    const location = this.store.locate(space.check('point', point));
    return location && space.placeOf(mesh, location).y;
  }

  /** The ground that can be walked on now, to draw. The triangles face up, and `areas` has an entry for each. */
  toTriangles(): { positions: Float32Array; indices: Uint32Array; areas: (string | undefined)[] } {
    const { facets, sheets } = this.relief;
    const [positions, indices, areas]: [number[], number[], (string | undefined)[]] = [[], [], []];
    for (const piece of this.store.pieces) {
      for (const facet of facets.index.touching(piece)) {
        const part =
          sheets[facet] === piece.zone.sheet ? clipConvex(facets.cornersOf(facet), piece.points) : [];
        if (signedArea(part) <= facets.tolerance * Math.sqrt(signedArea(piece.points))) continue;
        const first = positions.length / 3;
        for (const { x, y } of part) positions.push(x, facets.heightAt(facet, { x, y }), y);
        for (let i = 2; i < part.length; i++) {
          indices.push(first, first + i, first + i - 1);
          areas.push(piece.zone.area);
        }
      }
    }
    return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices), areas };
  }

  /** The mesh as plain data, for {@link NavMesh3D.fromJSON}. `JSON.stringify(mesh)` calls this. */
  toJSON(): SavedNavMesh3D {
    const { facets, sheets } = this.relief;
    const { vertices, indices } = facets.toIndexed();
    const positions = vertices.flatMap(([x, z, y]) => [x, y, z]);
    const relief = { positions, indices, sheets: [...sheets] };
    return {
      format: 'pathwright-navmesh-3d',
      version: 1,
      height: this.height,
      relief,
      ...saveParts(this.store.toParts()),
    };
  }
}

function toleranceFor({ min, max }: CheckedTriangles, given: number | undefined): number {
  const size = Math.max(...max.map((high, axis) => high - min[axis])) || 1;
  const largest = Math.max(...min.map(Math.abs), ...max.map(Math.abs));
  // Geometry mostly comes in 32-bit floats, whose rounding grows with the distance from the origin.
  const usual = Math.min(1e-4 * size, Math.max(1e-6 * size, 2e-7 * largest));
  if (checkPositive('tolerance', given ?? usual) <= size / 100)
    return Math.max(1e-13 * largest, given ?? usual);
  throw unexpected('tolerance', given, `at most a hundredth of the mesh's size, ${size}`);
}
