import type { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import { unexpected } from '../../core/check.js';
import type { Polygon } from '../../geometry/polygon.js';
import type { Segment } from '../../geometry/segment.js';
import type { GraphFinder } from '../../graph/finder.js';
import type { GridFinder } from '../../grid/grid-finder.js';
import type { HexFinder } from '../../hex/hex-finder.js';
import type { NavMeshFinder } from '../../navmesh/finder.js';
import type { NavMesh3DFinder } from '../../navmesh/layered/finder.js';
import type { WorldFinder } from '../../world/world-finder.js';
import { CellSurface } from './cell-surface.js';
import { GraphSurface } from './graph-surface.js';
import { GridGround } from './grid-ground.js';
import { MeshSurface } from './mesh-surface.js';
import { flatView, layeredView } from './mesh-views.js';
import { OpenSurface } from './open-surface.js';
import type { Surface } from './surface.js';
import { WorldGround } from './world-ground.js';

/** The finders that agents can walk by. */
export type AgentFinder =
  GridFinder | HexFinder | WorldFinder | NavMeshFinder | NavMesh3DFinder | WaypointFinder;

/** A `GraphFinder` with any keys and data. */
export interface WaypointFinder {
  readonly graph: { readonly edgeCount: number };
  readonly find: unknown;
}

/** The one place that tells kinds of map apart. It goes by members, so that a game bundles only its own kind. */
export function createSurface(
  finder: AgentFinder | undefined,
  layout: PixelLayout | undefined,
  walls: readonly (Segment | Polygon)[] | undefined,
): Surface {
  if (finder === undefined) return new OpenSurface(walls);
  if (typeof finder?.find === 'function') {
    if ('graph' in finder) return new GraphSurface(finder as GraphFinder<unknown>, walls);
    if (walls !== undefined)
      throw new TypeError(
        'The crowd has both a finder and walls; put the walls on the map, so that paths avoid them',
      );
    if ('mesh' in finder)
      return new MeshSurface(
        'heightAt' in finder.mesh
          ? layeredView(finder as NavMesh3DFinder)
          : flatView(finder as NavMeshFinder),
      );
    if ('grid' in finder) return new CellSurface(new GridGround(finder), layout);
    if ('world' in finder) return new CellSurface(new WorldGround(finder), layout);
  }
  throw unexpected(
    'finder',
    finder,
    'a GridFinder, a HexFinder, a WorldFinder, a NavMeshFinder or a GraphFinder',
  );
}
