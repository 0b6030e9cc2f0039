import type { CellMap } from '../../cells/map/cell-map.js';
import { Passages } from '../../cells/map/passages.js';
import type { Ground, Legend } from './legend.js';
import { NO_WORLD_ENDS, type WorldLinkEnd } from './links.js';
import type { Area, WorldPoint } from './point.js';

/** The cells of one chunk from one source: what was generated, or else what was pasted and edited. */
export class Layer {
  /** Row by row, an index into `palette`. It is 0 where the layer has nothing. */
  cells: Uint8Array | Uint32Array;
  palette: (Ground | undefined)[] = [undefined];
  /** By entry of the palette, how many cells have it. */
  counts: number[];
  /** Holds no links, as those may lead out of the chunk. */
  passages: Passages | undefined = undefined;
  linkEnds: Map<number, readonly WorldLinkEnd[]> | undefined = undefined;
  /** On generated ground, 1 where a paste hides the rules and links beneath it. An edit of the terrain does not. */
  pasted: Uint8Array | undefined = undefined;

  constructor(readonly area: Area) {
    this.cells = new Uint8Array(area.width * area.height);
    this.counts = [this.cells.length];
  }

  /** Rules come only with terrain. */
  get isEmpty(): boolean {
    return this.counts[0] === this.cells.length && !this.linkEnds?.size;
  }

  cellAt(x: number, y: number): number {
    const { area } = this;
    return (y - area.y) * area.width + x - area.x;
  }

  groundAt(cell: number): Ground | undefined {
    return this.palette[this.cells[cell]];
  }

  endsAt(cell: number): readonly WorldLinkEnd[] {
    return this.linkEnds?.get(cell) ?? NO_WORLD_ENDS;
  }

  set(cell: number, ground: Ground): void {
    this.write(cell, this.entryOf(ground));
  }

  setEnds(cell: number, ends: readonly WorldLinkEnd[]): void {
    if (ends.length > 0) (this.linkEnds ??= new Map()).set(cell, ends);
    else this.linkEnds?.delete(cell);
  }

  /** Replaces the terrain and rules of a part of the chunk with those of a grid whose top-left cell lies at `at`. */
  stamp(part: Area, grid: CellMap, legend: Legend, at: WorldPoint): void {
    const { cells } = grid.terrain;
    const entries: number[] = [];
    const hasRules = grid.passages.restrictsSteps || this.passages !== undefined;
    for (let y = part.y; y < part.y + part.height; y++) {
      const first = this.cellAt(part.x, y);
      const source = (y - at.y) * grid.width + part.x - at.x;
      for (let i = 0; i < part.width; i++) {
        const index = cells[source + i];
        this.write(first + i, (entries[index] ??= this.entryOf(legend.groundOf(index))));
        if (hasRules) this.copyRules(first + i, grid.passages, source + i);
      }
      this.pasted?.fill(1, first, first + part.width);
    }
    if (this.passages?.restrictsSteps === false) this.passages = undefined;
  }

  copy(): Layer {
    return Object.assign(new Layer(this.area), {
      cells: this.cells.slice(),
      palette: this.palette.slice(),
      counts: this.counts.slice(),
      passages: this.passages?.copy(),
      linkEnds: this.linkEnds && new Map(this.linkEnds),
      pasted: this.pasted?.slice(),
    });
  }

  private write(cell: number, entry: number): void {
    this.counts[this.cells[cell]]--;
    this.counts[entry]++;
    this.cells[cell] = entry;
  }

  /** It must be written to a cell at once, or it may be given to another terrain. */
  private entryOf(ground: Ground): number {
    const known = this.palette.indexOf(ground);
    if (known >= 0) return known;
    const unused = this.counts.indexOf(0, 1);
    if (unused > 0) {
      this.palette[unused] = ground;
      return unused;
    }
    if (this.palette.length === 256) this.cells = Uint32Array.from(this.cells);
    this.counts.push(0);
    return this.palette.push(ground) - 1;
  }

  private copyRules(cell: number, from: Passages, source: number): void {
    const passages = (this.passages ??= new Passages());
    for (const kind of ['oneWay', 'walls', 'sideCosts'] as const) {
      const rules: Map<number, unknown> = passages[kind];
      if (from[kind].has(source)) rules.set(cell, from[kind].get(source));
      else rules.delete(cell);
    }
  }
}
