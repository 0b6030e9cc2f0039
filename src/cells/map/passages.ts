import { checkFlag, checkNumber, checkOptions, unexpected } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import { checkSummable } from './terrain.js';

/** A way between any two cells, such as stairs or a portal. */
export interface Link {
  readonly from: Point;
  readonly to: Point;
  /** The whole cost of taking it; the terrain at its far end adds nothing. */
  readonly cost: number;
  readonly oneWay: boolean;
  readonly name?: string;
}

export interface LinkOptions {
  /** The whole cost of taking the link: 0 or more. The default is 1. */
  readonly cost?: number;
  /** Whether the link leads only from its first cell to its second. */
  readonly oneWay?: boolean;
  readonly name?: string;
}

/** All of a link but its ends. */
export function readLinkOptions(options: LinkOptions): Omit<Link, 'from' | 'to'> {
  checkOptions('The link', options, ['cost', 'oneWay', 'name']);
  const { cost = 1, name } = options;
  if (name !== undefined && typeof name !== 'string') throw unexpected('name', name, 'a string');
  return {
    cost: checkSummable('cost', checkNumber('cost', cost, 0)),
    oneWay: checkFlag('oneWay', options.oneWay),
    ...(name !== undefined && { name }),
  };
}

/** A link as seen from one of its ends. */
export interface LinkEnd {
  readonly link: Link;
  /** The cell at the other end. */
  readonly cell: number;
  /** Whether the link can be taken away from this end, and towards it. */
  readonly leaves: boolean;
  readonly arrives: boolean;
}

/** Everything but terrain that decides how cells connect. Few cells have any, so it is kept by cell. */
export class Passages {
  /** A bit for each direction of travel in which the cell may be entered. */
  readonly oneWay = new Map<number, number>();
  /** A bit for each direction in which a wall stands. Both cells hold it. */
  readonly walls = new Map<number, number>();
  /** By direction of travel, what entering costs in place of the terrain. */
  readonly sideCosts = new Map<number, (number | undefined)[]>();
  readonly links = new Set<Link>();
  readonly linkEnds = new Map<number, LinkEnd[]>();
  /** They rise with each change of any kind, and with each to the links. */
  revision = 0;
  linkRevision = 0;
  private least: number | undefined = Infinity;

  get leastSideCost(): number {
    return (this.least ??= [...this.sideCosts.values()]
      .flat()
      .reduce<number>((least, cost) => Math.min(least, cost ?? Infinity), Infinity));
  }

  /** Whether some step between neighbours is allowed in one direction only. */
  get isDirected(): boolean {
    return this.oneWay.size + this.sideCosts.size > 0;
  }

  get restrictsSteps(): boolean {
    return this.isDirected || this.walls.size > 0;
  }

  /** @param allowed Undefined lifts the rule. */
  setOneWay(cell: number, allowed: number | undefined): void {
    if (allowed === undefined) this.oneWay.delete(cell);
    else this.oneWay.set(cell, allowed);
    this.revision++;
  }

  setWall(cell: number, direction: number, isWall: boolean): void {
    const others = (this.walls.get(cell) ?? 0) & ~(1 << direction);
    if (isWall || others) this.walls.set(cell, others | (Number(isWall) << direction));
    else this.walls.delete(cell);
    this.revision++;
  }

  hasWall(cell: number, direction: number): boolean {
    return (((this.walls.get(cell) ?? 0) >> direction) & 1) === 1;
  }

  setSideCost(cell: number, direction: number, cost: number | undefined): void {
    const costs = this.sideCosts.get(cell)?.slice() ?? [];
    costs[direction] = cost;
    if (costs.some(Boolean)) this.sideCosts.set(cell, costs);
    else this.sideCosts.delete(cell);
    this.least = undefined;
    this.revision++;
  }

  /** A bit for each direction of travel in which `cell` may be entered. */
  admitted(cell: number): number {
    let allowed = this.oneWay.get(cell) ?? 0xff;
    this.sideCosts
      .get(cell)
      ?.forEach((cost, direction) => (allowed &= ~(Number(cost === Infinity) << direction)));
    return allowed;
  }

  /** Every cell that has a rule or a link, some more than once. */
  get ruledCells(): number[] {
    return [this.oneWay, this.walls, this.sideCosts, this.linkEnds].flatMap((rules) => [...rules.keys()]);
  }

  copy(): Passages {
    const { oneWay, walls, sideCosts, links, linkEnds } = this;
    return Object.assign(new Passages(), this, {
      oneWay: new Map(oneWay),
      walls: new Map(walls),
      sideCosts: new Map(sideCosts),
      links: new Set(links),
      linkEnds: new Map(linkEnds),
    });
  }

  addLink(link: Link, from: number, to: number): void {
    this.links.add(link);
    this.setEnds(from, [...this.endsAt(from), { link, cell: to, leaves: true, arrives: !link.oneWay }]);
    this.setEnds(to, [...this.endsAt(to), { link, cell: from, leaves: !link.oneWay, arrives: true }]);
  }

  removeLink(link: Link, from: number, to: number): void {
    this.links.delete(link);
    for (const cell of [from, to]) {
      const others = this.endsAt(cell).filter((end) => end.link !== link);
      this.setEnds(cell, others);
    }
  }

  endsAt(cell: number): readonly LinkEnd[] {
    return this.linkEnds.get(cell) ?? NO_ENDS;
  }

  private setEnds(cell: number, ends: LinkEnd[]): void {
    if (ends.length > 0) this.linkEnds.set(cell, ends);
    else this.linkEnds.delete(cell);
    this.linkRevision++;
    this.revision++;
  }
}

export const NO_ENDS: readonly LinkEnd[] = [];
