import { NONE } from '../../core/frontier.js';
import { grown } from '../../core/grow.js';
import type { MoveTable } from '../tables/move-table.js';
import { shapesOfRow } from '../tables/row-shapes.js';
import { CENTRE, MIXED, type Pruning } from './pruning.js';

/** Past this many kinds, all that 16 bits can name, those of mixed cells are forgotten. Real terrain has a few thousand. */
const MOST_KINDS = 0xffff;

/**
 * Sorts cells by the block around them, as like blocks have like steps onward. A cell is even if its open
 * neighbours cost what it does, and no rule or link is near; its kind is then its shape. Any other is MIXED until a
 * search first needs it.
 */
export class CellKinds {
  readonly of: Uint16Array;
  /** By 8 * kind + the direction of arrival, a bit for each step that is worth taking. */
  onward: Uint8Array;
  /** By 8 * kind + direction, for mixed kinds: what the step costs for each unit of its length. */
  rates = new Float64Array(0);
  mixedCount = 0;
  private readonly kindsByBlock = new Map<string, number>();
  /** A short name for each cost that a block has held. */
  private readonly letters = new Map<number, number>();

  /** @param original Kinds to copy. */
  constructor(
    private readonly table: MoveTable,
    private readonly pruning: Pruning,
    original?: CellKinds,
  ) {
    this.of = original?.of.map((kind) => Math.min(kind, MIXED)) ?? new Uint16Array(table.moves.length);
    this.onward = pruning.even;
  }

  /** @param switched Is given the cells that have become mixed, or are so no longer. */
  classifyRow(row: number, switched: number[] | undefined): number {
    const { of } = this;
    const { lattice, ground, sides, links } = this.table;
    const { width } = lattice;
    const isEven = this.mixedCount + sides.size + links.size === 0 && ground.isUniform;
    if (isEven) shapesOfRow(lattice, ground.open, row, of);
    for (let cell = row * width; cell < (row + 1) * width; cell++) {
      if (isEven) {
        of[cell] &= -ground.open[cell];
        continue;
      }
      const wasMixed = of[cell] >= MIXED;
      this.classify(cell);
      if (wasMixed !== of[cell] >= MIXED) switched?.push(cell);
    }
    return width;
  }

  classify(cell: number): void {
    const { lattice, ground, sides, links } = this.table;
    const { open, costs } = ground;
    let kind = 0;
    if (open[cell] === 1) {
      const row = (cell / lattice.width) | 0;
      const column = cell - row * lattice.width;
      const slot = 8 * lattice.shiftOf(column, row);
      const isInside = lattice.isInside(column, row);
      const hasSides = sides.size > 0;
      let isMixed = (hasSides && sides.has(cell)) || (links.size > 0 && links.has(cell));
      for (let direction = 0; direction < lattice.directions; direction++) {
        const next = isInside
          ? cell + lattice.offsets[slot + direction]
          : lattice.cellAt(column + lattice.dx[slot + direction], row + lattice.dy[slot + direction]);
        if (next === NONE) continue;
        kind |= open[next] << direction;
        if (hasSides && sides.has(next)) isMixed = true;
        if (costs !== undefined && open[next] === 1 && costs[next] !== costs[cell]) isMixed = true;
      }
      if (isMixed) kind = MIXED;
    }
    this.mixedCount += Number(kind === MIXED) - Number(this.of[cell] >= MIXED);
    this.of[cell] = kind;
  }

  /** Gives a MIXED cell its own kind. */
  learn(cell: number): number {
    const { table, kindsByBlock } = this;
    const { lattice, moves } = table;
    if (MIXED + 1 + kindsByBlock.size === MOST_KINDS) this.forget();
    const block = new Array<number>(CENTRE + 1).fill(NONE);
    const letters = [Number(table.links.has(cell))];
    for (let place = 0; place <= CENTRE; place++) {
      if (place < lattice.directions || place === CENTRE)
        block[place] = place === CENTRE ? cell : lattice.neighbour(cell, place);
      if (block[place] === NONE) letters.push(0, 0);
      else
        letters.push(
          moves[block[place]] & this.pruning.inward[place],
          this.letterOf(table.ground.costAt(block[place])),
        );
      for (const cost of table.sidesAt(block[place])?.entryCosts ?? [])
        letters.push(256 + this.letterOf(cost));
    }
    const name = String.fromCharCode(...letters);
    let kind = kindsByBlock.get(name);
    if (kind === undefined) {
      kindsByBlock.set(name, (kind = MIXED + 1 + kindsByBlock.size));
      if (8 * kind >= this.rates.length) {
        this.onward = grown(this.onward);
        this.rates = grown(this.rates, this.onward.length);
      }
      const rateOf = (place: number, direction: number): number => {
        if (block[place] === NONE || ((moves[block[place]] >> direction) & 1) === 0) return Infinity;
        const next = lattice.neighbour(block[place], direction);
        return table.sidesAt(next)?.entryCosts?.[direction] ?? table.ground.costAt(next);
      };
      this.pruning.prune(
        (place, direction) => lattice.lengths[direction] * rateOf(place, direction),
        this.onward,
        8 * kind,
      );
      for (let direction = 0; direction < 8; direction++)
        this.rates[8 * kind + direction] = rateOf(CENTRE, direction);
    }
    return (this.of[cell] = kind);
  }

  private letterOf(cost: number): number {
    const { letters } = this;
    return letters.get(cost) ?? letters.set(cost, letters.size).size - 1;
  }

  private forget(): void {
    this.kindsByBlock.clear();
    this.letters.clear();
    for (let cell = 0; cell < this.of.length; cell++) if (this.of[cell] > MIXED) this.of[cell] = MIXED;
  }
}
