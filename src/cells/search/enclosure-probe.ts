import type { Frontier } from '../../core/frontier.js';
import { Steps, type StepSource } from '../../core/network.js';
import type { Expander } from '../../core/search.js';
import type { CellQuery } from './query.js';

/** The expansions between one cell and the next, and how many cells are looked at the first time. */
const PACE = 16;
const FIRST_LOOK = 4;

/**
 * The cells that lead to the goal, grown backwards beside a search. Units, one-way steps and functions can shut a
 * goal in where the regions cannot see it; this finds out in a time that grows with the enclosure, not the map, and
 * ends the search.
 */
export class EnclosureProbe implements Expander {
  /** Every cell that leads to the goal, once all have been seen and the start does not lead to any. */
  enclosure: ReadonlySet<number> | undefined = undefined;
  private readonly ends: readonly number[];
  private growth: ReturnType<typeof growEnclosure> | undefined = undefined;
  private expanded = 0;

  /** @param mayBeReached Leaves out those of the goal's cells that are known to be out of reach. */
  constructor(
    private readonly query: CellQuery,
    mayBeReached: (cell: number) => boolean,
    private readonly search: Expander,
  ) {
    const { network, destination } = query;
    // Later, another query may have left the regions half labelled.
    this.ends = destination.isOneCell ? destination.targets : destination.ends.filter(mayBeReached);
    // Most goals have no unit beside them, and most searches end before the first look would be due.
    if (network.marks === undefined || network.marks[destination.targets[0]] !== 0) this.look();
  }

  expand(node: number, frontier: Frontier): boolean {
    if (++this.expanded % PACE === 0) this.look();
    return this.enclosure !== undefined || this.search.expand(node, frontier);
  }

  private look(): void {
    const { network, start } = this.query;
    const next = (this.growth ??= growEnclosure(network, start, this.ends)).next();
    this.enclosure ??= next.value;
  }
}

/**
 * Grows backwards from some cells, and yields between one cell and the next. Gives all that lead to them, unless the
 * start does.
 */
export function* growEnclosure(
  network: StepSource,
  start: number,
  ends: readonly number[],
): Generator<undefined, Set<number> | undefined> {
  const steps = new Steps();
  // A blocked start is no cell's way in, but the cells after it are.
  network.stepsFrom(start, steps);
  const firstCells: number[] = [];
  for (let i = 0; i < steps.count; i++) firstCells.push(steps.nodes[i]);
  const cells = new Set(ends);
  let count = 0;
  // A set's iterator also gives what is added later.
  for (const cell of cells) {
    if (firstCells.includes(cell)) return undefined;
    if (++count > FIRST_LOOK) yield;
    network.stepsInto(cell, steps);
    for (let i = 0; i < steps.count; i++) cells.add(steps.nodes[i]);
  }
  return cells;
}

/** Whether some cells are still shut in: the start is not among them, and no step leads in from outside. */
export function isEnclosure({ network, start }: CellQuery, cells: ReadonlySet<number>): boolean {
  const steps = new Steps();
  const isInside = (cell: number): boolean => cells.has(cell);
  network.stepsFrom(start, steps);
  if (steps.nodes.subarray(0, steps.count).some(isInside)) return false;
  for (const cell of cells) {
    network.stepsInto(cell, steps);
    if (!steps.nodes.subarray(0, steps.count).every(isInside)) return false;
  }
  return !isInside(start);
}
