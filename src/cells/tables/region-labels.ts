import { lowestBit } from '../../core/frontier.js';
import { STRAIGHT } from '../geometry/diagonals.js';
import type { MoveTable } from './move-table.js';
import { TableSync, type Allowance, type DerivedTable } from '../../core/table-sync.js';

/**
 * Disjoint sets of cells that answer "unreachable" without a search. Cells that connect always share a set.
 * The sets may lag the other way: an edit only ever merges them, and they are split when a search fails.
 */
export class RegionLabels implements DerivedTable {
  readonly sync: TableSync;
  private readonly parents: Int32Array;
  private mayLag = false;

  constructor(private readonly table: MoveTable) {
    this.parents = new Int32Array(table.moves.length);
    this.sync = new TableSync(this, [table.wallEdits]);
  }

  update(cells: readonly number[]): void {
    this.mayLag = true;
    for (const cell of cells) this.join(cell, -1);
  }

  *rebuild(): Generator<number> {
    const { parents } = this;
    for (let cell = 0; cell < parents.length; cell++) parents[cell] = cell;
    this.mayLag = false;
    for (let row = 0; row < this.table.lattice.height; row++) {
      this.joinRow(row);
      yield this.table.lattice.width;
    }
  }

  /** Has the map labelled afresh if it was edited since the last time, and says whether it was. */
  split(): boolean {
    if (this.mayLag) this.sync.discard();
    return this.mayLag;
  }

  /** Works towards labels that do not lag. False if the allowance ran out first. */
  makeExact(allowance: Allowance): boolean {
    const { sync } = this;
    if (this.mayLag || sync.revision !== sync.latest) sync.discard();
    return sync.catchUp(allowance);
  }

  /** A test for the open cells that a mover at `start`, which may be blocked, could have a way to. */
  around(start: number): (cell: number) => boolean {
    const { ground, moves, lattice } = this.table;
    if (ground.open[start] === 1) return (cell) => this.rootOf(cell) === this.rootOf(start);
    const roots: number[] = [];
    for (let bits = moves[start]; bits !== 0; bits &= bits - 1) {
      roots.push(this.rootOf(lattice.neighbour(start, lowestBit(bits))));
    }
    for (const end of this.table.endsAt(start)) roots.push(this.rootOf(end.cell));
    return (cell) => roots.includes(this.rootOf(cell));
  }

  /** A cell of the largest region. */
  cellOfLargest(): number {
    const sizes = new Int32Array(this.parents.length);
    let largest = 0;
    for (let cell = 0; cell < sizes.length; cell++) {
      const root = this.rootOf(cell);
      if ((sizes[root] += this.table.ground.open[cell]) > sizes[largest]) largest = root;
    }
    return largest;
  }

  private rootOf(cell: number): number {
    const { parents } = this;
    while (parents[cell] !== cell) cell = parents[cell] = parents[parents[cell]];
    return cell;
  }

  private joinRow(row: number): void {
    const { lattice, isDirected, sidesNeeded } = this.table;
    // Of a step and its reverse, one is enough. A diagonal that needs a way round joins nothing new.
    const directions = isDirected
      ? -1
      : (sidesNeeded > 0 ? STRAIGHT : -1) & (-1 << (lattice.directions >> 1));
    for (let cell = row * lattice.width; cell < (row + 1) * lattice.width; cell++)
      this.join(cell, directions);
  }

  private join(cell: number, directions: number): void {
    const { parents } = this;
    const { ground, moves, lattice } = this.table;
    if (ground.open[cell] === 0) return;
    for (let bits = moves[cell] & directions; bits !== 0; bits &= bits - 1) {
      const direction = lowestBit(bits);
      const next = lattice.isPlain ? cell + lattice.offsets[direction] : lattice.neighbour(cell, direction);
      if (parents[next] !== parents[cell]) this.unite(cell, next);
    }
    if (this.table.links.size === 0) return;
    for (const end of this.table.endsAt(cell)) if (ground.open[end.cell] === 1) this.unite(cell, end.cell);
  }

  private unite(a: number, b: number): void {
    const first = this.rootOf(a);
    const second = this.rootOf(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }
}
