import { NONE } from '../../core/frontier.js';
import type { MeshLocation } from '../locate.js';
import type { HalfEdgeMesh } from '../topology/half-edge-mesh.js';
import type { NodePositions } from './positions.js';

export const LANDMARK_COUNT = 16;
/** A query asks this many, those that bound it best. */
const ASKED = 4;

/**
 * The views by which shortest paths from one landmark enter each piece. They give the goal's own distance from the
 * landmark exactly, which makes the bound much tighter.
 */
export interface LandmarkViews {
  /** Piece p has the views from firsts[p] up to firsts[p + 1]. */
  readonly firsts: Int32Array;
  /** Three a view: its root, its right ray and its left ray, as in `Cones`. The root is NONE if it is not a vertex. */
  readonly fields: Int32Array;
}

/** How far each corner is from some far-flung ones. It bounds a search for as long as no way has opened since. */
export interface MeshLandmarks {
  /** Of the mesh that was measured. Later vertices are not known. */
  readonly version: number;
  /** Its vertices, and room for one more point. */
  readonly positions: NodePositions;
  /** For each vertex, its distance from each landmark of its island; NaN where that is not known. */
  readonly distances: Float64Array;
  readonly views: readonly LandmarkViews[];
}

/** A lower bound on the way from a corner to one goal, by the triangle inequality. */
export class CornerBound {
  /** What `measure` gives, in place of a float that would be boxed. */
  bound = 0.5;
  private distances: Float64Array = new Float64Array(0);
  private births: Int32Array = new Int32Array(0);
  private version = NONE;
  private readonly asked = new Int32Array(ASKED);
  /** For each landmark, the least and the most that its distance can be from the goal, and then from the start. */
  private readonly ranges = new Float64Array(4 * LANDMARK_COUNT);
  private readonly gains = new Float64Array(LANDMARK_COUNT);

  aim(mesh: HalfEdgeMesh, landmarks: MeshLandmarks, start: MeshLocation, goal: MeshLocation): void {
    const { ranges, gains, asked } = this;
    ({ distances: this.distances, version: this.version } = landmarks);
    this.births = mesh.births;
    const isKnown = this.bracket(mesh, goal, 0) && goal.slots.length === 1;
    this.bracket(mesh, start, 2);
    for (let i = 0; i < LANDMARK_COUNT; i++) {
      const middle = (ranges[4 * i + 2] + ranges[4 * i + 3]) / 2;
      gains[i] = Math.max(middle - ranges[4 * i + 1], ranges[4 * i] - middle) || 0;
    }
    for (let n = 0; n < ASKED; n++) {
      let best = 0;
      for (let i = 1; i < LANDMARK_COUNT; i++) if (gains[i] > gains[best]) best = i;
      gains[(asked[n] = best)] = -Infinity;
      if (isKnown) this.pinDown(landmarks, best, goal);
    }
  }

  measure(vertex: number): void {
    const { distances, ranges, asked } = this;
    let bound = -Infinity;
    if (this.births[vertex] <= this.version) {
      for (let n = 0; n < ASKED; n++) {
        const distance = distances[LANDMARK_COUNT * vertex + asked[n]];
        if (distance - ranges[4 * asked[n] + 1] > bound) bound = distance - ranges[4 * asked[n] + 1];
        if (ranges[4 * asked[n]] - distance > bound) bound = ranges[4 * asked[n]] - distance;
      }
    }
    this.bound = bound;
  }

  /** The goal's very distance from a landmark is by a corner of its piece, or by a view that holds it. */
  private pinDown(
    { positions, distances, views }: MeshLandmarks,
    landmark: number,
    goal: MeshLocation,
  ): void {
    const { firsts, fields } = views[landmark];
    const spare = positions.xy.length / 2 - 1;
    positions.place(spare, goal.point);
    let least = this.ranges[4 * landmark + 1];
    for (let view = 3 * firsts[goal.slots[0]]; view < 3 * firsts[goal.slots[0] + 1]; view += 3) {
      const root = fields[view];
      if (root === NONE) return;
      const distance = distances[LANDMARK_COUNT * root + landmark] + positions.distance(root, spare);
      if (distance < least && positions.isBetween(root, fields[view + 1], fields[view + 2], spare))
        least = distance;
    }
    if (least < Infinity) this.ranges.fill(least, 4 * landmark, 4 * landmark + 2);
  }

  /**
   * A point is no nearer to a landmark than a corner of its piece, less the way between them, nor any farther.
   * False if the piece has changed since it was measured.
   */
  private bracket(
    { firstEdges, origins, xy }: HalfEdgeMesh,
    { point, slots }: MeshLocation,
    offset: number,
  ): boolean {
    let isKnown = true;
    const { distances, ranges } = this;
    for (let i = offset; i < ranges.length; i += 4) {
      ranges[i] = -Infinity;
      ranges[i + 1] = Infinity;
    }
    for (let edge = firstEdges[slots[0]]; edge < firstEdges[slots[0] + 1]; edge++) {
      const vertex = origins[edge];
      isKnown &&= this.births[vertex] <= this.version;
      if (this.births[vertex] > this.version) continue;
      const dx = xy[2 * vertex] - point.x;
      const dy = xy[2 * vertex + 1] - point.y;
      const away = Math.sqrt(dx * dx + dy * dy);
      for (let i = 0; i < LANDMARK_COUNT; i++) {
        const distance = distances[LANDMARK_COUNT * vertex + i];
        if (distance - away > ranges[4 * i + offset]) ranges[4 * i + offset] = distance - away;
        if (distance + away < ranges[4 * i + offset + 1]) ranges[4 * i + offset + 1] = distance + away;
      }
    }
    return isKnown;
  }
}
