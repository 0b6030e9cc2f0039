import { legalMoves } from '../../cells/geometry/diagonals.js';
import { COMPASS, type Lattice, type Size } from '../../cells/geometry/lattice.js';
import type { PathGround } from '../../cells/search/path-builder.js';
import { movesFrom } from '../../cells/tables/legal-moves.js';
import { applyFunctions, ruledCost, type StepRules } from '../../cells/tables/step-rules.js';
import { checkIterable } from '../../core/check.js';
import { lowestBit, NONE } from '../../core/frontier.js';
import { NO_HEADING, type Network, type Steps } from '../../core/network.js';
import type { WorldLink, WorldLinkEnd } from '../map/links.js';
import { checkWorldPoint, forEachPart, isWorldPoint, widened, type WorldPoint } from '../map/point.js';
import { MIDDLE } from './block.js';
import type { Numbering } from './numbering.js';
import { LINKED, PAGE_SIDE, RULED, type Page } from './page.js';
import type { PageTable } from './page-table.js';
import type { WorldMover } from './world-mover.js';

/** A cell's mark has a bit for each direction in which a unit stands beside it, and this one if a unit is on it. */
const OCCUPIED = 1 << 8;

/** Gives copies of a list of points, or throws an error that names the bad one. */
export function checkWorldPoints(name: string, points: Iterable<WorldPoint>): WorldPoint[] {
  return Array.from(checkIterable(name, points, 'a list of points'), (point, i) =>
    checkWorldPoint(isWorldPoint(point) ? name : `${name}[${i}]`, point),
  );
}

/** A world as one mover sees it, with every rule applied, and perhaps with units in the way. */
export class WorldNetwork implements Network<WorldPoint>, PathGround {
  readonly grows = true;
  readonly hasCoordinates = true;
  readonly isTwoWay = false;
  readonly headings = COMPASS;
  readonly isEndless: boolean;
  readonly turnCost: number;
  readonly alternatesDiagonals: boolean;
  readonly hasCheapDiagonals: boolean;
  readonly hasFunctions: boolean;
  readonly sidesNeeded: number;
  readonly moverSize: Size;
  readonly rules: StepRules<WorldPoint>;
  table: PageTable;
  bucketWidth = 0;
  /** By node. */
  readonly marks: Map<number, number> | undefined = undefined;
  private readonly block: Lattice;
  /** Those that it has looked up, in the order of their numbers. */
  private pages: (Page | undefined)[] = [];
  private drops: number;
  /**
   * The numbers of the pages in which an edit matters to a field: those of its goals, and of the cells next to any that
   * it has looked back from. Catching up numbers others, and heeding those would make it follow a tunnel without end.
   */
  private heeded: Set<number> | undefined = undefined;

  /** @param occupied The anchors at which the mover would overlap a unit. */
  constructor(
    private readonly mover: WorldMover,
    readonly numbering: Numbering,
    readonly occupied: readonly number[] = [],
  ) {
    const { network, lattice } = mover.onBlock;
    this.isEndless = mover.world.isEndless;
    this.turnCost = network.turnCost;
    this.alternatesDiagonals = network.alternatesDiagonals;
    this.hasCheapDiagonals = network.hasCheapDiagonals;
    this.hasFunctions = network.hasFunctions;
    this.sidesNeeded = network.sidesNeeded;
    this.moverSize = mover.size;
    this.rules = network.rules;
    this.block = lattice;
    this.table = mover.table;
    this.drops = this.table.drops;
    this.refresh();
    if (occupied.length === 0) return;
    const marks = (this.marks = new Map<number, number>());
    for (const anchor of occupied) {
      for (let direction = -1; direction < 8; direction++) {
        const cell = direction < 0 ? anchor : this.neighbour(anchor, direction);
        marks.set(cell, (marks.get(cell) ?? 0) | (direction < 0 ? OCCUPIED : 1 << (direction ^ 4)));
      }
    }
  }

  get nodeCount(): number {
    return this.numbering.nodeCount;
  }

  refresh(): number {
    const { table } = this.mover;
    if (this.rules.stepCost === undefined) this.bucketWidth = this.mover.links.rate;
    if (table !== this.table || table.drops !== this.drops) this.turnTo(table);
    return this.mover.world.revision;
  }

  /** Has it read other tables from now on. */
  turnTo(table: PageTable): void {
    this.table = table;
    this.drops = table.drops;
    this.pages = [];
  }

  /** Leaves out the pages that are not heeded. */
  changedSince(revision: number): number[] | undefined {
    const { numbering, moverSize } = this;
    const areas = this.mover.world.edits.since(revision);
    if (areas === undefined) return undefined;
    const nodes: number[] = [];
    for (const area of areas) {
      forEachPart(widened(area, moverSize.width, moverSize.height, 1), PAGE_SIDE, (part) => {
        const first = numbering.knownAt(part.x, part.y, part.z);
        if (first === NONE || !this.heeded?.has(first >> 10)) return;
        for (let row = 0; row < part.height; row++)
          for (let column = 0; column < part.width; column++) nodes.push(first + PAGE_SIDE * row + column);
      });
    }
    return nodes.concat(
      nodes.flatMap((node) => this.endsAt(node).map(({ far }) => this.heed(this.nodeAt(far)))),
    );
  }

  has(place: WorldPoint): boolean {
    return isWorldPoint(place);
  }

  nodeOf(place: WorldPoint, name: string): number {
    return this.heed(this.nodeAt(checkWorldPoint(name, place)));
  }

  knownNodeOf(place: WorldPoint, name: string): number {
    const { x, y, z } = checkWorldPoint(name, place);
    return this.numbering.knownAt(x, y, z);
  }

  nodeAt({ x, y, z }: WorldPoint): number {
    return this.numbering.nodeAt(x, y, z);
  }

  placeOf(node: number): WorldPoint {
    return this.numbering.pointOf(node);
  }

  pageOf(node: number): Page {
    return this.pages[node >> 10] ?? this.findPage(node);
  }

  neighbour(node: number, direction: number): number {
    const { numbering } = this;
    const across = this.block.moveX[direction];
    const down = this.block.moveY[direction];
    if ((((node & 31) + across) | (((node >> 5) & 31) + down)) >>> 5 === 0)
      return node + across + (down << 5);
    return numbering.nodeAt(numbering.xOf(node) + across, numbering.yOf(node) + down, numbering.zOf(node));
  }

  isOpen(node: number): boolean {
    const { numbering, table } = this;
    if ((this.markAt(node) & OCCUPIED) !== 0) return false;
    const page = this.pages[node >> 10];
    if (page !== undefined) return table.costIn(page, node & 1023) < Infinity;
    return table.costAt(numbering.xOf(node), numbering.yOf(node), numbering.zOf(node)) < Infinity;
  }

  markAt(node: number): number {
    return this.marks?.get(node) ?? 0;
  }

  endsAt(node: number): readonly WorldLinkEnd[] {
    return this.table.endsIn(this.pageOf(node), node & 1023);
  }

  linksBetween(from: number, to: number): WorldLink[] {
    return this.endsAt(from).flatMap((end) => (end.leaves && this.nodeAt(end.far) === to ? end.link : []));
  }

  covering(places: Iterable<WorldPoint>, name: string): number[] {
    const { width, height } = this.moverSize;
    const anchors = new Set<number>();
    for (const { x, y, z } of checkWorldPoints(name, places)) {
      for (let up = 0; up < height; up++)
        for (let left = 0; left < width; left++) anchors.add(this.numbering.nodeAt(x - left, y - up, z));
    }
    return [...anchors];
  }

  without(places: Iterable<WorldPoint>, name: string): WorldNetwork {
    return new WorldNetwork(this.mover, this.numbering, this.occupied.concat(this.covering(places, name)));
  }

  movesAt(node: number): number {
    const { table } = this;
    const page = this.pageOf(node);
    const kind = table.kindIn(page, node & 1023);
    const mark = this.markAt(node) & 0xff;
    if (mark === 0) return table.movesOf[kind];
    if ((kind & RULED) === 0) return legalMoves(table.movesOf[kind] & ~mark, this.sidesNeeded);
    const block = table.blockIn(page, node & 1023);
    for (let units = mark; units !== 0; units &= units - 1)
      block.costs[MIDDLE + block.lattice.offsets[lowestBit(units)]] = Infinity;
    return movesFrom(block, MIDDLE);
  }

  /** What a legal step into a cell costs for each unit of its length, before any function has had its say. */
  rateInto(node: number, direction: number): number {
    const page = this.pageOf(node);
    const cost = this.table.costIn(page, node & 1023);
    return page.sides?.get(node & 1023)?.entryCosts?.[direction] ?? cost;
  }

  /** The cost of one step between neighbours; Infinity if it is not allowed. */
  costOfStep(node: number, direction: number): number {
    if (((this.movesAt(node) >> direction) & 1) === 0) return Infinity;
    const next = this.neighbour(node, direction);
    const cost = this.rateInto(next, direction) * this.block.lengths[direction];
    return this.hasFunctions ? ruledCost(this, node, next, cost, direction) : cost;
  }

  stepsFrom(node: number, out: Steps): void {
    out.count = 0;
    for (let moves = this.movesAt(node); moves !== 0; moves &= moves - 1) {
      const direction = lowestBit(moves);
      const next = this.neighbour(node, direction);
      out.cost = this.rateInto(next, direction) * this.block.lengths[direction];
      out.append(next, direction);
    }
    this.addOthers(node, out, true);
  }

  /** It heeds every neighbour, open or not, so that `changedSince` hears of those. */
  stepsInto(node: number, out: Steps): void {
    out.count = 0;
    if (!this.isOpen(node)) return;
    const isRuled = (this.table.kindIn(this.pageOf(node), node & 1023) & RULED) !== 0;
    // Where no rule is near, the moves out of a cell are the ways into it.
    const back = isRuled ? 0xff : this.movesAt(node);
    for (let side = 0; side < 8; side++) {
      const before = this.neighbour(node, side);
      const direction = side ^ 4;
      if (before >> 10 !== node >> 10) this.heed(before);
      if (((back >> side) & 1) === 0) continue;
      if (isRuled && !(this.isOpen(before) && (this.movesAt(before) >> direction) & 1)) continue;
      out.cost = this.rateInto(node, direction) * this.block.lengths[direction];
      out.append(before, direction);
    }
    this.addOthers(node, out, false);
  }

  /** Adds a cell's links to its steps, and has the mover's functions judge them all. */
  private addOthers(node: number, out: Steps, isLeaving: boolean): void {
    if ((this.pageOf(node).kindAt(node & 1023) & LINKED) !== 0) {
      for (const { leaves, arrives, far, link } of this.endsAt(node)) {
        if (!(isLeaving ? leaves : arrives)) continue;
        const other = isLeaving ? this.nodeAt(far) : this.heed(this.nodeAt(far));
        if (this.isOpen(other)) out.add(other, link.cost, NO_HEADING);
      }
    }
    if (this.hasFunctions) applyFunctions(this, node, out, isLeaving);
  }

  private heed(node: number): number {
    (this.heeded ??= new Set()).add(node >> 10);
    return node;
  }

  private findPage(node: number): Page {
    const { numbering, pages } = this;
    while (pages.length < numbering.count) pages.push(undefined);
    const page = this.table.pageAt(numbering.xOf(node) >> 5, numbering.yOf(node) >> 5, numbering.zOf(node));
    return (pages[node >> 10] = page);
  }
}
