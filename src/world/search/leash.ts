import type { Direction } from '../../cells/jump/direction.js';
import type { Frontier } from '../../core/frontier.js';
import { LONGEST_RUN } from '../tables/runs.js';
import type { WorldEstimate } from './estimate.js';
import type { Place } from './place.js';

/**
 * The box's margin, in cells, for each cell of detour and for each expansion that has got no nearer. Less would save few
 * chunks, and stop many more jumps.
 */
const MARGIN_PER_DETOUR = 64;
const MARGIN_PER_SETBACK = 128;

/** How far the box may reach from the node: with no margin, as on open ground, and with any. */
const LEAST_REACH = 32;
const MOST_REACH = 256;

/** A short trip generates little in any case, so it gets a reach at which most runs end at a wall and not at the box. */
const SHORT_TRIP = 512;
const SHORT_TRIP_REACH = 128;

/**
 * How far the jumps of one expansion may go. On endless ground a jump might never end, and it generates each chunk that
 * it meets. So it is kept to a box round the node and its aim, which grows as the search meets trouble, as the ground
 * that plain A* looks at does. The box follows from the query alone, never from what is loaded.
 */
export class Leash {
  /** Whether there is a box. Once its margin would be as wide as its reach, every jump may go that far instead. */
  isTight: boolean;
  private readonly longest: number;
  private readonly leastReach: number;
  private margin = 0;
  private left = 0;
  private top = 0;
  private right = 0;
  private bottom = 0;
  private setbacks = 0;
  /** The estimate at the start, and the least of any expanded node. */
  private readonly hoped: number;
  private nearest = Infinity;

  constructor(
    private readonly estimate: WorldEstimate,
    isEndless: boolean,
  ) {
    this.isTight = isEndless;
    this.longest = isEndless ? MOST_REACH : LONGEST_RUN;
    this.hoped = estimate.atStart;
    this.leastReach = this.hoped <= SHORT_TRIP * estimate.rate ? SHORT_TRIP_REACH : LEAST_REACH;
  }

  /** Fits the box to a node that is about to be expanded. */
  fit(node: number, x: number, y: number, z: number, frontier: Frontier): void {
    const { estimate } = this;
    estimate.measureAt(x, y, z);
    if (estimate.value < this.nearest) this.nearest = estimate.value;
    else this.setbacks++;
    const detour = (frontier.costOf(node) + estimate.value - this.hoped) / estimate.rate;
    const wanted = MARGIN_PER_DETOUR * detour + MARGIN_PER_SETBACK * this.setbacks;
    const margin = (this.margin = Math.min(Math.max(this.margin, wanted), MOST_REACH) | 0);
    const reach = Math.min(this.leastReach + 2 * margin, MOST_REACH);
    const aim = estimate.aim as Place;
    this.isTight = margin < MOST_REACH;
    this.left = Math.max(x - reach, Math.min(x, aim.left) - margin) | 0;
    this.top = Math.max(y - reach, Math.min(y, aim.top) - margin) | 0;
    this.right = Math.min(x + reach, Math.max(x, aim.right) + margin) | 0;
    this.bottom = Math.min(y + reach, Math.max(y, aim.bottom) + margin) | 0;
  }

  /** At least 1. */
  stepsFrom(x: number, y: number, direction: Direction): number {
    return this.isTight ? this.stepsToEdge(x, y, direction) : this.longest;
  }

  /** For how many of a sweep's cells, from this one on, runs of this length end inside the box. */
  stepsWith(run: number, x: number, y: number, { left, right }: Direction): number {
    return Math.min(this.stepsToEdge(x, y, left), this.stepsToEdge(x, y, right)) - run;
  }

  private stepsToEdge(x: number, y: number, { moveX, moveY }: Direction): number {
    const across = moveX > 0 ? this.right - x : moveX < 0 ? x - this.left : MOST_REACH;
    const down = moveY > 0 ? this.bottom - y : moveY < 0 ? y - this.top : MOST_REACH;
    return Math.max(1, Math.min(across, down));
  }
}
