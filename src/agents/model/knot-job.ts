import type { Disc, Point } from '../../geometry/point.js';

/** A foothold as the survey found it. */
export interface SurveyedFoothold {
  readonly id: number;
  readonly point: Point;
  /** See `Footholds.roomAt`. */
  readonly room: number;
  /** Where its steps lead, out of the surveyed ground too, and which of them slip between two corners. */
  readonly steps: readonly number[];
  readonly squeezes: readonly number[];
}

/** Where a body wants to be, as far as the surveyed ground goes. */
export interface Wish {
  /** The foothold, or NONE to stay; and the way to it. */
  readonly goal: number;
  readonly way: number;
  /** Set if its journey ends there. */
  readonly end?: Point;
}

/** A body that stands still until it is told its part. */
export interface Entrant extends Wish {
  readonly id: number;
  readonly point: Point;
  readonly foothold: number;
  readonly isStanding: boolean;
}

/**
 * The planning of one knot, which may take several ticks. The survey and the wishes read the map and the bodies as
 * they are at each tick, and write all that they learn here. The plan reads nothing else, so a restored run gets back
 * to where it was by taking as many steps again.
 */
export class KnotJob {
  stage: 'survey' | 'wishes' | 'plan' = 'survey';
  /** The footholds that have been reached, nearest first, and those of them that can be stood on. */
  readonly reached: number[] = [];
  readonly ground: SurveyedFoothold[] = [];
  /** The ids of those who were met on the ground, and those of them who take part. */
  readonly met: number[] = [];
  readonly entrants: Entrant[] = [];
  /** The steps taken in this stage. */
  steps = 0;

  /**
   * @param id Of the agent that is held up.
   * @param guide Of the agent on whose surface the knot is planned.
   * @param widest The widest body nearby, where it stood.
   * @param scale Multiplies the room and the effort, after smaller plans have failed.
   * @param retries How many plans in a row have come to a stop.
   */
  constructor(
    readonly id: number,
    readonly guide: number,
    readonly widest: Disc,
    readonly scale: number,
    readonly retries: number,
    readonly seed: number,
  ) {}
}
