import type { Heading } from '../../cells/geometry/lattice.js';
import type { Point } from '../../geometry/point.js';
import { Grid } from '../../grid/grid.js';
import type { Area, WorldPoint } from '../../world/map/point.js';
import type { TerrainStyle } from '../level.js';
import type { Piece } from './pieces.js';

/**
 * A piece's terrain at the cells of the world, while it is fitted to the pieces around it. It is a copy, because a paste
 * replaces all that it covers, and so must already hold whatever its neighbours say about its cells.
 */
export class Sheet {
  readonly area: Area;
  readonly grid: Grid;
  /** The sheets on its floor that it touches or overlaps. */
  readonly neighbours: Sheet[] = [];
  private readonly isFilled: Uint8Array;

  /** @param styles The names of every terrain of the world. */
  constructor(
    readonly piece: Piece,
    readonly offset: WorldPoint,
    styles: ReadonlyMap<string, TerrainStyle>,
  ) {
    const { box, level, isFilled } = piece;
    const { width, height } = box;
    const { terrain, origin } = level.grid;
    const corner = this.toWorld(box);
    this.area = { ...corner, width, height };
    this.grid = new Grid(width, height, { origin: { x: corner.x, y: corner.y }, fill: terrain.terrainOf(0) });
    this.grid.terrain.styles = styles;
    this.isFilled = new Uint8Array(width * height).fill(1);
    const indices = terrain.names.map((name, index) => this.indexFor(name, terrain.costs[index]));
    const { cells } = this.grid.terrain;
    for (let y = 0; y < height; y++) {
      const row = (box.y - origin.y + y) * level.grid.width + box.x - origin.x;
      for (let x = 0; x < width; x++) cells[y * width + x] = indices[terrain.cells[row + x]];
      if (isFilled) this.isFilled.set(isFilled.subarray(row, row + width), y * width);
    }
  }

  /** The world's cell for one of the level's. */
  toWorld({ x, y }: Point): WorldPoint {
    const { offset } = this;
    return { x: x + offset.x, y: y + offset.y, z: offset.z };
  }

  /** Of this sheet and its neighbours, those that have a cell. */
  holdersOf(cell: Point): Sheet[] {
    return [this, ...this.neighbours].filter(({ grid }) => grid.contains(cell));
  }

  /** Takes in a sheet that it overlaps, as if they were layers: a tile beats no tile, and then the higher cost wins. */
  absorb(other: Sheet): void {
    const { x: left, y: top, width, height } = overlapOf(this.area, other.area);
    const [mine, theirs] = [this.grid.terrain, other.grid.terrain];
    const indices = theirs.names.map((name, index) => this.indexFor(name, theirs.costs[index]));
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        const [here, there] = [this.cellAt(x, y), other.cellAt(x, y)];
        const lead = other.isFilled[there] - this.isFilled[here];
        if (lead < 0 || (lead === 0 && theirs.costs[theirs.cells[there]] <= mine.costs[mine.cells[here]]))
          continue;
        mine.cells[here] = indices[theirs.cells[there]];
        this.isFilled[here] = other.isFilled[there];
      }
    }
  }

  /** Sets what entering from a side costs, unless another level has asked for more. */
  raiseSide(cell: Point, side: Heading, cost: number): void {
    const stated = this.grid.passages.sideCosts.get(this.cellAt(cell.x, cell.y))?.[this.travelFrom(side)];
    this.grid.setSideCost(cell, side, Math.max(cost, stated ?? 0));
  }

  /** Lets a cell be entered only in those of these directions that other levels allow too. */
  narrow(cell: Point, headings: readonly Heading[]): void {
    const { grid } = this;
    const allowed = grid.passages.oneWay.get(this.cellAt(cell.x, cell.y)) ?? ~0;
    grid.setOneWay(
      cell,
      headings.filter((heading) => (allowed >> grid.headings.indexOf(heading)) & 1),
    );
  }

  /** What it costs to step into a cell from one of its four sides; Infinity if that cannot be done. */
  entryCost(point: Point, side: Heading): number {
    const { passages, headings } = this.grid;
    const [cell, travel, cost] = [
      this.cellAt(point.x, point.y),
      this.travelFrom(side),
      this.grid.costAt(point),
    ];
    const isOpen = (passages.admitted(cell) >> travel) & 1 && !passages.hasWall(cell, headings.indexOf(side));
    return isOpen && cost < Infinity ? (passages.sideCosts.get(cell)?.[travel] ?? cost) : Infinity;
  }

  private travelFrom(side: Heading): number {
    return this.grid.lattice.opposite(this.grid.headings.indexOf(side));
  }

  private cellAt(x: number, y: number): number {
    return (y - this.area.y) * this.area.width + x - this.area.x;
  }

  private indexFor(name: string, cost: number): number {
    this.grid.terrain.define(name, cost);
    return this.grid.terrain.indexOf(name, 'terrain');
  }
}

/** The cells that two areas share. A width or height is 0 where they only touch, and negative across a gap. */
export function overlapOf(a: Area, b: Area): Area {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  return { x, y, z: a.z, width, height: Math.min(a.y + a.height, b.y + b.height) - y };
}
