import { NONE } from '../core/frontier.js';
import { withHeadings, type HeadedSource } from '../core/headings.js';
import type { Network } from '../core/network.js';
import { nearerTwin, stateAt } from '../fields/field-states.js';
import type { Point } from '../geometry/point.js';

/** A flow field's distance and next state, by state. */
export interface FieldTables {
  readonly distances: Float64Array;
  readonly nexts: Int32Array;
}

/**
 * A flow field as it was when asked for. Reading it never searches, and it does not follow later edits. It has no
 * `directionAt`, `bands` or `flee`.
 */
export class FieldSnapshot {
  private readonly source: HeadedSource;

  /** @internal */
  constructor(
    private readonly network: Network<Point>,
    private readonly tables: FieldTables,
  ) {
    this.source = withHeadings(network);
  }

  /**
   * The cost of the cheapest way to a goal. Infinity if there is none, and on a blocked cell.
   * @param heading The way the mover faces, for turn costs. Without it, the first heading costs no turn.
   * @param diagonalsTaken Those of the move so far, where their costs alternate.
   */
  distanceAt(point: Point, heading?: string, diagonalsTaken?: number): number {
    return this.tables.distances[this.stateAt(point, heading, diagonalsTaken)];
  }

  /** Where to step, also from a blocked cell. Undefined at a goal, and where no goal can be reached. */
  next(point: Point, heading?: string, diagonalsTaken?: number): Point | undefined {
    const { distances, nexts } = this.tables;
    const state = this.stateAt(point, heading, diagonalsTaken);
    const next = nexts[diagonalsTaken === undefined ? nearerTwin(this.source, distances, state) : state];
    return next === NONE ? undefined : this.pointOf(next);
  }

  /** The whole way to a goal, with both ends; empty if there is none. */
  pathFrom(point: Point, heading?: string, diagonalsTaken?: number): Point[] {
    const { distances, nexts } = this.tables;
    const states: number[] = [];
    for (let state = this.stateAt(point, heading, diagonalsTaken); state !== NONE; state = nexts[state])
      states.push(state);
    return distances[states[states.length - 1]] < Infinity ? states.map((state) => this.pointOf(state)) : [];
  }

  private stateAt(point: Point, heading: string | undefined, diagonalsTaken: number | undefined): number {
    return stateAt(this.network, this.source, this.network.nodeOf(point, 'point'), heading, diagonalsTaken);
  }

  private pointOf(state: number): Point {
    return this.network.placeOf((state / this.source.statesPerPlace) | 0);
  }
}
