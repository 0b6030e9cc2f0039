import { checkFlag, checkIterable, checkNumber, checkObject, checkOptions } from './check.js';
import type { Network } from './network.js';

/** Places that hinder one move, such as those beside enemies. */
export interface Zone<Place> {
  /** The zone's cells, or a graph's nodes. A large unit is in the zone if any of its cells is. */
  readonly places: Iterable<Place>;
  /**
   * What each step out of one of these places costs extra, even the first step of a move. Where zones overlap,
   * their costs add up.
   */
  readonly leaveCost?: number;
  /**
   * Whether entering the zone ends a move. A move may still start there. The default is true if there is no
   * `leaveCost`.
   *
   * To `find`, a whole path is one move, so it never passes through such a zone. A `TurnMover` plans over many
   * turns, so it may. It stops there, which takes all its points, and goes on next turn. When it picks a route, it
   * counts each such stop as a turn's points less one step.
   */
  readonly endsMove?: boolean;
}

export function endsMove(zone: Zone<unknown>): boolean {
  return zone.endsMove ?? zone.leaveCost === undefined;
}

const EXPECTED = 'a list of { places }';

/** The zones of one query, checked and by node. Where they overlap, their costs add up. */
export class Zones {
  readonly leaveCosts = new Map<number, number>();
  /** The nodes that end a move. */
  readonly stops = new Set<number>();

  constructor(network: Pick<Network<unknown>, 'covering'>, zones: Iterable<Zone<unknown>>) {
    [...checkIterable('zones', zones, EXPECTED)].forEach((zone, i) => {
      const name = `zones[${i}]`;
      checkOptions(name, zone, ['places', 'leaveCost', 'endsMove']);
      const { leaveCost = 0 } = zone;
      checkNumber(`${name}.leaveCost`, leaveCost, 0);
      const isStop = checkFlag(`${name}.endsMove`, endsMove(zone));
      for (const node of new Set(network.covering(zone.places, `${name}.places`))) {
        this.leaveCosts.set(node, leaveCost + (this.leaveCosts.get(node) ?? 0));
        if (isStop) this.stops.add(node);
      }
    });
  }

  /** Infinity where the move has ended. */
  costOfLeaving(node: number, isStart: boolean): number {
    return !isStart && this.stops.has(node) ? Infinity : (this.leaveCosts.get(node) ?? 0);
  }
}

/** Undefined if there are none, or they hold no place. */
export function readZones<Place>(
  network: Pick<Network<Place>, 'covering'>,
  zones: Iterable<Zone<Place>> | undefined,
): Zones | undefined {
  const read = zones === undefined ? zones : new Zones(network, zones);
  return read?.leaveCosts.size ? read : undefined;
}

/** A copy that can be read any number of times, and that the caller cannot change. It leaves the checks to `readZones`. */
export function copyZones<Place>(zones: Iterable<Zone<Place>>): (Zone<Place> & { places: Place[] })[] {
  return Array.from(checkIterable('zones', zones, EXPECTED), (zone, i) => {
    checkObject(`zones[${i}]`, zone);
    return { ...zone, places: [...checkIterable(`zones[${i}].places`, zone.places, 'a list of places')] };
  });
}
