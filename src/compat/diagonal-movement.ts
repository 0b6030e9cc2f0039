import { SIDES_NEEDED } from '../cells/geometry/diagonals.js';
import { unexpected } from '../core/check.js';

/** Only a type: a real enum would also have the numbers as keys. */
declare enum DiagonalMovementEnum {
  Always = 1,
  Never = 2,
  IfAtMostOneObstacle = 3,
  OnlyWhenNoObstacles = 4,
}

/** When a path may step diagonally, by the obstacles on the two cells beside the step. */
export const DiagonalMovement = {
  Always: 1,
  Never: 2,
  IfAtMostOneObstacle: 3,
  OnlyWhenNoObstacles: 4,
} as typeof DiagonalMovementEnum;
export type DiagonalMovement = DiagonalMovementEnum;

const SIDES = (['always', 'never', 'no-squeezing', 'no-corner-cutting'] as const).map(
  (rule) => SIDES_NEEDED[rule],
);

/** How many of the two cells beside a diagonal step must be open; 3 if there are no such steps. */
export function sidesNeededFor(movement: DiagonalMovement): number {
  const sides = SIDES[movement - 1];
  if (sides === undefined) throw unexpected('diagonalMovement', movement, 'a DiagonalMovement, 1 to 4');
  return sides;
}
