import { growEnclosure } from '../../cells/search/enclosure-probe.js';
import { EAST, NORTH, SOUTH, WEST } from '../../grid/directions.js';
import type { WorldQuery } from './query.js';

/** On endless ground, a look takes in one more cell after each so many looks, up to this many cells. */
const LOOKS_PER_CELL = 12;
const MOST_CELLS = 4;

/** And it keeps up with the cube of the search's pages, which makes 500 by 500 cells when the default budget is spent. */
const CUBED_PAGES_PER_CELL = 2 ** 18;

/** A room this wide is looked through at the second look, before the search has generated all the ground round it. */
const ROOM = 10;

/** The first look comes before the search, and is only for a goal in a closet this wide. */
const CLOSET = 2;

/** An enclosure is kept in a `Set`, which cannot grow without end. */
const WIDEST_ENCLOSURE = 2 ** 21;

/**
 * The cells that lead to a goal, grown backwards beside a search. On endless ground nothing else can show that a goal is
 * shut in, so there it takes a growing share of the work: next to nothing on a short trip, and much on one that drags.
 */
export class WorldProbe {
  /** How many cells it has grown by. */
  seen = 0;
  private growth: ReturnType<typeof growEnclosure> | undefined = undefined;
  private looks = 0;

  constructor(
    private readonly query: WorldQuery,
    private readonly ends: readonly number[],
  ) {}

  /** How many cells it is to have seen by the end of one more look. */
  nextLook(): number {
    const looks = ++this.looks;
    return Math.min(this.query.network.isEndless ? this.dueIfEndless(looks) : looks, WIDEST_ENCLOSURE);
  }

  /** Grows by a cell. Gives every cell that leads to the goal, if that shows the start to lead to none. */
  grow(): Set<number> | undefined {
    const { network, start } = this.query;
    const { done, value } = (this.growth ??= growEnclosure(network, start, this.ends)).next();
    this.seen = done ? Infinity : this.seen + 1;
    return value;
  }

  private dueIfEndless(looks: number): number {
    if (looks === 1) return this.seemsWithin(CLOSET) ? 1 : 0;
    const pages = this.query.numbering.count - this.query.givenPages;
    const head = looks === 2 && this.seemsWithin(ROOM) ? ROOM * ROOM : 0;
    const share = looks * Math.min(looks / LOOKS_PER_CELL, MOST_CELLS);
    return Math.floor(head + share + (pages * pages * pages) / CUBED_PAGES_PER_CELL);
  }

  /** Whether steps east, south, west and north from the goal all come to an end within so many. */
  private seemsWithin(width: number): boolean {
    const { network } = this.query;
    return [EAST, SOUTH, WEST, NORTH].every((direction) => {
      let steps = 0;
      for (let node = this.ends[0]; steps < width && (network.movesAt(node) >> direction) & 1; steps++)
        node = network.neighbour(node, direction);
      return steps < width;
    });
  }
}
