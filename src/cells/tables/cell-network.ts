import { lowestBit, NONE } from '../../core/frontier.js';
import { NO_HEADING, type Network, type Steps, type StepTable } from '../../core/network.js';
import type { Point } from '../../geometry/point.js';
import { CellPoint } from '../geometry/cell-point.js';
import { legalMoves } from '../geometry/diagonals.js';
import type { Heading, Lattice, Size } from '../geometry/lattice.js';
import type { Link, LinkEnd } from '../map/passages.js';
import type { CellReader, Sides } from './cell-reader.js';
import { movesFrom, type CellView } from './legal-moves.js';
import type { MoveTable } from './move-table.js';
import { applyFunctions, ruledCost, type StepRules } from './step-rules.js';

/** A cell's mark has a bit for each direction in which a unit stands beside it, and this one if a unit is on it. */
const OCCUPIED = 1 << 8;

/** A map of cells as one mover sees it, with every rule applied, and perhaps with units in the way. */
export class CellNetwork implements Network<Point>, CellView {
  readonly nodeCount: number;
  readonly headings: readonly Heading[];
  readonly turnCost: number;
  readonly hasCoordinates = true;
  readonly alternatesDiagonals: boolean;
  readonly hasCheapDiagonals: boolean;
  readonly lattice: Lattice;
  readonly sidesNeeded: number;
  readonly hasFunctions: boolean;
  /** Is read in place of the table, which may lag behind the map. */
  reader: CellReader | undefined = undefined;
  marks: Uint16Array | undefined = undefined;
  /** The cells whose moves may differ from the table's. */
  readonly marked: number[] = [];
  /** The outcome of `price`, held here so that no float crosses a call boxed. */
  private cost = Infinity;

  /** @param spareMarks Clean arrays of marks, shared by all views of one network. */
  constructor(
    public table: MoveTable,
    readonly rules: StepRules & { readonly alternatesDiagonals?: boolean },
    private readonly occupied: readonly number[] = [],
    private readonly spareMarks: Uint16Array[] = [],
  ) {
    const lattice = (this.lattice = table.lattice);
    this.nodeCount = lattice.cellCount;
    this.headings = lattice.tiling.headings;
    this.sidesNeeded = table.sidesNeeded;
    this.turnCost = rules.turnCost ?? 0;
    this.alternatesDiagonals = rules.alternatesDiagonals === true;
    const { directions, lengths } = lattice;
    this.hasCheapDiagonals = directions === 8 && lengths[1] <= Math.max(lengths[0], lengths[2]);
    this.hasFunctions = rules.canStep !== undefined || rules.stepCost !== undefined;
    if (occupied.length === 0) return;
    const marks = (this.marks = spareMarks.pop() ?? new Uint16Array(lattice.cellCount));
    for (const anchor of occupied) {
      const isInner = lattice.isInner(anchor);
      for (let direction = -1; direction < lattice.directions; direction++) {
        const cell =
          direction < 0
            ? anchor
            : isInner
              ? anchor + lattice.offsets[direction]
              : lattice.neighbour(anchor, direction);
        if (cell === NONE) continue;
        if (marks[cell] === 0) this.marked.push(cell);
        marks[cell] |= direction < 0 ? OCCUPIED : 1 << lattice.opposite(direction);
      }
    }
  }

  get bucketWidth(): number {
    const { leastCost } = this.table;
    return this.rules.stepCost !== undefined || leastCost === Infinity
      ? 0
      : leastCost * this.lattice.shortestStep;
  }

  get isTwoWay(): boolean {
    const { isDirected, links } = this.table;
    return !this.hasFunctions && !isDirected && ![...links.values()].flat().some(({ link }) => link.oneWay);
  }

  get moverSize(): Size {
    return this.table.reader.size;
  }

  refresh(): number {
    return this.table.refresh();
  }

  changedSince(revision: number): number[] | undefined {
    return this.table.edits.since(revision);
  }

  has(place: Point): boolean {
    return Boolean(place) && this.lattice.contains(place);
  }

  nodeOf(place: Point, name: string): number {
    return this.lattice.cellOf(place, name);
  }

  placeOf(node: number): Point {
    return this.lattice.pointOf(node);
  }

  /** `placeOf` with its loads taken out of the loop. Each `| 0` keeps the loop in integers. */
  placesOf(cells: Int32Array, count: number): Point[] {
    const width = this.lattice.width | 0;
    const left = this.lattice.origin.x | 0;
    const top = this.lattice.origin.y | 0;
    const points = new Array<Point>(count);
    for (let i = 0; i < count; i++) {
      const cell = cells[i];
      const row = (cell / width) | 0;
      points[i] = new CellPoint((cell - Math.imul(row, width) + left) | 0, (row + top) | 0);
    }
    return points;
  }

  footprint(node: number): number[] {
    return this.table.reader.body(node);
  }

  besideStep(from: number, heading: number, side: -1 | 1): number {
    const { lattice } = this;
    return heading === NO_HEADING || lattice.crossesEdge(heading)
      ? NONE
      : lattice.neighbour(from, (heading + side) & 7);
  }

  isOpen(node: number): boolean {
    const { reader, marks } = this;
    if (marks !== undefined && (marks[node] & OCCUPIED) !== 0) return false;
    return reader === undefined ? this.table.isOpen(node) : reader.costAt(node) < Infinity;
  }

  sidesAt(cell: number): Sides | undefined {
    return this.reader === undefined ? this.table.sidesAt(cell) : this.reader.sidesAt(cell);
  }

  endsAt(cell: number): readonly LinkEnd[] {
    return (this.reader?.passages ?? this.table).endsAt(cell);
  }

  linksBetween(from: number, to: number): Link[] {
    return this.endsAt(from).flatMap((end) => (end.leaves && end.cell === to ? end.link : []));
  }

  covering(places: Iterable<Point>, name: string): number[] {
    return this.table.reader.anchorsOver(this.lattice.cellsOf(places, name)) as number[];
  }

  without(places: Iterable<Point>, name: string): CellNetwork {
    return this.withOccupied(this.covering(places, name));
  }

  withOccupied(anchors: readonly number[]): CellNetwork {
    return new CellNetwork(this.table, this.rules, this.occupied.concat(anchors), this.spareMarks);
  }

  /** This view, but straight from the map: slow, and in need of no tables. It gives only steps from a cell. */
  reading(reader: CellReader): CellNetwork {
    const view = new CellNetwork(this.table, this.rules);
    view.marks = this.marks;
    view.reader = reader;
    return view;
  }

  /** Hands a view's marks on to the next one. The view must not be used again. */
  release(): void {
    const { marks } = this;
    if (marks === undefined || this.spareMarks.length > 0) return;
    for (const cell of this.marked) marks[cell] = 0;
    this.spareMarks.push(marks);
  }

  /** The cost of one step between neighbours; Infinity if it is not allowed. */
  costOfStep(cell: number, direction: number): number {
    if (((this.movesAt(cell) >> direction) & 1) === 0) return Infinity;
    const next = this.lattice.neighbour(cell, direction);
    this.price(next, direction);
    return this.hasFunctions ? ruledCost(this, cell, next, this.cost, direction) : this.cost;
  }

  costWithoutLayers(from: number, to: number, heading: number): number | undefined {
    const { reader, passages } = this.table;
    if (heading === NO_HEADING || reader.layers.length === 0) return undefined;
    const rates = reader
      .body(to)
      .map((cell) => passages.sideCosts.get(cell)?.[heading] ?? reader.terrainCost(cell));
    const cost = Math.max(...rates) * this.lattice.lengths[heading];
    return this.rules.stepCost?.(this.placeOf(from), this.placeOf(to), cost) ?? cost;
  }

  stepTable(): StepTable | undefined {
    const { lattice, table, marked } = this;
    const { passages, ground } = table;
    if (!lattice.isPlain || this.hasFunctions || passages.restrictsSteps || passages.links.size > 0)
      return undefined;
    const moves = marked.length > 0 ? table.moves.slice() : table.moves;
    for (const cell of marked) moves[cell] = this.movesAt(cell);
    const { offsets, lengths } = lattice;
    if (lengths[1] > lengths[0] + lengths[2]) return undefined;
    const costs = ground.isUniform ? undefined : ground.costs;
    return {
      moves,
      hasDiagonals: table.sidesNeeded <= 2,
      offsets,
      lengths,
      costs,
      uniformCost: ground.least,
    };
  }

  stepsFrom(cell: number, out: Steps): void {
    const { lattice } = this;
    const slot = lattice.slotOf(cell);
    const wraps = lattice.wrapsX || lattice.wrapsY;
    out.count = 0;
    for (let moves = this.movesAt(cell); moves !== 0; moves &= moves - 1) {
      const direction = lowestBit(moves);
      const next = wraps ? lattice.neighbour(cell, direction) : cell + lattice.offsets[slot + direction];
      this.price(next, direction);
      out.cost = this.cost;
      out.append(next, direction);
    }
    if (this.table.links.size > 0 || this.reader !== undefined) this.addLinks(cell, out, true);
    if (this.hasFunctions) applyFunctions(this, cell, out, true);
  }

  stepsInto(cell: number, out: Steps): void {
    out.count = 0;
    if (!this.isOpen(cell)) return;
    const { lattice } = this;
    const { isDirected, links } = this.table;
    const slot = lattice.slotOf(cell);
    const checksEdges = isDirected || lattice.wrapsX || lattice.wrapsY;
    // Where every step can be reversed, the moves out of a cell are the ways into it.
    for (
      let back = isDirected ? 2 ** lattice.directions - 1 : this.movesAt(cell);
      back !== 0;
      back &= back - 1
    ) {
      const side = lowestBit(back);
      const direction = lattice.opposite(side);
      const before = checksEdges ? lattice.neighbour(cell, side) : cell + lattice.offsets[slot + side];
      if (
        isDirected &&
        (before === NONE || !this.isOpen(before) || !((this.movesAt(before) >> direction) & 1))
      ) {
        continue;
      }
      this.price(cell, direction);
      out.cost = this.cost;
      out.append(before, direction);
    }
    if (links.size > 0) this.addLinks(cell, out, false);
    if (this.hasFunctions) applyFunctions(this, cell, out, false);
  }

  movesAt(cell: number): number {
    const { table, marks } = this;
    if (this.reader !== undefined) return movesFrom(this, cell);
    if (marks === undefined || marks[cell] === 0) return table.moves[cell];
    return table.sides.size > 0
      ? movesFrom(this, cell)
      : legalMoves(table.moves[cell] & ~marks[cell], this.sidesNeeded);
  }

  /** Sets `cost` to that of a legal step, before any function has had its say. */
  private price(entered: number, direction: number): void {
    const { ground, sides, leastSideCost } = this.table;
    this.cost = ground.costs === undefined ? ground.least : ground.costs[entered];
    if (this.reader !== undefined) this.cost = this.reader.entryCost(entered, direction);
    else if (leastSideCost < Infinity) this.cost = sides.get(entered)?.entryCosts?.[direction] ?? this.cost;
    this.cost *= this.lattice.lengths[direction];
  }

  private addLinks(cell: number, out: Steps, isLeaving: boolean): void {
    for (const end of this.endsAt(cell)) {
      if ((isLeaving ? end.leaves : end.arrives) && this.isOpen(end.cell))
        out.add(end.cell, end.link.cost, NO_HEADING);
    }
  }
}
