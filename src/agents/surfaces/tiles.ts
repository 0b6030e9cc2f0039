import { drawnShape, regularShape, type CellShape } from '../../cells/geometry/cell-shape.js';
import type { Lattice } from '../../cells/geometry/lattice.js';
import { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import type { CellMap } from '../../cells/map/cell-map.js';
import { checkNumber } from '../../core/check.js';
import { NONE } from '../../core/frontier.js';
import type { Point } from '../../geometry/point.js';
import { boxAround } from '../../geometry/polygon.js';
import { distance, lengthOf } from '../../geometry/segment.js';
import type { CellGround } from './cell-ground.js';
import type { AgentPoint, PlanPoint } from './floors.js';
import { Seam } from './seam.js';
import { moved, Vector, vectorOf } from './vector.js';

/** The layout in which a step between neighbours is as long as the map says it is. */
export function naturalLayout(map: CellMap): PixelLayout {
  const { maxX, maxY } = boxAround(regularShape(map.lattice).sides.map(({ from }) => from));
  return new PixelLayout(map, { tileWidth: 2 * maxX, tileHeight: 2 * maxY });
}

/**
 * Where the cells of a map lie: squares, diamonds and hexes alike. For a mover of several cells, a tile is where
 * its centre is while it is anchored at that cell, so that it walks the tiles as a small mover would.
 *
 * It points at one tile at a time, by its marks (see `CellShape`), and so makes no garbage.
 */
export class Tiles {
  readonly shape: CellShape;
  readonly seam: Seam | undefined = undefined;
  /** The radii of the circles inside and around a tile. */
  readonly inner: number;
  readonly outer: number;
  /** The radius of the largest circle that passes every edge. On hexes it is less than `inner`. */
  readonly gateway: number;
  /** The marks across and down that a unit along x and along y make. */
  readonly marksAcross: Vector;
  readonly marksDown: Vector;
  /** The point that `locate` takes, and where that lies in marks. */
  readonly point = new Vector();
  readonly marks = new Vector();
  /** The tile that it points at. */
  markX = 0;
  markY = 0;
  floor = 0;
  readonly centre = new Vector();
  private readonly lattice: Lattice;
  private readonly hasFloors: boolean;
  private readonly across: Vector;
  private readonly down: Vector;
  /** Where marks (0, 0) lie. */
  private readonly zero: Vector;
  private readonly shift: Point;
  /** Among staggered cells, only the marks whose sum has this parity are centres. NONE on a square grid. */
  private readonly parity: number;

  constructor(
    private readonly ground: CellGround,
    private readonly layout: PixelLayout,
  ) {
    const { lattice } = ground.pattern;
    const size = ground.network.moverSize;
    this.lattice = lattice;
    this.hasFloors = ground.floors !== undefined;
    const { sides, stepX, stepY, across, down, period } = (this.shape = drawnShape(lattice, layout));
    this.inner = Math.min(...sides.map(({ depth }) => depth));
    this.gateway = Math.min(this.inner, ...sides.map(({ from, to }) => distance(from, to) / 2));
    this.outer = Math.max(...sides.map(({ from }) => lengthOf(from.x, from.y)));
    const [wide, high] = [(size.width - 1) / 2, (size.height - 1) / 2];
    this.shift = { x: wide * stepX[0] + high * stepX[2], y: wide * stepY[0] + high * stepY[2] };
    const area = across.x * down.y - across.y * down.x;
    const first = this.shape.marksOf(0);
    this.across = vectorOf(across);
    this.down = vectorOf(down);
    this.marksAcross = new Vector(down.y / area, -down.x / area);
    this.marksDown = new Vector(-across.y / area, across.x / area);
    this.zero = moved(moved(this.centreOf({ ...lattice.origin, z: 0 }), across, -first.x), down, -first.y);
    this.parity = lattice.tiling.stagger ? (first.x + first.y) & 1 : NONE;
    if (lattice.wrap === 'none') return;
    this.seam = new Seam(
      moved(moved(this.zero, across, -0.5), down, -0.5),
      moved(new Vector(), across, lattice.wrapsX ? period.x : 1),
      moved(new Vector(), down, lattice.wrapsY ? period.y : 1),
      lattice.wrapsX,
      lattice.wrapsY,
    );
  }

  /** This and `cellAt` take and give points as the caller knows them. */
  centreOf(cell: AgentPoint): AgentPoint {
    const { x, y } = this.layout.toPixel(cell);
    const centre = { x: x + this.shift.x, y: y + this.shift.y };
    return this.hasFloors ? { ...centre, z: checkNumber('cell.z', cell.z) } : centre;
  }

  /** It may lie outside the map, but not across a seam. */
  cellAt({ x, y, z }: AgentPoint): AgentPoint {
    const { lattice } = this;
    const cell = this.layout.toCell({ x: x - this.shift.x, y: y - this.shift.y });
    if (this.hasFloors) return { ...cell, z: Math.round(checkNumber('point.z', z)) | 0 };
    const node = this.seam ? lattice.cellAt(cell.x - lattice.origin.x, cell.y - lattice.origin.y) : NONE;
    return node === NONE ? cell : { ...lattice.pointOf(node) };
  }

  isCentre(markX: number, markY: number): boolean {
    return this.parity === NONE || ((markX + markY) & 1) === this.parity;
  }

  /** Turns to the floor of a point. */
  standOn(point: PlanPoint): void {
    if (this.hasFloors) this.floor = Math.round(point.groundY ?? 0) | 0;
  }

  /** Points at a tile of its floor, and gives its cell: NONE outside the map. */
  goTo(markX: number, markY: number): number {
    const { centre, zero, across, down } = this;
    this.markX = markX;
    this.markY = markY;
    centre.x = zero.x + markX * across.x + markY * down.x;
    centre.y = zero.y + markX * across.y + markY * down.y;
    if (this.hasFloors) centre.groundY = this.floor;
    return this.ground.nodeAt(markX, markY, this.floor);
  }

  /** Points at a cell's tile on the map itself. */
  goToCell(cell: number): void {
    const { ground } = this;
    this.floor = ground.floorOf(cell);
    this.goTo(ground.markXOf(cell), ground.markYOf(cell));
  }

  /** Points at the next tile in a direction. */
  step(direction: number): number {
    const move = this.lattice.tiling.moves[direction];
    return this.goTo(this.markX + move[0], this.markY + move[1]);
  }

  /** Sets `marks` from `point`. */
  measure(): void {
    const { point, zero, marks, marksAcross, marksDown } = this;
    marks.x = (point.x - zero.x) * marksAcross.x + (point.y - zero.y) * marksAcross.y;
    marks.y = (point.x - zero.x) * marksDown.x + (point.y - zero.y) * marksDown.y;
  }

  /** Points at the tile under `point`, and gives its cell: NONE outside the map. */
  locate(): number {
    const { point, centre, marks } = this;
    this.measure();
    if (!(Math.abs(marks.x) + Math.abs(marks.y) < 2 ** 29)) return NONE;
    if (this.parity === NONE) return this.goTo(Math.floor(marks.x + 0.5) | 0, Math.floor(marks.y + 0.5) | 0);
    // Two opposite corners of the square of marks around the point are centres.
    const left = Math.floor(marks.x) | 0;
    const top = Math.floor(marks.y) | 0;
    const side = this.isCentre(left, top) ? 0 : 1;
    const cell = this.goTo(left + side, top);
    const { sides } = this.shape;
    for (let i = 0; i < sides.length; i++) {
      const { outX, outY, depth } = sides[i];
      if ((point.x - centre.x) * outX + (point.y - centre.y) * outY > depth)
        return this.goTo(left + 1 - side, top + 1);
    }
    return cell;
  }
}
