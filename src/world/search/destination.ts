import type { WorldPoint } from '../map/point.js';
import { lengthOf } from '../tables/link-index.js';
import type { Numbering } from '../tables/numbering.js';
import type { WorldMover } from '../tables/world-mover.js';

/** Where to go: a cell, the nearest of several, or the nearest that passes a test. */
export type WorldGoal = WorldPoint | readonly WorldPoint[] | ((point: WorldPoint) => boolean);

/** The cells at which one query may end. */
export class WorldDestination {
  /** No cell that ends the query is more than this many steps from a target. */
  readonly reach: number;
  /** With no `within`: by node, the index of the first target there. */
  private readonly indices = new Map<number, number>();
  private listed: readonly number[] | undefined = undefined;

  /**
   * @param targets The cells that were named; none if the goal is a test.
   * @param allies The cells that may be passed, but not stopped on.
   */
  constructor(
    private readonly mover: WorldMover,
    private readonly numbering: Numbering,
    readonly targets: readonly WorldPoint[],
    readonly within = 0,
    private readonly allies?: ReadonlySet<number>,
    readonly test?: (point: WorldPoint) => boolean,
  ) {
    this.reach = within > 0 ? within + mover.size.width + mover.size.height - 2 : 0;
    for (let i = targets.length - 1; i >= 0 && within === 0; i--)
      this.indices.set(numbering.nodeAt(targets[i].x, targets[i].y, targets[i].z), i);
  }

  /** About how many cells end the query, at most. */
  get area(): number {
    const side = 2 * this.reach + 1;
    return this.test ? Infinity : this.targets.length * side * side;
  }

  /** The cells that end the query, open or not, and perhaps some twice. Ask only if the `area` is small. */
  get ends(): readonly number[] {
    if (this.listed !== undefined) return this.listed;
    const { reach, numbering } = this;
    const ends: number[] = [];
    for (const target of this.targets) {
      for (let y = target.y - reach; y <= target.y + reach; y++) {
        for (let x = target.x - reach; x <= target.x + reach; x++)
          if (reach === 0 || this.isNear(x, y, target)) ends.push(numbering.nodeAt(x, y, target.z));
      }
    }
    return (this.listed = this.allies ? ends.filter((node) => this.mayStopAt(node)) : ends);
  }

  mayStopAt(node: number): boolean {
    return this.allies === undefined || !this.allies.has(node);
  }

  includes(node: number): boolean {
    if (!this.mayStopAt(node)) return false;
    return this.test === undefined ? this.indexAt(node) >= 0 : this.test(this.numbering.pointOf(node));
  }

  /** The index of the first target that a cell is at, or near enough to; -1 if there is none. */
  indexAt(node: number): number {
    const { numbering, targets } = this;
    if (this.within === 0) return this.indices.get(node) ?? -1;
    const x = numbering.xOf(node);
    const y = numbering.yOf(node);
    const z = numbering.zOf(node);
    for (let i = 0; i < targets.length; i++)
      if (targets[i].z === z && this.isNear(x, y, targets[i])) return i;
    return -1;
  }

  /** Whether some cell of a body anchored here is near enough. */
  private isNear(x: number, y: number, target: WorldPoint): boolean {
    const { size, onBlock } = this.mover;
    const across = Math.max(0, x - target.x, target.x - (x + size.width - 1));
    const down = Math.max(0, y - target.y, target.y - (y + size.height - 1));
    return lengthOf(onBlock.steps, across, down) <= this.within;
  }
}
