import type { Point, Point3 } from '../../geometry/point.js';
import { distanceToSegment, type Segment } from '../../geometry/segment.js';
import type { BaseNavMeshFinder } from '../../navmesh/base-finder.js';
import type { BaseNavMesh } from '../../navmesh/base-mesh.js';
import type { NavMeshFinder } from '../../navmesh/finder.js';
import type { NavMesh3DFinder } from '../../navmesh/layered/finder.js';
import { copyPlanPoint, type Floors, type PlanPoint } from './floors.js';
import { Wall, type Feeler, type WallSource } from './walls.js';

/** A mesh, flat or in 3D, as seen from above. Meshes are known only by type, so that a game on a grid bundles none. */
export interface MeshView<Place extends Point = Point> {
  readonly mesh: BaseNavMesh<Place>;
  readonly finder: BaseNavMeshFinder<Place>;
  readonly floors?: Floors;
  /** @param near Tells the floor of a point that has none of its own. */
  lift(point: PlanPoint, near?: PlanPoint): Place;
  flatten(place: Place): PlanPoint;
  /** Whether a path bends at a place as seen from above, and not only to follow the ground. */
  isTurn(before: PlanPoint, point: PlanPoint, after: PlanPoint): boolean;
}

export function flatView(finder: NavMeshFinder): MeshView {
  return { mesh: finder.mesh, finder, lift: (point) => point, flatten: copyPlanPoint, isTurn: () => true };
}

export function layeredView(finder: NavMesh3DFinder): MeshView<Point3> {
  const { mesh } = finder;
  const under = ({ x, y }: Point, height: number): number | undefined =>
    mesh.heightAt({ x, y: height, z: y });
  // A point that was made from another may lie up a slope from it.
  const groundAt = (point: PlanPoint, height = point.groundY ?? 0): number | undefined =>
    under(point, height) ?? under(point, height + mesh.height / 2);
  const lift = (point: PlanPoint, near?: PlanPoint): Point3 => {
    const height = point.groundY ?? near?.groundY ?? 0;
    return { x: point.x, y: groundAt(point, height) ?? height, z: point.y };
  };
  const floors: Floors = {
    up: 'y',
    headroom: 0.75 * mesh.height,
    groundAt,
    groundAfter(from, to) {
      const { groundY = 0 } = from;
      const [low, high] = [under(to, groundY), under(to, groundY + mesh.height / 2)];
      if (low === undefined || high === undefined || low === high) return low ?? high;
      // Two floors are close here, as at the foot of a ramp, and only the way that it came tells which it is on.
      return mesh.slide(lift(from), { x: to.x, y: groundY, z: to.y })?.y;
    },
  };
  return {
    mesh,
    finder,
    floors,
    lift,
    flatten: ({ x, y, z }) => ({ x, y: z, groundY: y }),
    isTurn: (before, point, after) =>
      distanceToSegment(point, before, after) > 1e-9 * (1 + Math.abs(point.x) + Math.abs(point.y)),
  };
}

/** The walls that a body could walk into: those of its own floor, and the edges of the areas that it keeps out of. */
export class ReachableWalls implements WallSource {
  range = 0;
  list: Wall[] = [];
  count = 0;

  constructor(private readonly view: MeshView) {}

  gather(body: Feeler): void {
    const { mesh, finder } = this.view;
    const near = mesh.wallsNear(this.view.lift(body), this.range, (area) => finder.costOf(area) === Infinity);
    this.list = near.map((wall: Segment) => Wall.along(wall));
    this.count = near.length;
  }
}
