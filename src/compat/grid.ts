import { legalMoves } from '../cells/geometry/diagonals.js';
import { checkSize, MAX_CELLS } from '../cells/geometry/lattice.js';
import { checkInteger, show, unexpected } from '../core/check.js';
import { sidesNeededFor, type DiagonalMovement } from './diagonal-movement.js';
import { DX, DY } from './directions.js';
import { liveNode, type Node } from './node.js';

/** `matrix[y][x]` is truthy where the cell is blocked. */
export type Matrix = ArrayLike<ArrayLike<number | boolean>>;

/** The order in which PathFinding.js lists neighbours. */
const NEIGHBOUR_ORDER = [6, 0, 2, 4, 5, 7, 1, 3];

/** Nodes are made when asked for. They are kept outside the grid, so that a deep copy of one gets its own. */
const nodesByGrid = /* @__PURE__ */ new WeakMap<Grid, { byCell: Map<number, Node>; rows?: Node[][] }>();

/** A map of walkable and blocked cells. Searching leaves it as it is, and cloning copies one bit a cell. */
export class Grid {
  width: number;
  height: number;
  /**
   * @internal A bit for each cell, 32 to a number, set where it is blocked. Allocating a typed array would take
   * a fifth of a whole query on a small map.
   */
  walls: number[];
  /** @internal Stands for this grid and all its clones, which share their search tables. */
  lineage: object;

  constructor(matrix: Matrix);
  constructor(width: number, height: number, matrix?: Matrix);
  constructor(first: number | Matrix, height?: number, matrix?: Matrix) {
    if (typeof first === 'object') {
      if (first?.[0]?.length === undefined) throw unexpected('matrix', first, 'an array of rows');
      matrix = first;
      height = first.length;
      first = first[0].length;
    }
    this.width = sideOf('width', first);
    this.height = sideOf('height', height);
    if (this.width * this.height > MAX_CELLS) checkSize(this.width, this.height);
    this.walls = new Array<number>((this.width * this.height + 31) >> 5);
    // A call of `fill` takes as long as reading a small matrix.
    for (let word = 0; word < this.walls.length; word++) this.walls[word] = 0;
    this.lineage = {};
    if (matrix !== undefined) this.read(matrix);
  }

  /** Every node, as `nodes[y][x]`. Putting a node in a cell's place copies its `walkable`. */
  get nodes(): Node[][] {
    return (this.madeNodes().rows ??= liveArray(
      this.height,
      (y) =>
        liveArray(
          this.width,
          (x) => this.getNodeAt(x, y),
          (x, node) => this.setWalkableAt(x, y, node.walkable),
        ),
      (y, row) => row.forEach((node, x) => this.setWalkableAt(x, y, node.walkable)),
    ));
  }

  set nodes(rows: Node[][]) {
    const matrix = rows.map((row) => row.map((node) => !node.walkable));
    Object.assign(this, new Grid(matrix[0]?.length ?? 0, matrix.length, matrix));
    // Nodes are kept by cell number, which a new width changes.
    nodesByGrid.delete(this);
  }

  /** Always the same object for a cell. As in PathFinding.js, a column outside the grid gives undefined. */
  getNodeAt(x: number, y: number): Node {
    const cell = this.findCell(x, y, 'The cell');
    if (cell < 0) return undefined as never;
    const { byCell } = this.madeNodes();
    let node = byCell.get(cell);
    if (node === undefined) byCell.set(cell, (node = liveNode(this, Number(x), Number(y))));
    return node;
  }

  /** False outside the grid. */
  isWalkableAt(x: number, y: number): boolean {
    return this.isInside(x, y) && this.isStoredWalkable(x, y);
  }

  isInside(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  setWalkableAt(x: number, y: number, walkable: boolean): void {
    const cell = this.cellOf(x, y, 'The cell');
    if (walkable) this.walls[cell >> 5] &= ~(1 << cell);
    else this.walls[cell >> 5] |= 1 << cell;
  }

  /** The nodes one legal step away: the straight ones clockwise from north, then the diagonal ones. */
  getNeighbors({ x, y }: Node, diagonalMovement: DiagonalMovement): Node[] {
    let around = 0;
    for (let direction = 0; direction < 8; direction++) {
      if (this.isWalkableAt(x + DX[direction], y + DY[direction])) around |= 1 << direction;
    }
    const moves = legalMoves(around, sidesNeededFor(diagonalMovement));
    return NEIGHBOUR_ORDER.filter((direction) => (moves >> direction) & 1).map((direction) =>
      this.getNodeAt(x + DX[direction], y + DY[direction]),
    );
  }

  clone(): Grid {
    const clone = Object.create(Grid.prototype) as Grid;
    clone.width = this.width;
    clone.height = this.height;
    clone.walls = this.walls.slice();
    clone.lineage = this.lineage;
    return clone;
  }

  toJSON(): { width: number; height: number; nodes: Node[][] } {
    return { width: this.width, height: this.height, nodes: this.nodes };
  }

  /** @internal Whatever a replaced `isWalkableAt` says. */
  isStoredWalkable(x: number, y: number): boolean {
    const cell = this.cellOf(x, y, 'The cell');
    return ((this.walls[cell >> 5] >> cell) & 1) === 0;
  }

  /** @internal Throws an error that starts with `name` if there is no such cell. */
  cellOf(x: number, y: number, name: string): number {
    const cell = this.findCell(x, y, name);
    if (cell < 0) throw this.outside(x, y, name);
    return cell;
  }

  /** @internal Gives -1 for a bad column but throws for a bad row, as programs for PathFinding.js expect. */
  findCell(x: number, y: number, name: string): number {
    const column = fromText(x);
    const row = fromText(y);
    if (!isIndex(row, this.height)) throw this.outside(x, y, name);
    return isIndex(column, this.width) ? row * this.width + column : -1;
  }

  private outside(x: number, y: number, name: string): Error {
    const { width, height } = this;
    const hint = isIndex(y, width) && isIndex(x, height) ? ' (are x and y swapped?)' : '';
    return new RangeError(
      `${name} is (${show(x)}, ${show(y)}), but expected whole numbers on a grid ${width} wide and ${height} high${hint}`,
    );
  }

  private read(matrix: Matrix): void {
    const { width, height, walls } = this;
    if (matrix?.length === undefined) throw unexpected('matrix', matrix, 'an array of rows');
    if (matrix.length !== height || (height > 0 && matrix[0]?.length !== width)) {
      throw new RangeError(
        `Matrix size does not fit: it is ${matrix[0]?.length ?? 0} by ${matrix.length}, but the grid is ${width} by ${height}`,
      );
    }
    for (let y = 0, cell = 0; y < height; y++) {
      const row = matrix[y];
      if (!row) throw unexpected(`matrix[${y}]`, row, 'a row');
      for (let x = 0; x < width; x++, cell++) if (row[x]) walls[cell >> 5] |= 1 << cell;
    }
  }

  private madeNodes(): { byCell: Map<number, Node>; rows?: Node[][] } {
    let made = nodesByGrid.get(this);
    if (made === undefined) nodesByGrid.set(this, (made = { byCell: new Map() }));
    return made;
  }
}

/** Sizes and coordinates read from a form or a key are strings, and work in PathFinding.js. */
function fromText(value: unknown): unknown {
  return typeof value === 'string' && value !== '' ? Number(value) : value;
}

function sideOf(name: string, side: unknown): number {
  return isIndex(side, MAX_CELLS) ? side : checkInteger(name, fromText(side), 0, MAX_CELLS);
}

function isIndex(value: unknown, length: number): value is number {
  return typeof value === 'number' && value >= 0 && value < length && (value | 0) === value;
}

/** An array whose items are made when they are first read. Assigning to an index calls `assign`, and keeps the item. */
function liveArray<Item>(
  length: number,
  make: (index: number) => Item,
  assign: (index: number, item: Item) => void,
): Item[] {
  return new Proxy(new Array(length).fill(null), {
    get(items, key) {
      const index = key as unknown as number;
      return items[index] === null ? (items[index] = make(Number(key))) : items[index];
    },
    set(_, key, item: Item) {
      assign(Number(key), item);
      return true;
    },
  });
}
