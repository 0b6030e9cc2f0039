import { readFileSync } from 'node:fs';
import PF, * as named from 'pathwright/compat';
import { expect, test, vi } from 'vitest';

const { AStarFinder, BestFirstFinder, Grid, OrthogonalJumpPointFinder, Util } = named;

test('the default export holds the named ones, and all that @types/pathfinding declares', () => {
  expect({ ...PF, default: PF }).toEqual({ ...named });
  const declarations = readFileSync('node_modules/@types/pathfinding/index.d.ts', 'utf8');
  const declared = [...declarations.matchAll(/export (?:var|enum|namespace) (\w+)/g)].map(
    (match) => match[1],
  );
  expect(declared).toContain('JPFNeverMoveDiagonally');
  expect(Object.keys(PF)).toEqual(expect.arrayContaining(declared));
});

test('a search leaves the grid fit for the next', () => {
  const [grid, finder] = [new Grid(4, 1), new AStarFinder()];
  const path = finder.findPath(0, 0, 3, 0, grid);
  expect(path).toHaveLength(4);
  expect(finder.findPath(3, 0, 0, 0, grid)).toEqual(path.toReversed());
});

test('grids built from matrices in turn do not mix up their walls', () => {
  // A fence across a grid that is large enough to have tables, with its gap in one row.
  const fenced = (gap) =>
    Array.from({ length: 200 }, (_, y) => Object.assign(Array(200).fill(0), { 100: y !== gap }));
  const lengths = [5, -1, 9, 5].map(
    (gap) => new AStarFinder().findPath(0, 0, 199, 0, new Grid(fenced(gap))).length,
  );
  expect(lengths).toEqual([210, 0, 218, 210]);
});

test('a node is live, keeps what is put on it, and belongs to one grid', () => {
  const grid = new Grid(2, 2);
  const node = Object.assign(grid.getNodeAt(1, 0), { owner: 'orc', floor: 2 });
  const clone = grid.clone();
  grid.setWalkableAt(1, 0, false);
  expect(grid.nodes[0][1]).toBe(node);
  expect({ ...node }).toEqual({ x: 1, y: 0, walkable: false, owner: 'orc', floor: 2 });
  expect(node).toBeInstanceOf(PF.Node);
  expect(clone.getNodeAt(1, 0).walkable).toBe(true);
});

test('a heuristic of your own steers the search, by its weight', () => {
  const grid = new Grid([
    [0, 0, 0, 0],
    [0, 1, 1, 0],
    [0, 0, 0, 0],
  ]);
  // It overrates the top row, which is the short way.
  const heuristic = (dx, dy) => (dy === 0 && dx > 0 ? 1 : 0);
  const steps = (finder) => finder.findPath(0, 0, 3, 0, grid).length - 1;
  expect(steps(new AStarFinder({ heuristic }))).toBe(3);
  expect(steps(new AStarFinder({ heuristic, weight: 50 }))).toBe(7);
  expect(steps(new BestFirstFinder({ heuristic }))).toBe(7);
});

test('OrthogonalJumpPointFinder never moves diagonally', () => {
  expect(new OrthogonalJumpPointFinder().findPath(0, 0, 2, 2, new Grid(3, 3))).toHaveLength(5);
});

test('Util takes paths of no point and of one', () => {
  for (const tool of [
    Util.compressPath,
    Util.expandPath,
    (path) => Util.smoothenPath(new Grid(2, 2), path),
  ]) {
    expect([tool([]), tool([[1, 1]])]).toEqual([[], [[1, 1]]]);
  }
});

test('a tool of Util may be replaced', () => {
  const spy = vi.spyOn(Util, 'pathLength').mockReturnValue(7);
  expect(PF.Util.pathLength([])).toBe(7);
  spy.mockRestore();
});

test('a heuristic may give Infinity', () => {
  const finder = new AStarFinder({ heuristic: (dx, dy) => (dx > 2 ? Infinity : dx + dy) });
  expect(finder.findPath(0, 0, 4, 0, new Grid(5, 1))).toHaveLength(5);
});

test.each([
  [
    () => new AStarFinder().findPath(0, 0, 0, 4, new Grid(5, 2)),
    /end is \(0, 4\).*5 wide and 2 high.*swapped/,
  ],
  [() => new AStarFinder().findPath(0.5, 0, 1, 1, new Grid(5, 2)), /start is \(0.5, 0\)/],
  [() => new AStarFinder().findPath(0, 0, 1, 1, [[0]]), /grid is an array of 1, but expected a Grid/],
  [
    () => new AStarFinder({ diagonalMovement: 7 }).findPath(0, 0, 1, 1, new Grid(2, 2)),
    /diagonalMovement is 7/,
  ],
  [() => new AStarFinder({ heuristic: 'octile' }), /heuristic is "octile"/],
  [() => new Grid(2, 2).setWalkableAt(2, 0, false), /cell is \(2, 0\)/],
  [() => new Grid(3, 1, [[0, 1]]), /Matrix size does not fit/],
  [() => new Grid(2, 2, null), /matrix is null/],
  [
    () => new AStarFinder({ heuristic: () => undefined }).findPath(0, 0, 1, 0, new Grid(2, 2)),
    /heuristic\(0, 0\) is NaN/,
  ],
  [() => new Grid([]), /matrix is an array of 0/],
  [() => new Grid(1e5, 1e5), /limit/],
  [() => Util.interpolate(0, 0, 0.5, 1), /0.5/],
])('misuse throws %#', (misuse, message) => {
  expect(misuse).toThrow(message);
});
