import type { Point } from '../../geometry/point.js';
import type { CellEdges } from './cell-edges.js';
import type { CellGround } from './cell-ground.js';
import type { CellRoutes } from './cell-routes.js';
import type { Footholds } from './surface.js';
import type { Tiles } from './tiles.js';
import { vectorOf, type Vector } from './vector.js';

/** The centres of the open cells. A diagonal step counts only where there is no way round it. */
export class CellFootholds implements Footholds {
  readonly grain: number;
  readonly spacing = 1.99;
  readonly cost = 20;

  constructor(
    private readonly ground: CellGround,
    private readonly tiles: Tiles,
    private readonly edges: CellEdges,
    private readonly routes: CellRoutes,
  ) {
    this.grain = 2 * tiles.inner;
  }

  at(point: Point): number {
    return this.edges.nodeAt(point);
  }

  pointOf(node: number): Vector {
    this.tiles.goToCell(node);
    return vectorOf(this.tiles.centre);
  }

  stepsFrom(node: number): number[] {
    const { ground } = this;
    const { lattice } = ground;
    const steps: number[] = [];
    for (let direction = 0; direction < lattice.directions; direction++) {
      if (ground.network.costOfStep(node, direction) === Infinity) continue;
      if (lattice.crossesEdge(direction) || this.routes.openSidesOf(node, direction) === 0)
        steps.push(ground.neighbour(node, direction));
    }
    return steps;
  }

  roomAt(node: number): number {
    return this.stepsFrom(node).length;
  }

  isSqueeze(from: number, to: number): boolean {
    return this.tiles.shape.sides.every(({ direction }) => this.ground.neighbour(from, direction) !== to);
  }
}
