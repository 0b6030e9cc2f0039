import { EditLog } from '../../core/edit-log.js';
import { NONE } from '../../core/frontier.js';
import { TableSync, type DerivedTable } from '../../core/table-sync.js';
import { legalMoves } from '../geometry/diagonals.js';
import type { Lattice } from '../geometry/lattice.js';
import { NO_ENDS, type LinkEnd, type Passages } from '../map/passages.js';
import { CellCosts } from './cell-costs.js';
import type { CellReader, Sides } from './cell-reader.js';
import { movesFrom, type CellView } from './legal-moves.js';
import { shapesOfRow } from './row-shapes.js';

/**
 * Every step that one mover may take, kept in step with the map and the layers. Between rounds of its `sync`, it
 * shows them as they were at one moment, and a search needs nothing else.
 */
export class MoveTable implements DerivedTable, CellView {
  readonly lattice: Lattice;
  readonly ground: CellCosts;
  /** A bit for each direction of a legal step. Blocked cells have moves too, as a mover may step out of one. */
  readonly moves: Uint8Array;
  /** By anchor, where there are any. */
  readonly sides = new Map<number, Sides>();
  readonly links = new Map<number, readonly LinkEnd[]>();
  /** Whether some step between neighbours may be allowed in one direction only. */
  isDirected = false;
  leastSideCost = Infinity;
  /** Both ends of every step that has changed, and of those that have opened or closed. */
  readonly edits = new EditLog();
  readonly wallEdits = new EditLog();
  readonly sync: TableSync;
  /** The map's own, for what needs more than steps. */
  readonly passages: Passages;
  private readonly mostEdits: number;

  constructor(
    readonly reader: CellReader,
    readonly sidesNeeded: number,
    cellCount = reader.lattice.cellCount,
  ) {
    this.lattice = reader.lattice;
    this.passages = reader.map.passages;
    this.ground = new CellCosts(cellCount);
    this.moves = new Uint8Array(cellCount);
    this.mostEdits = 64 + cellCount / 64;
    this.sync = new TableSync(
      this,
      [reader.map.edits, ...reader.layers.map((layer) => layer.edits)],
      this.mostEdits,
    );
  }

  /** No step costs less than its length times this. */
  get leastCost(): number {
    return Math.min(this.ground.least, this.leastSideCost);
  }

  isOpen(cell: number): boolean {
    return this.ground.open[cell] === 1;
  }

  sidesAt(cell: number): Sides | undefined {
    return this.sides.size > 0 ? this.sides.get(cell) : undefined;
  }

  endsAt(cell: number): readonly LinkEnd[] {
    return this.links.get(cell) ?? NO_ENDS;
  }

  /** Catches up with edits, and returns the revision. */
  refresh(): number {
    this.sync.refresh();
    return this.edits.revision;
  }

  /** The table as it is now, for good. The copy must never be refreshed. */
  copy(): MoveTable {
    return Object.assign(new MoveTable(this.reader, this.sidesNeeded, 0), this, {
      ground: this.ground.copy(),
      moves: this.moves.slice(),
      sides: new Map(this.sides),
      links: new Map(this.links),
    });
  }

  beginRound(): () => void {
    this.edits.announce();
    const release = this.reader.hold();
    this.isDirected = this.passages.isDirected;
    this.leastSideCost = this.passages.leastSideCost;
    return () => {
      this.ground.settle();
      release();
    };
  }

  update(cells: readonly number[]): void {
    const { reader, ground } = this;
    for (const anchor of reader.anchorsOver(cells)) {
      const hasFlipped = ground.set(anchor, reader.costAt(anchor));
      this.touch(anchor, this.readRules(anchor) || hasFlipped);
    }
  }

  /** A large edit is mostly a layer's, which moves few walls or none. So the moves are redone only where it did. */
  *rebuild(): Generator<number> {
    const { reader, ground, mostEdits } = this;
    const { width, height } = this.lattice;
    const costs = new Float64Array(width);
    const moved: number[] = [];
    for (let first = 0; first < width * height; first += width) {
      reader.readCosts(first, costs);
      ground.setRow(first, costs, moved, mostEdits);
      yield (width * reader.size.width * reader.size.height) / 2;
    }
    for (const anchor of [
      ...this.sides.keys(),
      ...this.links.keys(),
      ...reader.anchorsOver(reader.passages.ruledCells),
    ]) {
      if (this.readRules(anchor)) moved.push(anchor);
      yield 16;
    }
    if (moved.length > mostEdits) {
      for (let row = 0; row < height; row++) yield this.fillRow(row);
      this.wallEdits.addAll();
    }
    for (const anchor of moved.length > mostEdits ? this.sides.keys() : moved) {
      this.touch(anchor, true);
      yield 64;
    }
    this.edits.addAll();
  }

  /** Reads an anchor's sides and links again, and says whether a step may have opened or closed. */
  private readRules(anchor: number): boolean {
    const { reader, sides, links } = this;
    const [before, now] = [this.sidesAt(anchor), reader.sidesAt(anchor)];
    if (now !== undefined) sides.set(anchor, now);
    else if (before !== undefined) sides.delete(anchor);
    const ends = reader.passages.endsAt(anchor);
    const hasOtherLinks = ends !== this.endsAt(anchor);
    if (hasOtherLinks && ends.length > 0) links.set(anchor, ends);
    else if (hasOtherLinks) links.delete(anchor);
    return hasOtherLinks || now?.walls !== before?.walls || now?.admits !== before?.admits;
  }

  /** Logs the steps around an anchor as changed, and works them out again if a wall has moved. */
  private touch(anchor: number, hasMoved: boolean): void {
    const { lattice, edits, wallEdits } = this;
    for (let direction = -1; direction < lattice.directions; direction++) {
      const cell = direction < 0 ? anchor : lattice.neighbour(anchor, direction);
      if (cell === NONE) continue;
      edits.add(cell);
      if (!hasMoved) continue;
      this.moves[cell] = movesFrom(this, cell);
      wallEdits.add(cell);
    }
    for (const end of this.endsAt(anchor)) edits.add(end.cell);
  }

  /** Works out a row's moves, with no regard to `sides`, and gives their number. */
  private fillRow(row: number): number {
    const { lattice, moves, sidesNeeded } = this;
    const { width } = lattice;
    shapesOfRow(lattice, this.ground.open, row, moves);
    for (let cell = row * width; cell < (row + 1) * width; cell++)
      moves[cell] = legalMoves(moves[cell], sidesNeeded);
    return width;
  }
}
