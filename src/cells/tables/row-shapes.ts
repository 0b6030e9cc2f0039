import { NONE } from '../../core/frontier.js';
import type { Lattice } from '../geometry/lattice.js';

/** Writes into `out`, for each cell of a row, a bit for each direction in which its neighbour is open. */
export function shapesOfRow(
  lattice: Lattice,
  open: Uint8Array,
  row: number,
  out: Uint8Array | Uint16Array,
): void {
  const { width, offsets, directions } = lattice;
  const first = row * width;
  const last = first + width - 1;
  if (lattice.isPlain && row > 0 && row < lattice.height - 1) {
    // A cell sees again two columns of the three that the last one saw.
    let shape = (open[first + width] << 1) | (open[first - width] << 7);
    for (let cell = first, west = 0; cell <= last; west = open[cell++]) {
      shape = ((shape & 0b110) << 1) | ((shape & 0b11000000) >> 1) | (west << 4);
      if (cell < last)
        shape |= open[cell + 1] | (open[cell + 1 + width] << 1) | (open[cell + 1 - width] << 7);
      out[cell] = shape;
    }
    return;
  }
  for (let cell = first; cell <= last; cell++) {
    const isInside = lattice.isInside(cell - first, row);
    const slot = 8 * lattice.shiftOf(cell - first, row);
    let shape = 0;
    for (let direction = 0; direction < directions; direction++) {
      const next = isInside ? cell + offsets[slot + direction] : lattice.neighbour(cell, direction);
      if (next !== NONE) shape |= open[next] << direction;
    }
    out[cell] = shape;
  }
}
