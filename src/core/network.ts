import { NONE } from './frontier.js';
import { grown } from './grow.js';
import type { PathResult } from './result.js';
import type { Search, SearchOptions } from './search.js';

/** The heading of a step that has none, such as a link or a graph's edge. It leaves the mover's as it was. */
export const NO_HEADING = -1;

/**
 * A reusable list of the steps out of, or into, one node. Its arrays are replaced when it grows. They begin at 64
 * bytes or less, which V8 allocates far more quickly.
 */
export class Steps {
  count = 0;
  /** The node at the other end. */
  nodes = new Int32Array(8);
  /** Finite, and 0 or more. */
  costs = new Float64Array(8);
  /** The direction of travel, as an index into the network's `headings`, or NO_HEADING. */
  headings = new Int32Array(8);

  /** What `append` takes in place of an argument, so that no float crosses a call boxed. */
  cost = Infinity;

  add(node: number, cost: number, heading: number): void {
    this.cost = cost;
    this.append(node, heading);
  }

  /** `add`, with the field `cost`. */
  append(node: number, heading: number): void {
    const index = this.count++;
    if (index === this.nodes.length) this.grow();
    this.nodes[index] = node;
    this.costs[index] = this.cost;
    this.headings[index] = heading;
  }

  /** The index of the cheapest step whose other end is `node`; NONE if there is none. */
  cheapestWith(node: number): number {
    const { nodes, costs, count } = this;
    let best = NONE;
    for (let i = 0; i < count; i++)
      if (nodes[i] === node && (best === NONE || costs[i] < costs[best])) best = i;
    return best;
  }

  private grow(): void {
    this.nodes = grown(this.nodes);
    this.costs = grown(this.costs);
    this.headings = grown(this.headings);
  }
}

/** Integer nodes and the steps between them: one call a node, where one call a step would be slow. */
export interface StepSource {
  /** Nodes run from 0 to one below this. Some may be unused. */
  readonly nodeCount: number;
  /** A bucket width that suits whole-map searches, about the cheapest ordinary step; 0 asks for a heap. */
  readonly bucketWidth: number;
  /** Replaces the contents of `out` with the steps from `node` to open nodes. `node` may be blocked. */
  stepsFrom(node: number, out: Steps): void;
  /** Replaces the contents of `out` with the steps from open nodes to `node`; none if it is blocked. */
  stepsInto(node: number, out: Steps): void;
}

/**
 * The steps of a plain square grid: all go both ways, and only blocked cells forbid any. There are eight
 * directions, clockwise. The odd ones are diagonal, and no longer than the two steps round them.
 */
export interface StepTable {
  /** By node, a bit for each direction in which a step leads to an open node. */
  readonly moves: Uint8Array;
  readonly hasDiagonals: boolean;
  /** By direction, what a step adds to a node's number. */
  readonly offsets: Int32Array;
  /** A step costs its direction's length, which its reverse shares, times the cost of the node it enters. */
  readonly lengths: Float64Array;
  /** By node; undefined if every open node costs `uniformCost`. */
  readonly costs: Float64Array | undefined;
  readonly uniformCost: number;
}

/**
 * A map as one mover sees it, a node for each place. Flow fields, range, sealing, regions, landmarks and
 * multi-agent planning are written against this, so a kind of map that offers it gets them all. The optional
 * members are for what only some maps have; each has a plain default.
 */
export interface Network<Place> extends StepSource {
  /** The names of the directions of travel; empty where steps have none. */
  readonly headings: readonly string[];
  /** Paid for each change of heading, on top of the steps' costs. See `withHeadings`. */
  readonly turnCost: number;
  /** True only if every step has a reverse step, though perhaps at another cost. */
  readonly isTwoWay: boolean;
  /** Catches up with edits to the map, and returns the revision. Call it before reading anything else. */
  refresh(): number;
  /** Holds both ends of every step that changed after `revision`; undefined if any step may have. */
  changedSince(revision: number): readonly number[] | undefined;
  /** Whether the map has such a place, open or not. */
  has(place: Place): boolean;
  /** The node of a place. Throws an error that starts with `name` if the map has no such place. */
  nodeOf(place: Place, name: string): number;
  placeOf(node: number): Place;
  /** Whether the mover may stand there. False for unused nodes. */
  isOpen(node: number): boolean;
  /** A view in which these places are blocked too, under the mover's own rules. The map is not changed. */
  without(places: Iterable<Place>, name: string): Network<Place>;
  /** The nodes at which the mover would overlap one of these places: more than they, for a large body. */
  covering(places: Iterable<Place>, name: string): number[];

  /**
   * True if nodes are numbered as they are met, so that `nodeCount` may rise with any call, and there may be no end to
   * them. Each read of the finder's `network` then gives one with numbers of its own.
   */
  readonly grows?: boolean;
  /** Where it grows: `nodeOf`, but -1 for a place that no step has come near. */
  knownNodeOf?(place: Place, name: string): number;
  /** Where it grows: true if there may be no end to the open nodes. */
  readonly isEndless?: boolean;
  /** True if places are points, and not keys. One that the map lacks is then a mistake, not a removed node. */
  readonly hasCoordinates?: boolean;
  /** True if every second diagonal, which is a step with an odd heading, costs double. See `withHeadings`. */
  readonly alternatesDiagonals?: boolean;
  /** True if a diagonal costs no more than a straight step, so that a needless zigzag can be a cheapest path. */
  readonly hasCheapDiagonals?: boolean;
  /** How many places the mover covers each way. The default is one. */
  readonly moverSize?: { readonly width: number; readonly height: number };
  /** The nodes under a mover that stands at `node`. The default is that node alone. */
  footprint?(node: number): number[];
  /** The node that a diagonal step passes on its left (`side` -1) or right (1); -1 for any other step. */
  besideStep?(from: number, heading: number, side: -1 | 1): number;
  /** What a step would cost with no cost layers; undefined if that is what it costs. */
  costWithoutLayers?(from: number, to: number, heading: number): number | undefined;
  /** A quicker `placeOf`, for the first `count` of many nodes. */
  placesOf?(nodes: Int32Array, count: number): Place[];
  /** A quicker way to read the steps, until the next edit; undefined if the map or the rules do not fit a table. */
  stepTable?(): StepTable | undefined;
  /** Hands back the memory of a view made by `without`, which must not be used again. */
  release?(): void;
}

/** One kind of mover on a map that has a {@link Network}. */
export interface Finder<Place, Result = PathResult<Place>> {
  /** Up to date with the map when read. */
  readonly network: Network<Place>;
  find(from: Place, to: Place, options?: SearchOptions): Result;
  begin(from: Place, to: Place, options?: SearchOptions): Search<Place, Result>;
}
