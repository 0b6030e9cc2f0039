import type { Direction } from '../../cells/jump/direction.js';
import { LONGEST_RUN } from '../tables/runs.js';

/** On endless ground, no jump of one expansion goes farther than this along either axis. */
const REACH = 96;

/**
 * How far the jumps of one expansion may go. On endless ground a jump might never end, and it generates each chunk that
 * it meets. So it is kept to a box round the node and its aim, widened by the detour that the search has come to: about
 * what plain A* would look at. The box follows from the query alone, never from what is loaded.
 */
export class Leash {
  private isTight = false;
  private left = 0;
  private top = 0;
  private right = 0;
  private bottom = 0;

  tighten(
    x: number,
    y: number,
    aim:
      | { readonly left: number; readonly top: number; readonly right: number; readonly bottom: number }
      | undefined,
    margin: number,
  ): void {
    this.isTight = true;
    this.left = Math.max(x - REACH, Math.min(x, aim?.left ?? x) - margin) | 0;
    this.top = Math.max(y - REACH, Math.min(y, aim?.top ?? y) - margin) | 0;
    this.right = Math.min(x + REACH, Math.max(x, aim?.right ?? x) + margin) | 0;
    this.bottom = Math.min(y + REACH, Math.max(y, aim?.bottom ?? y) + margin) | 0;
  }

  /** At least 1. */
  stepsFrom(x: number, y: number, direction: Direction): number {
    return this.isTight ? this.stepsToEdge(x, y, direction) : LONGEST_RUN;
  }

  private stepsToEdge(x: number, y: number, { moveX, moveY }: Direction): number {
    const across = moveX > 0 ? this.right - x : moveX < 0 ? x - this.left : REACH;
    const down = moveY > 0 ? this.bottom - y : moveY < 0 ? y - this.top : REACH;
    return Math.max(1, Math.min(across, down));
  }
}
