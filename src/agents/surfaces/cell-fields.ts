import { NONE } from '../../core/frontier.js';
import type { FieldDistances } from '../../fields/distances.js';
import type { Disc, Point } from '../../geometry/point.js';
import { lengthOf } from '../../geometry/segment.js';
import type { CellGround, CellSteps } from './cell-ground.js';
import type { CellRoutes } from './cell-routes.js';
import type { Route } from './route.js';
import type { Flow } from './surface.js';
import type { Tiles } from './tiles.js';

/** How many cells of a flow field make one route. */
const LOOK_AHEAD = 6;

/** Reads flow fields. One of our own is read by node, which makes no points. */
export class CellFields {
  private readonly network: CellSteps;
  /** The length on the ground of a cost of 1. */
  private readonly unit: number;
  /** The distance at the latest node that `measure` was given. */
  private cost = 0;

  constructor(
    { network, lattice }: CellGround,
    { shape }: Tiles,
    private readonly routes: CellRoutes,
  ) {
    this.network = network;
    this.unit = lengthOf(shape.stepX[0], shape.stepY[0]) / lattice.lengths[0];
  }

  follow(body: Disc, start: number, field: Flow, route: Route): void {
    const { routes } = this;
    const distances = this.distancesOf(field);
    let node = start;
    let next = this.nextOf(node, field, distances);
    routes.begin(body, start);
    for (let i = 0; i < LOOK_AHEAD && next !== NONE && routes.stepTo(next); i++) {
      node = next;
      next = this.nextOf(node, field, distances);
    }
    routes.finish(body, route);
    this.measure(node, field, distances);
    // A field made for another mover may lead where this one cannot go.
    const isLost = this.cost === Infinity || (node === start && next !== NONE);
    route.reason = isLost ? 'no-route' : undefined;
    // A flee field's own goals lie at distances above 0.
    route.beyond = isLost ? Infinity : next === NONE ? 0 : this.cost * this.unit;
    if (!isLost) return;
    route.end.x = body.x;
    route.end.y = body.y;
  }

  /** The node at which a field ends; NONE if it leads nowhere. */
  endFrom(start: number, field: Flow): number {
    const distances = this.distancesOf(field);
    let node = start;
    for (let steps = 0; steps < this.network.nodeCount; steps++) {
      const next = this.nextOf(node, field, distances);
      if (next === NONE) break;
      node = next;
    }
    this.measure(node, field, distances);
    return this.cost < Infinity ? node : NONE;
  }

  private distancesOf(
    field: Flow & { current?(): FieldDistances<Point> },
  ): FieldDistances<Point> | undefined {
    const distances = field.current?.();
    const { lattice } = this.network;
    return lattice && (distances?.network as CellSteps | undefined)?.lattice === lattice
      ? distances
      : undefined;
  }

  private nextOf(node: number, field: Flow, distances: FieldDistances<Point> | undefined): number {
    if (distances === undefined) {
      const cell = field.next(this.network.placeOf(node));
      return cell === undefined ? NONE : this.network.nodeOf(cell, "The field's next cell");
    }
    const state = distances.next(node * distances.source.statesPerPlace);
    return state === NONE ? NONE : distances.nodeOf(state);
  }

  private measure(node: number, field: Flow, distances: FieldDistances<Point> | undefined): void {
    if (distances === undefined) this.cost = field.distanceAt(this.network.placeOf(node));
    else this.cost = distances.values[node * distances.source.statesPerPlace];
  }
}
