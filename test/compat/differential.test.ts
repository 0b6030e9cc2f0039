/** Runs the same programs on the real PathFinding.js and on ours. */
import Real from 'pathfinding';
import PF from 'pathwright/compat';
import { describe, expect, test } from 'vitest';
import { dice } from '../support/worlds.js';

const SHORTEST = ['AStarFinder', 'DijkstraFinder', 'IDAStarFinder', 'JumpPointFinder', 'BiDijkstraFinder'];
const FEWEST_STEPS = ['BreadthFirstFinder', 'BiBreadthFirstFinder'];
const OTHERS = ['BestFirstFinder', 'BiAStarFinder', 'BiBestFirstFinder'];
const MOVEMENTS = [
  undefined,
  { allowDiagonal: true },
  { allowDiagonal: true, dontCrossCorners: true },
  { dontCrossCorners: true },
  ...[1, 2, 3, 4].map((diagonalMovement) => ({ diagonalMovement })),
];

function randomMatrix({ below, chance, pick }, largest) {
  const [width, height, share] = [2 + below(largest), 2 + below(largest), pick([0, 0.1, 0.25, 0.4])];
  return Array.from({ length: height }, () => Array.from({ length: width }, () => Number(chance(share))));
}

/** Two different open cells, as the arguments of `findPath`. */
function openEnds({ below }, matrix) {
  const [x, y] = [below(matrix[0].length), below(matrix.length)];
  const [toX, toY] = [(x + 1 + below(matrix[0].length - 1)) % matrix[0].length, below(matrix.length)];
  matrix[y][x] = matrix[toY][toX] = 0;
  return [x, y, toX, toY];
}

function expectLegal(path, ends, realGrid, movement) {
  expect([...path[0], ...path.at(-1)]).toEqual(ends);
  const isStep = ([x, y], i) =>
    realGrid
      .getNeighbors(realGrid.getNodeAt(...path[i]), movement)
      .some((node) => node.x === x && node.y === y);
  expect(path.slice(1).every(isStep)).toBe(true);
}

function expectNoLonger(path, realPath) {
  expect(Real.Util.pathLength(path)).toBeLessThanOrEqual(Real.Util.pathLength(realPath) + 1e-9);
}

describe.each([...SHORTEST, ...FEWEST_STEPS, ...OTHERS])('%s', (name) => {
  test.each([false, true])('gives legal paths, with a heuristic of its own: %s', (isCustom) => {
    for (let seed = 0; seed < 240; seed++) {
      const random = dice(seed);
      // The real IDA* takes exponential time.
      const matrix = randomMatrix(random, name === 'IDAStarFinder' ? 3 : 22);
      const ends = openEnds(random, matrix);
      const heuristic = random.pick([undefined, ...Object.keys(Real.Heuristic)]);
      const weight = isCustom || name === 'IDAStarFinder' ? undefined : random.pick([undefined, 3]);
      const options = (Library) => ({
        ...MOVEMENTS[seed % MOVEMENTS.length],
        weight,
        heuristic: isCustom ? (dx, dy) => Math.min(dx, dy) : Library.Heuristic[heuristic],
      });
      const path = new PF[name](options(PF)).findPath(...ends, new PF.Grid(matrix));
      const real = new Real[name](options(Real));
      const movement = real.diagonalMovement ?? options(Real).diagonalMovement ?? 3;
      const best = new Real.DijkstraFinder({ diagonalMovement: movement }).findPath(
        ...ends,
        new Real.Grid(matrix),
      );
      expect(path.length > 0).toBe(best.length > 0);
      if (path.length === 0) continue;
      expectLegal(path, ends, new Real.Grid(matrix), movement);
      if (isCustom && name.includes('BestFirst')) continue;
      const realPath = real.findPath(...ends, new Real.Grid(matrix));
      if (FEWEST_STEPS.includes(name)) expect(path.length).toBeLessThanOrEqual(realPath.length);
      // The real search from both ends may miss the fewest steps, and be shorter for it.
      if (!FEWEST_STEPS.includes(name)) expectNoLonger(path, best);
      else if (path.length === realPath.length) expectNoLonger(path, realPath);
    }
  });
});

test('clones and originals may be edited in any order between searches', () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = dice(seed);
    const { below, chance, pick } = random;
    const matrix = randomMatrix(random, 30);
    const cell = () => [below(matrix[0].length), below(matrix.length)];
    const pairs = [[new PF.Grid(matrix), new Real.Grid(matrix)]];
    for (let turn = 0; turn < 60; turn++) {
      if (chance(0.3)) pairs.push(pick(pairs).map((grid) => grid.clone()));
      const pair = pick(pairs);
      for (let edits = pick([0, 1, 3, 80]); edits > 0; edits--) {
        const [[x, y], walkable] = [cell(), chance(0.7)];
        const edit = pick([
          (grid) => grid.setWalkableAt(x, y, walkable),
          (grid) => (grid.getNodeAt(x, y).walkable = walkable),
          (grid) => (grid.nodes[y][x].walkable = walkable),
          (grid) => (grid.nodes[y][x] = new PF.Node(x, y, walkable)),
        ]);
        pair.forEach(edit);
      }
      const [ours, real] = pick(pairs);
      const [ends, options] = [[...cell(), ...cell()], { diagonalMovement: 1 + below(4) }];
      const path = new PF.AStarFinder(options).findPath(...ends, ours);
      const realPath = new Real.AStarFinder(options).findPath(...ends, real.clone());
      expect(Real.Util.pathLength(path)).toBeCloseTo(Real.Util.pathLength(realPath), 9);
      expect(path.length > 0).toBe(realPath.length > 0);
      if (path.length > 0) expectLegal(path, ends, real, options.diagonalMovement);
    }
  }
});

test.each([1, 2, 3, 4])(
  'large grids, which have tables, stay exact through edits, with movement %i',
  (diagonalMovement) => {
    const { below, chance, pick } = dice(diagonalMovement);
    const [width, height] = [150, 120];
    const cell = () => [below(width), below(height)];
    const scatter = (share) =>
      Array.from({ length: height }, () => Array.from({ length: width }, () => Number(chance(share))));
    let matrix = scatter(0.2);
    let grid = new PF.Grid(matrix);
    for (let turn = 0; turn < 40; turn++) {
      if (chance(0.15)) grid = new PF.Grid((matrix = scatter(pick([0.01, 0.2, 0.35]))));
      const [ours, real] = [chance(0.7) ? grid.clone() : new PF.Grid(matrix), new Real.Grid(matrix)];
      for (let edits = pick([0, 3, 400]); edits > 0; edits--) {
        const edit = [...cell(), chance(0.5)];
        for (const each of [ours, real]) each.setWalkableAt(...edit);
      }
      const [x, y] = cell();
      const ends = [
        x,
        y,
        ...(chance(0.3) ? [below(20) + x * 0.8, below(20) + y * 0.8].map(Math.floor) : cell()),
      ];
      const name = pick(['AStarFinder', 'DijkstraFinder', 'BreadthFirstFinder']);
      const path = new PF[name]({ diagonalMovement }).findPath(...ends, ours);
      const realPath = new Real[name]({ diagonalMovement }).findPath(...ends, real);
      if (name === 'BreadthFirstFinder' || realPath.length === 0) expect(path).toHaveLength(realPath.length);
      else expect(Real.Util.pathLength(path)).toBeCloseTo(Real.Util.pathLength(realPath), 9);
      if (path.length > 0) expectLegal(path, ends, real, diagonalMovement);
    }
  },
);

test('Heap gives the same values, whatever is done to it', () => {
  const { below, pick } = dice(1);
  const heaps = [new PF.Heap(), new Real.Heap()];
  const methods = Object.keys(Real.Heap.prototype).filter((name) => !/clone|copy|toArray|clear/.test(name));
  for (let turn = 0; turn < 3000; turn++) {
    const [method, value] = [turn % 500 === 499 ? 'clear' : pick(methods), below(50)];
    const [ours, real] = heaps.map((heap) => [heap[method](value), heap.copy().toArray().sort()]);
    // The original's methods that only edit give leftovers.
    const from = /^(push|insert|heapify|updateItem|clear)$/.test(method) ? 1 : 0;
    expect(ours.slice(from)).toEqual(real.slice(from));
  }
});

test('has every public member of a grid and a node, and the settings of the finders', () => {
  const membersOf = (object) => {
    const names = [];
    for (const name in object) if (!name.startsWith('_')) names.push(name);
    return names;
  };
  const lacking = (make) => membersOf(make(Real)).filter((name) => !(name in make(PF)));
  expect(lacking(({ Grid }) => new Grid(1, 1))).toEqual([]);
  expect(lacking(({ Node }) => new Node(0, 0))).toEqual([]);
  expect(lacking(({ Heap }) => new Heap())).toEqual([]);
  for (const name of [...SHORTEST, ...FEWEST_STEPS, ...OTHERS])
    expect(lacking((Library) => new Library[name]()).filter((key) => !/^track|timeLimit/.test(key))).toEqual(
      [],
    );
});

test('Util and getNeighbors give the same values', () => {
  for (let seed = 0; seed < 400; seed++) {
    const random = dice(seed);
    const matrix = randomMatrix(random, 25);
    const ends = openEnds(random, matrix);
    const [ours, real, diagonalMovement] = [new PF.Grid(matrix), new Real.Grid(matrix), 1 + (seed % 4)];
    const around = (grid) =>
      grid.getNeighbors(grid.getNodeAt(ends[0], ends[1]), diagonalMovement).map((node) => ({ ...node }));
    expect(around(ours)).toEqual(around(real));
    expect(PF.Util.interpolate(...ends)).toEqual(Real.Util.interpolate(...ends));
    const path = new Real.AStarFinder({ diagonalMovement }).findPath(...ends, real.clone());
    if (path.length === 0) continue;
    const smooth = PF.Util.smoothenPath(ours, path);
    expect(smooth).toEqual(Real.Util.smoothenPath(real, path));
    expect(PF.Util.compressPath(path)).toEqual(Real.Util.compressPath(path));
    expect(PF.Util.expandPath(smooth)).toEqual(Real.Util.expandPath(smooth));
    expect(PF.Util.pathLength(smooth)).toBe(Real.Util.pathLength(smooth));
  }
  const nodes = [
    { x: 1, y: 1, parent: { x: 0, y: 0 } },
    { x: 2, y: 2, parent: { x: 3, y: 3 } },
  ];
  expect(PF.Util.biBacktrace(...nodes)).toEqual(Real.Util.biBacktrace(...nodes));
});

test('has every name, with the same constants and heuristics', () => {
  expect(Object.keys(Real).filter((name) => !(name in PF))).toEqual([]);
  expect(Object.keys(PF.Util).sort()).toEqual(Object.keys(Real.Util).sort());
  expect(PF.DiagonalMovement).toEqual(Real.DiagonalMovement);
  for (const name in Real.Heuristic)
    expect(PF.Heuristic[name](3, 7)).toBeCloseTo(Real.Heuristic[name](3, 7), 12);
});

test.each<[string, (Library) => unknown]>([
  ['a size with a matrix', ({ Grid }) => new Grid(2, 1, [[0, 1]])],
  ['any truthy wall', ({ Grid }) => new Grid([[0, 2, true, false, null, '0', '']])],
  ['a short row', ({ Grid }) => new Grid([[0, 1], [1]])],
  ['no cells', ({ Grid }) => new Grid(0, 0)],
  ['cells outside', ({ Grid }) => [new Grid(2, 2).getNodeAt(2, 0), new Grid(2, 2).isWalkableAt(0, -1)]],
  ['a start at the end', ({ Grid, AStarFinder }) => new AStarFinder().findPath(0, 0, 0, 0, new Grid([[1]]))],
  ['a blocked start', ({ Grid, AStarFinder }) => new AStarFinder().findPath(0, 0, 1, 0, new Grid([[1, 0]]))],
  ['a blocked end', ({ Grid, AStarFinder }) => new AStarFinder().findPath(0, 0, 1, 0, new Grid([[0, 1]]))],
  ['an end past the side', ({ Grid, AStarFinder }) => new AStarFinder().findPath(0, 0, 9, 0, new Grid(2, 2))],
  [
    'numbers as text',
    ({ Grid, AStarFinder }) => new AStarFinder(null).findPath('0', '0', '2', '0', new Grid('3', '1')),
  ],
  [
    'unknown options',
    ({ Grid, AStarFinder }) => new AStarFinder({ speed: 2 }).findPath(0, 0, 1, 0, new Grid(2, 1)),
  ],
  [
    'jump points without new',
    ({ Grid, JumpPointFinder }) => JumpPointFinder().findPath(0, 0, 2, 2, new Grid(3, 3)),
  ],
  [
    'a setting changed later',
    ({ Grid, AStarFinder }) =>
      Object.assign(new AStarFinder(), { diagonalMovement: 1 }).findPath(0, 0, 1, 1, new Grid(2, 2)),
  ],
  [
    'a replaced isWalkableAt',
    ({ Grid, AStarFinder }) => {
      const grid = new Grid(3, 2);
      grid.isWalkableAt = (x, y) => grid.isInside(x, y) && !(x === 1 && y === 0);
      return new AStarFinder().findPath(0, 0, 2, 0, grid);
    },
  ],
  [
    'a portal added to getNeighbors',
    ({ Grid, BreadthFirstFinder }) => {
      class Portals extends Grid {
        getNeighbors(node, movement) {
          return [...super.getNeighbors(node, movement), ...(node.x === 1 ? [this.getNodeAt(3, 0)] : [])];
        }
      }
      return new BreadthFirstFinder().findPath(0, 0, 3, 0, new Portals([[0, 0, 1, 0]]));
    },
  ],
  [
    'classes extended as in ES5',
    ({ Grid, AStarFinder }) => {
      function Level(matrix) {
        Grid.call(this, matrix);
      }
      function Walker() {
        AStarFinder.call(this, { allowDiagonal: true });
      }
      Level.prototype = Object.create(Grid.prototype);
      Walker.prototype = new AStarFinder();
      const finder = new Walker();
      return [
        finder.findPath(
          0,
          0,
          1,
          1,
          new Level([
            [0, 1],
            [0, 0],
          ]),
        ),
        finder.allowDiagonal,
        new Grid(1, 1).constructor === Grid,
      ];
    },
  ],
  [
    'a grid that is not a Grid',
    ({ AStarFinder }) => {
      const nodes = [0, 1, 2].map((x) => ({ x, y: 0 }));
      const corridor = { getNodeAt: (x) => nodes[x], getNeighbors: ({ x }) => nodes.slice(x + 1, x + 2) };
      return new AStarFinder().findPath(0, 0, 2, 0, corridor);
    },
  ],
  [
    'a heuristic that searches',
    ({ Grid, AStarFinder }) => {
      const heuristic = (dx) => new AStarFinder().findPath(0, 0, dx, 0, new Grid(9, 1)).length - 1;
      return new AStarFinder({ heuristic }).findPath(
        0,
        0,
        2,
        0,
        new Grid([
          [0, 1, 0],
          [0, 0, 0],
        ]),
      );
    },
  ],
  [
    'a finder of its own, on Heap',
    ({ Grid, Heap, Util }) => {
      const grid = new Grid([
        [0, 1, 0],
        [0, 0, 0],
      ]);
      const open = new Heap((a, b) => a.g - b.g);
      open.push(Object.assign(grid.getNodeAt(0, 0), { g: 0 }));
      while (!open.empty()) {
        const parent = open.pop();
        for (const node of grid.getNeighbors(parent, 2))
          if (node.g === undefined) open.push(Object.assign(node, { g: parent.g + 1, parent }));
      }
      return Util.backtrace(grid.nodes[0][2]);
    },
  ],
  [
    'a grid revived from JSON',
    ({ Grid }) =>
      Object.assign(new Grid(0, 0), JSON.parse(JSON.stringify(new Grid(40, 1, [Array(40).fill(1)])))),
  ],
])('agrees on %s', (_, program) => {
  const seen = (Library) =>
    JSON.parse(JSON.stringify(program(Library), (key, value) => (key === 'width' ? Number(value) : value)));
  expect(seen(PF)).toEqual(seen(Real));
});
