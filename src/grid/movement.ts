import { checkDiagonalCost, SIDES_NEEDED, type Diagonals } from '../cells/geometry/diagonals.js';
import type { Movement, Mover } from '../cells/mover.js';
import { checkChoice, checkInteger, checkObject } from '../core/check.js';

/** Building the tables takes time in step with a body's area. */
const LARGEST_BODY = 256;

/** Checks the options that say how a mover steps over square cells, and fills in their defaults. */
export function readMovement(
  options: Partial<Movement> & { readonly diagonals?: Diagonals },
): Movement & { readonly diagonals: Diagonals } {
  const { diagonalCost, size: body = { width: 1, height: 1 }, estimate } = options;
  const { diagonals = diagonalCost === undefined ? 'never' : 'no-corner-cutting' } = options;
  checkDiagonalCost(diagonalCost);
  checkChoice('diagonals', diagonals, Object.keys(SIDES_NEEDED));
  checkObject('size', body, '{ width, height }');
  const size = Object.freeze({
    width: checkInteger('size.width', body.width, 1, LARGEST_BODY),
    height: checkInteger('size.height', body.height, 1, LARGEST_BODY),
  });
  if (estimate !== undefined && typeof estimate !== 'function') {
    checkChoice('estimate', estimate, ['manhattan', 'octile', 'euclidean', 'chebyshev']);
  }
  return {
    diagonals,
    sidesNeeded: SIDES_NEEDED[diagonals],
    size,
    estimate,
    diagonalCost: diagonals === 'never' ? undefined : diagonalCost,
  };
}

/** Every fast method takes it that a diagonal has one cost, which beats that of the two steps round it. */
export function hasPlainDiagonals({ lattice, network }: Mover): boolean {
  const [across, diagonal, down] = lattice.lengths;
  return !network.alternatesDiagonals && diagonal < across + down;
}
