/** Turns what callers pass in into a network and its numbers, or throws. */
import type { CellNetwork } from '../cells/tables/cell-network.js';
import { checkChoice, checkInteger, checkIterable, unexpected } from '../core/check.js';
import type { Departure } from '../core/headings.js';
import { NO_HEADING, type Network } from '../core/network.js';
import type { Zone, Zones } from '../core/zones.js';

/** A `GridFinder`, `HexFinder`, `GraphFinder` or `WorldFinder`: any finder that shows its map as a network. */
export interface NetworkFinder<Place> {
  readonly network: Network<Place>;
}

/** How a mover stands as its move begins. */
export interface Stance {
  /** The way it faces. Without it, the first heading costs no turn. */
  readonly heading?: string;
  /**
   * How many diagonal steps the mover has already taken in this move, for `'alternating'` diagonals. The default is
   * 0.
   */
  readonly diagonalsTaken?: number;
}

/** What is in the way of one move, besides the map. */
export interface Hindrances<Place> {
  /** Places that block as walls would, such as other units. */
  readonly blockers?: Iterable<Place>;
  /** Zones of control: places that end a move, or cost extra to leave. */
  readonly zones?: Iterable<Zone<Place>>;
}

export const STANCE_OPTIONS = ['heading', 'diagonalsTaken'] as const;
export const MOVE_OPTIONS = ['blockers', 'zones', 'heading', 'diagonalsTaken'] as const;

/** The finder's view of its map, up to date, for answers that need a fixed set of nodes. */
export function networkOf<Place>(finder: NetworkFinder<Place>): Network<Place> {
  const network = anyNetworkOf(finder);
  if (!network.grows) return network;
  throw new TypeError('finder is a WorldFinder, but this needs a GridFinder, a HexFinder or a GraphFinder');
}

/** The same, for answers that can do with a network that grows. Each call may number the nodes anew. */
export function anyNetworkOf<Place>(finder: NetworkFinder<Place>): Network<Place> {
  const network = (finder as Partial<typeof finder> | undefined)?.network;
  if (typeof network?.stepsFrom !== 'function')
    throw unexpected('finder', finder, 'a GridFinder, a HexFinder or a GraphFinder');
  network.refresh();
  return network;
}

/** The network with the `blockers` of some options, which may be left out. */
export function withBlockers<Place>(network: Network<Place>, blockers?: Iterable<Place>): Network<Place> {
  return blockers === undefined ? network : network.without(blockers, 'blockers');
}

export function hasCells<Place>(network: Network<Place>): network is Network<Place> & CellNetwork {
  return 'lattice' in network;
}

/** The network of a square or hex grid, for answers that need geometry. */
export function cellNetworkOf<Place>(network: Network<Place>, purpose: string): CellNetwork {
  if (hasCells(network)) return network;
  const reason = network.grows ? 'a world is not one rectangle' : 'a graph has no cells';
  throw new TypeError(`${purpose} needs a finder on a Grid or a HexGrid: ${reason}`);
}

/** No flood over endless ground may number more nodes than this. */
const MOST_ENDLESS_NODES = 2 ** 22;

/** Refuses a bound that lets a flood run away over endless ground. Call it again as the network grows. */
export function checkBounded<Place>(
  { isEndless, nodeCount }: Network<Place>,
  name: string,
  bound: number,
): void {
  if (!isEndless || (bound < Infinity && nodeCount <= MOST_ENDLESS_NODES)) return;
  throw unexpected(name, bound, 'a cost that spreads over at most 4 million cells, as this world is endless');
}

/** The index of a heading that may be left out. */
export function headingIndex<Place>({ headings }: Network<Place>, heading: string | undefined): number {
  if (heading === undefined) return NO_HEADING;
  if (headings.length === 0) throw unexpected('heading', heading, 'none, as this map has no headings');
  return headings.indexOf(checkChoice('heading', heading, headings));
}

export function departureOf<Place>(
  network: Network<Place>,
  start: number,
  stance: Stance,
  zones: Zones | undefined,
): Departure {
  const diagonalsTaken = checkDiagonalsTaken(stance.diagonalsTaken);
  return { start, heading: headingIndex(network, stance.heading), diagonalsTaken, zones };
}

export function checkDiagonalsTaken(count: number | undefined): number {
  return count === undefined ? 0 : checkInteger('diagonalsTaken', count, 0);
}

export function nodesOf<Place>(network: Network<Place>, places: Iterable<Place>, name: string): number[] {
  const nodes: number[] = [];
  for (const place of checkIterable(name, places, 'an array or another list')) {
    // A name for each place would be most of the work, so only a bad one gets its index.
    nodes.push(network.nodeOf(place, network.has(place) ? name : `${name}[${nodes.length}]`));
  }
  return nodes;
}

/** A list that can be read more than once. */
export function listOf<Item>(items: Iterable<Item>, name: string): Item[] {
  return [...checkIterable(name, items, 'an array or another list')];
}

/** Whether an argument is a list, and not a place: a graph's key may itself be an array. */
export function isList<Place, Item>(
  network: Network<Place>,
  value: Place | Iterable<Item>,
): value is Iterable<Item> {
  return typeof value === 'object' && Symbol.iterator in Object(value) && !network.has(value as Place);
}

/** The nodes of one goal, or of a list of them. */
export function goalsOf<Place>(
  network: Network<Place>,
  goals: Place | Iterable<Place>,
  name: string,
): number[] {
  return isList(network, goals) ? nodesOf(network, goals, name) : [network.nodeOf(goals, 'goal')];
}
