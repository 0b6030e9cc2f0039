import type { Point } from '../../geometry/point.js';
import { CellPoint } from '../geometry/cell-point.js';
import type { Lattice } from '../geometry/lattice.js';
import { LINE as LINE_SIZE, type Lines } from './lines.js';

/** V8 folds a module's own constants into code, but loads imported ones each time. */
const LINE = LINE_SIZE;

/** Gives the points; or writes them into `out`, x and y in turn. */
export function writePath(
  path: Lines,
  lattice: Lattice,
  out?: Int32Array | Float32Array | Float64Array,
): Point[] {
  const { lines, end } = path;
  const { moveX, moveY, spanX, spanY, staggersX, staggersY, origin, isPlain } = lattice;
  const points = new Array<Point>(out ? 0 : path.length + 1);
  let index = 0;
  let cell = path.start;
  for (let line = 0; line < end; line += LINE) {
    const count = lines[line + 1];
    if (count === 0) continue;
    const seconds = lines[line + 3];
    const stepX = moveX[lines[line] & 7];
    const stepY = moveY[lines[line] & 7];
    const turnX = moveX[lines[line + 2] & 7] - stepX;
    const turnY = moveY[lines[line + 2] & 7] - stepY;
    const last = index + count;
    let error = count >> 1;
    let x = lattice.xOf(cell);
    let y = lattice.yOf(cell);
    // The sign bit chooses each step without a branch, and `| 0` spares V8 its checks for overflow.
    if (isPlain && out === undefined) {
      for (x = (x + origin.x) | 0, y = (y + origin.y) | 0; index < last; index++) {
        points[index] = new CellPoint(x, y);
        const turns = (error - seconds) >> 31;
        error = (error - seconds + (count & turns)) | 0;
        x = (x + stepX + (turnX & turns)) | 0;
        y = (y + stepY + (turnY & turns)) | 0;
      }
    }
    for (; index < last; index++) {
      put(out ?? points, index, ((x >> staggersY) + origin.x) | 0, ((y >> staggersX) + origin.y) | 0);
      const turns = (error - seconds) >> 31;
      error = (error - seconds + (count & turns)) | 0;
      x = (x + stepX + (turnX & turns)) | 0;
      y = (y + stepY + (turnY & turns)) | 0;
      if (x < 0 || x >= spanX) x = (x + spanX) % spanX;
      if (y < 0 || y >= spanY) y = (y + spanY) % spanY;
    }
    cell = lines[line + 4];
  }
  const { x, y } = lattice.pointOf(cell);
  put(out ?? points, index, x, y);
  return points;
}

function put(
  path: Point[] | Int32Array | Float32Array | Float64Array,
  index: number,
  x: number,
  y: number,
): void {
  if (Array.isArray(path)) path[index] = new CellPoint(x, y);
  else {
    path[2 * index] = x;
    path[2 * index + 1] = y;
  }
}
