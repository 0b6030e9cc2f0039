import type { Point } from '../../geometry/point.js';
import { Route, type RoutePoint } from '../surfaces/route.js';

/** In seconds of being stopped. */
const LOOSEN_FROM = 0.1;
const LOOSEN_UNTIL = 0.3;

/** One agent's part in undoing a knot. */
export class KnotMember {
  /** The index in `path` of the spot that it holds, and whether it has got there. */
  at = 0;
  hasReached = false;
  /** The way to that spot, and the least that has been left of it. */
  move = new Route();
  leastLeft = Infinity;
  /** The angle that it has turned through on that way. */
  turned = 0;

  /** @param path The spots that it passes. */
  constructor(
    readonly id = 0,
    readonly path: readonly number[] = [],
  ) {}
}

/** A plan by which agents that block each other get past each other, a spot at a time. */
export class Knot {
  /** The seconds since any member came nearer to a spot. */
  stalled = 0;
  /** How many plans in a row have come to a stop before it. */
  retries = 0;
  members: KnotMember[] = [];
  /** By spot, the ids of those who have yet to leave it, in the order of the plan. */
  queues: number[][] = [];

  /**
   * @param spacing The least distance between two spots.
   * @param bends By "from to", the footholds that lead to a spot, unless it is a single step that is walked.
   */
  constructor(
    readonly spots: readonly Point[] = [],
    readonly spacing = 0,
    readonly bends: Record<string, RoutePoint[]> = {},
  ) {}

  /** Bodies that touch cannot slide round each other, so a knot that has stopped first has them step apart. */
  get isLoosening(): boolean {
    return this.stalled > LOOSEN_FROM && this.stalled < LOOSEN_UNTIL;
  }

  remove(id: number): void {
    for (const spot of this.memberOf(id).path)
      this.queues[spot] = this.queues[spot].filter((other) => other !== id);
    this.members = this.members.filter((member) => member.id !== id);
  }

  memberOf(id: number): KnotMember {
    let index = 0;
    while (this.members[index].id !== id) index++;
    return this.members[index];
  }
}
