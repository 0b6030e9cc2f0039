/** Holds the shape of our paths against those of the real PathFinding.js. */
import Real from 'pathfinding';
import PF from 'pathwright/compat';
import { describe, expect, test } from 'vitest';
import { dice } from '../support/worlds.js';

const FEW_TURNS = [
  'JumpPointFinder',
  'BreadthFirstFinder',
  'BiBreadthFirstFinder',
  'BestFirstFinder',
  'BiBestFirstFinder',
  'DijkstraFinder',
  'BiDijkstraFinder',
  'IDAStarFinder',
];
const MOVEMENTS = Object.entries(Real.DiagonalMovement);

function turnsOf(path) {
  const steps = path.slice(1).map(([x, y], i) => `${x - path[i][0]},${y - path[i][1]}`);
  return steps.filter((step, i) => i > 0 && step !== steps[i - 1]).length;
}

/** A square room with a few boxes clear of its sides, and a trip from its left side to its right. */
function roomWithBoxes(seed, side) {
  const { below } = dice(seed);
  const matrix = Array.from({ length: side }, () => new Array(side).fill(0));
  for (let boxes = 2 + below(5); boxes > 0; boxes--) {
    const [width, height] = [1 + below(side / 4), 1 + below(side / 4)];
    const [x, y] = [1 + below(side - width - 1), 1 + below(side - height - 1)];
    for (const row of matrix.slice(y, y + height)) row.fill(1, x, x + width);
  }
  return { matrix, ends: [0, below(side), side - 1, below(side)] };
}

/** The turns of a library's finder, over many rooms. */
function totalTurns(library, name, options, alter = (grid) => grid) {
  let total = 0;
  for (let seed = 0; seed < 60; seed++) {
    // The real IDA* takes exponential time.
    const { matrix, ends } = roomWithBoxes(seed, name === 'IDAStarFinder' ? 7 : 28);
    total += turnsOf(new library[name](options).findPath(...ends, alter(new library.Grid(matrix))));
  }
  return total;
}

function expectFewTurns(...trial) {
  expect(totalTurns(PF, ...trial)).toBeLessThanOrEqual(1.1 * totalTurns(Real, ...trial));
}

describe.each(FEW_TURNS)('%s', (name) => {
  test.each(MOVEMENTS)('turns once in an open room, with %s', (_, diagonalMovement) => {
    expect(turnsOf(new PF[name]({ diagonalMovement }).findPath(0, 0, 20, 10, new PF.Grid(21, 11)))).toBe(1);
  });

  test.each(MOVEMENTS)(
    'turns at most a tenth more than the original among boxes, with %s',
    (_, diagonalMovement) => {
      expectFewTurns(name, { diagonalMovement });
    },
  );
});

describe.each(MOVEMENTS)('with %s, turns stay few', (_, diagonalMovement) => {
  test.each(['JumpPointFinder', 'BestFirstFinder'])('for a %s with a heuristic of its own', (name) => {
    expectFewTurns(name, { diagonalMovement, heuristic: (dx, dy) => dx + dy });
  });

  test.each(['JumpPointFinder', 'BreadthFirstFinder'])(
    'for a %s on a grid with methods of its own',
    (name) => {
      expectFewTurns(name, { diagonalMovement }, (grid) =>
        Object.assign(grid, { isWalkableAt: grid.isWalkableAt.bind(grid) }),
      );
    },
  );
});

test('each finder keeps its own way of walking, though they share a grid', () => {
  const grid = new PF.Grid(21, 11);
  const names = ['AStarFinder', 'JPFNeverMoveDiagonally', 'BiAStarFinder', 'BreadthFirstFinder'];
  expect(names.map((name) => turnsOf(new PF[name]().findPath(0, 0, 20, 10, grid)))).toEqual([20, 1, 20, 1]);

  // A large grid has tables, and a wall that makes the finders use them.
  const large = new PF.Grid(201, 101);
  for (let y = 0; y < 100; y++) large.setWalkableAt(199, y, false);
  const isStaircase = (name) => turnsOf(new PF[name]().findPath(0, 0, 200, 0, large)) > 50;
  expect(names.map(isStaircase)).toEqual([true, false, true, false]);
});
