import type { Link } from '../../cells/map/passages.js';
import { Vector } from '../surfaces/vector.js';

/** How a link is crossed. New orders wait until the agent has stepped off. */
export interface Crossing {
  /** How long it takes. With 0, it takes no time and has no queue. */
  readonly seconds: number;
  /** How many may be on it at once, all going one way. The default is 1. */
  readonly capacity?: number;
}

/** One agent's turn at a link, from joining the queue to stepping off. */
export class Ride {
  seconds = 0;
  capacity = 1;
  /** The ends, in the order in which it passes them. */
  readonly from = new Vector();
  readonly to = new Vector();
  /** The latest tick at which it was in the queue. */
  seenAt = 0;
  hasBoarded = false;
  ticksLeft = 0;

  constructor(readonly link: Link) {}
}
