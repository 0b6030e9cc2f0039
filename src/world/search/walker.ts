import type { Lattice } from '../../cells/geometry/lattice.js';
import { LINE as LINE_SIZE, type Lines, type Walker } from '../../cells/search/lines.js';
import { TOLERANCE } from '../../core/frontier.js';
import { WorldCell, type WorldPoint } from '../map/point.js';
import { MIXED as MIXED_KIND } from '../tables/page.js';
import type { WorldNetwork } from '../tables/world-network.js';

/** V8 folds a module's own constants into code, but loads imported ones each time. */
const LINE = LINE_SIZE;
const MIXED = MIXED_KIND;

/** Follows lines over a world, across its seams. */
export class WorldWalker implements Walker {
  cost = Infinity;
  end = 0;

  /** @param lattice Any with the mover's own lengths of steps. */
  constructor(
    private readonly network: WorldNetwork,
    private readonly lattice: Lattice,
  ) {}

  walk(start: number, first: number, count: number, second = first, seconds = 0): void {
    const { network } = this;
    const { table, numbering } = network;
    const { movesOf } = table;
    const { moveX, moveY, lengths } = this.lattice;
    const isPlain = network.marks === undefined && !network.hasFunctions;
    let page = network.pageOf(start);
    let x = numbering.xOf(start);
    let y = numbering.yOf(start);
    let cost = 0;
    // The neighbours of an even cell cost what it does, so this is read again only after a cell of another kind.
    let rate = 0;
    this.cost = Infinity;
    for (let left = count, error = count >> 1; left > 0; left--) {
      const turns = (error - seconds) >> 31;
      const direction = first ^ ((first ^ second) & turns);
      error = (error - seconds + (count & turns)) | 0;
      const cell = ((y & 31) << 5) | (x & 31);
      const kind = table.kindIn(page, cell);
      if (((movesOf[kind] >> direction) & 1) === 0) return;
      if (isPlain && kind < MIXED) {
        if (rate === 0) rate = page.costs[page.levelAt(cell)];
        cost += lengths[direction] * rate;
      } else {
        rate = 0;
        cost += network.costOfStep(numbering.nodeIn(page, x, y), direction);
        if (cost === Infinity) return;
      }
      x = (x + moveX[direction]) | 0;
      y = (y + moveY[direction]) | 0;
      if (x >> 5 !== page.column || y >> 5 !== page.row) page = table.pageNear(page, x, y);
    }
    this.cost = cost;
    this.end = numbering.nodeIn(page, x, y);
  }

  fits(cost: number, start: number, first: number, count: number, second = first, seconds = 0): boolean {
    this.walk(start, first, count, second, seconds);
    return this.cost * TOLERANCE <= cost && cost * TOLERANCE <= this.cost;
  }

  cellsAlong(path: Lines): number[] {
    return this.pointsAlong(path).map((point) => this.network.nodeAt(point));
  }

  pointsAlong({ start, lines, end, length }: Lines): WorldPoint[] {
    const { numbering } = this.network;
    const { moveX, moveY } = this.lattice;
    const points = new Array<WorldPoint>(length + 1);
    let index = 0;
    let node = start;
    for (let line = 0; line < end; line += LINE) {
      const count = lines[line + 1];
      if (count === 0) continue;
      const first = lines[line] & 7;
      const second = lines[line + 2] & 7;
      const seconds = lines[line + 3];
      const z = numbering.zOf(node);
      let x = numbering.xOf(node);
      let y = numbering.yOf(node);
      for (let left = count, error = count >> 1; left > 0; left--) {
        points[index++] = new WorldCell(x, y, z);
        const turns = (error - seconds) >> 31;
        const direction = first ^ ((first ^ second) & turns);
        error = (error - seconds + (count & turns)) | 0;
        x = (x + moveX[direction]) | 0;
        y = (y + moveY[direction]) | 0;
      }
      node = lines[line + 4];
    }
    points[index] = numbering.pointOf(node);
    return points;
  }
}
