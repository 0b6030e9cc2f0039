import { unexpected } from '../../core/check.js';
import { NO_HEADING, type Steps } from '../../core/network.js';
import type { Point } from '../../geometry/point.js';

/** The rules of a mover that no table can hold. */
export interface StepRules<Place = Point> {
  /**
   * What each change of heading costs, whatever its angle. The first step is no turn, unless the query gives a
   * `heading`. A link keeps the heading.
   *
   * The search must then tell headings apart, so it takes up to nine times the memory.
   */
  readonly turnCost?: number;
  /** Says whether a step or a link is allowed. Each query asks afresh, but the answers must not change during one. */
  readonly canStep?: (from: Place, to: Place) => boolean;
  /**
   * Gives the cost of a step between neighbours, from its usual `cost`. Infinity forbids the step. Each query asks
   * afresh, but the answers must not change during one.
   */
  readonly stepCost?: (from: Place, to: Place, cost: number) => number;
  /**
   * The least that `stepCost` ever returns. If it returns less, the search throws. Without this, the search cannot
   * estimate the cost that is left, so it is slower but still exact.
   */
  readonly leastStepCost?: number;
}

/** A network whose steps a mover's functions have a say in. */
interface Ruled<Place> {
  readonly rules: StepRules<Place>;
  placeOf(node: number): Place;
}

/** Re-prices the steps out of, or into, a cell, and drops those that are forbidden. */
export function applyFunctions<Place extends Point>(
  network: Ruled<Place>,
  cell: number,
  out: Steps,
  isLeaving: boolean,
): void {
  const { count, nodes, costs, headings } = out;
  out.count = 0;
  for (let i = 0; i < count; i++) {
    const cost = ruledCost(
      network,
      isLeaving ? cell : nodes[i],
      isLeaving ? nodes[i] : cell,
      costs[i],
      headings[i],
    );
    if (cost < Infinity) out.add(nodes[i], cost, headings[i]);
  }
}

/** What the functions make of a step's usual cost; Infinity if they forbid it. */
export function ruledCost<Place extends Point>(
  network: Ruled<Place>,
  cell: number,
  next: number,
  usual: number,
  direction: number,
): number {
  const { canStep, stepCost, leastStepCost = 0 } = network.rules;
  const from = network.placeOf(cell);
  const to = network.placeOf(next);
  if (canStep !== undefined && !canStep(from, to)) return Infinity;
  if (stepCost === undefined || direction === NO_HEADING) return usual;
  const cost = stepCost(from, to, usual);
  if (typeof cost === 'number' && cost > 0 && cost >= leastStepCost) return cost;
  const expected = leastStepCost > 0 ? `at least leastStepCost, ${leastStepCost}` : 'a cost above 0';
  const [first, second] = [from, to].map((place) => Object.values(place).join(', '));
  throw unexpected(`stepCost from (${first}) to (${second})`, cost, expected);
}
