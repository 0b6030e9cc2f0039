import type { Route } from '../surfaces/route.js';
import { Vector } from '../surfaces/vector.js';

/** A formation on the move. */
export class March {
  /** How far along the route its middle is, and how fast that moves. */
  along = 0;
  speed = 0;
  /** Its members' count of edits when the route was last checked. */
  edits = -1;
  /** By seat: how far ahead of the middle its place is, and how far to the right of the route. */
  layout: Vector[] = [];
  /** By seat: where that place is now, and the unit vector along which it moves. */
  places: Vector[] = [];
  headings: Vector[] = [];
  /** The unit vectors along which the ranks stand that are before the route's start, and past its end. */
  entry = new Vector();
  exit = new Vector();

  /** @param route From where the march began. */
  constructor(readonly route: Route) {}
}

/** Agents that were sent together. Each one's place is in its journey, as an offset from the target. */
export class Group {
  /** The ids of those who were sent. Some may have had other orders since. */
  members: number[] = [];
  /** What they were sent to, unless that is a target to surround. */
  readonly centre = new Vector();
  /** The point and the options that were asked for, by which a repeated order is known. */
  readonly asked = new Vector();
  options = '';
  spacing = 0;
  /** The farthest that a place lies from the centre. */
  extent = 0;
  /** Whether the places are a ring round a target. */
  isRing = false;
  /** Whether each must have the very place that it was given. */
  keepsPlaces = false;
  /** For a formation, by seat: how far ahead of the middle its place is, and how far to the right. */
  shape: Vector[] | undefined = undefined;
  /** The unit vector along which a formation faces at its goal. */
  readonly facing = new Vector();
  /** Set while a formation waits for its route. */
  needsRoute = false;
  march: March | undefined = undefined;
}
