import { checkNotNegative, checkOptions } from '../core/check.js';
import { NONE, TOLERANCE, type Frontier } from '../core/frontier.js';
import { withHeadings, type Departure, type HeadedSource } from '../core/headings.js';
import { Steps, type Network } from '../core/network.js';
import { advance, type Expander } from '../core/search.js';
import { readZones, type Zones } from '../core/zones.js';
import type { Point } from '../geometry/point.js';
import {
  anyNetworkOf,
  checkBounded,
  departureOf,
  listOf,
  STANCE_OPTIONS,
  withBlockers,
  type Hindrances,
  type NetworkFinder,
  type Stance,
} from './arguments.js';
import { withFrontier } from './scratch.js';

/** What holds for every unit whose range is asked. */
export interface GroundOptions<Place> extends Hindrances<Place> {
  /** Places that may be passed but not stopped on. They can be on a path, but are left out of the list. */
  readonly allies?: Iterable<Place>;
}

export const GROUND_OPTIONS: readonly string[] = ['blockers', 'allies', 'zones'];

/** One of several units. Each may have its own `heading` and `diagonalsTaken`. */
export interface Unit<Place> extends Stance {
  readonly from: Place;
  /** The most that its move may cost. */
  readonly points: number;
}

/** A cell within range. */
export interface ReachedCell extends Point {
  readonly cost: number;
  /** The cell before this one on its cheapest path, with its cost along that path; undefined at the start. */
  readonly previous: ReachedCell | undefined;
}

/** A cell of a world within range. */
export interface ReachedWorldCell extends ReachedCell {
  readonly z: number;
  readonly previous: ReachedWorldCell | undefined;
}

/** A graph's node within range. */
export interface ReachedNode<Key> {
  readonly key: Key;
  readonly cost: number;
  /** The node before this one on its cheapest path; undefined at the start. */
  readonly previous: ReachedNode<Key> | undefined;
}

export type Reached = ReachedCell | ReachedNode<unknown>;

/** Where one unit can stop, cheapest first. */
export interface Range {
  readonly nodes: number[];
  readonly entries: Reached[];
}

/** Floods out from one unit after another, among the same blockers, allies and zones. */
export class RangeFinder<Place> implements Expander {
  readonly zones: Zones | undefined;
  /** Its own numbers are the ones to use for a departure. */
  readonly view: Network<Place>;
  private readonly hasBlockers: boolean;
  private readonly allies: readonly number[];
  private readonly steps = new Steps();
  private source: HeadedSource | undefined = undefined;
  private budget = Infinity;
  /** The states of the latest flood, cheapest first and each after its parent. */
  private expanded: number[] = [];

  constructor(
    private readonly finder: NetworkFinder<Place>,
    { blockers, allies = [], zones }: GroundOptions<Place>,
  ) {
    const network = anyNetworkOf(finder);
    this.allies = network.covering(allies, 'allies');
    this.zones = readZones(network, zones);
    this.view = withBlockers(network, blockers);
    this.hasBlockers = this.view !== network;
  }

  from(departure: Departure, budget: number): Range {
    const source = (this.source = withHeadings(this.view, departure));
    this.budget = budget;
    this.expanded = [];
    return withFrontier(this.finder, (frontier) => {
      frontier.reset(source.nodeCount);
      frontier.push(source.first, NONE, 0, 0);
      advance(this, frontier, 2 ** 30 - 1);
      return this.rangeIn(frontier, source, departure.start);
    });
  }

  /**
   * Checks a list of units and visits the range of each. Then it is done, as after `release`.
   * @param others What else a unit may have.
   */
  forEach<Kind extends Unit<Place>>(
    units: Iterable<Kind>,
    others: readonly string[],
    visit: (range: Range, index: number, unit: Kind) => void,
  ): void {
    const { view } = this;
    const known = ['from', 'points', ...others, ...STANCE_OPTIONS];
    listOf(units, 'units').forEach((unit, i) => {
      checkOptions(`units[${i}]`, unit, known);
      const departure = departureOf(view, view.nodeOf(unit.from, `units[${i}].from`), unit, this.zones);
      visit(this.from(departure, checkNotNegative(`units[${i}].points`, unit.points)), i, unit);
    });
    this.release();
  }

  /** Hands back the memory that the blockers took. */
  release(): void {
    if (this.hasBlockers) this.view.release?.();
  }

  expand(state: number, frontier: Frontier): boolean {
    const { steps, budget } = this;
    this.expanded.push(state);
    (this.source as HeadedSource).stepsFrom(state, steps);
    if (this.view.grows) this.makeRoom(frontier);
    const { nodes, costs, headings, count } = steps;
    const here = frontier.costOf(state);
    const prefersStraight = this.view.hasCheapDiagonals === true;
    for (let i = 0; i < count; i++) {
      const next = nodes[i];
      const g = here + costs[i];
      if (g * TOLERANCE > budget) continue;
      if (frontier.improves(next, g)) frontier.push(next, state, g, 0);
      else if (prefersStraight && headings[i] % 2 === 0) {
        // Of equal ways into a cell that is still open, a straight step keeps the path from zigzagging.
        const known = frontier.costOf(next);
        if (here < known && g * TOLERANCE <= known) frontier.push(next, state, known, 0);
      }
    }
    return false;
  }

  private makeRoom(frontier: Frontier): void {
    checkBounded(this.view, 'budget', this.budget);
    frontier.reserve((this.source as HeadedSource).nodeCount);
  }

  private rangeIn(frontier: Frontier, { statesPerPlace }: HeadedSource, start: number): Range {
    const { view } = this;
    const unlisted = new Set(this.allies);
    unlisted.delete(start);
    // A place is reached once for each of its states, and a path may pass through a dearer one.
    const byState = new Map<number, Reached>();
    const range: Range = { nodes: [], entries: [] };
    for (const state of this.expanded) {
      const node = (state / statesPerPlace) | 0;
      const place = view.placeOf(node);
      const cost = frontier.costOf(state);
      const previous = byState.get(frontier.parentOf(state));
      const entry = view.hasCoordinates
        ? cellEntry(place as Point, cost, previous)
        : ({ key: place, cost, previous } as Reached);
      byState.set(state, entry);
      if (unlisted.size === unlisted.add(node).size) continue;
      range.nodes.push(node);
      range.entries.push(entry);
    }
    return range;
  }
}

function cellEntry(
  { x, y, z }: Point & { z?: number },
  cost: number,
  previous: Reached | undefined,
): ReachedCell {
  return (z === undefined ? { x, y, cost, previous } : { x, y, z, cost, previous }) as ReachedCell;
}
