import type { Passages } from '../../cells/map/passages.js';
import type { Layer } from './layer.js';
import type { Ground } from './legend.js';
import { NO_WORLD_ENDS, type WorldLinkEnd } from './links.js';
import type { Area } from './point.js';

/** Reads a chunk's two layers as one. Cells are numbered row by row. */
export class Chunk {
  /** @param laid What was pasted and edited, which lies over what was generated. */
  constructor(
    readonly area: Area,
    public laid: Layer | undefined,
    readonly generated: Layer | undefined,
  ) {}

  get hasRules(): boolean {
    return this.laid?.passages !== undefined || this.generated?.passages !== undefined;
  }

  get hasLinks(): boolean {
    return this.laid?.linkEnds !== undefined || this.generated?.linkEnds !== undefined;
  }

  cellAt(x: number, y: number): number {
    const { area } = this;
    return (y - area.y) * area.width + x - area.x;
  }

  groundAt(cell: number): Ground | undefined {
    return this.laid?.groundAt(cell) ?? this.generated?.groundAt(cell);
  }

  /** Where a cell's one-way rule and side costs are kept. */
  passagesAt(cell: number): Passages | undefined {
    return this.generated === undefined || this.isPasted(cell)
      ? this.laid?.passages
      : this.generated.passages;
  }

  /** A bit for each direction in which a wall stands. A paste takes away the generated walls along its edge. */
  wallsAt(cell: number): number {
    const walls = this.passagesAt(cell)?.walls.get(cell) ?? 0;
    if (walls === 0 || this.generated === undefined || this.isPasted(cell)) return walls;
    const { width } = this.area;
    return [1, width, -1, -width].reduce(
      (left, offset, side) => (this.isPasted(cell + offset) ? left & ~(1 << (2 * side)) : left),
      walls,
    );
  }

  endsAt(cell: number): readonly WorldLinkEnd[] {
    const laid = this.laid?.endsAt(cell) ?? NO_WORLD_ENDS;
    const generated = this.generated?.endsAt(cell) ?? NO_WORLD_ENDS;
    if (generated.length === 0 || this.isPasted(cell)) return laid;
    return laid.concat(generated.filter(({ far }) => !this.isPasted(this.cellAt(far.x, far.y))));
  }

  private isPasted(cell: number): boolean {
    return this.laid?.pasted?.[cell] === 1;
  }
}
