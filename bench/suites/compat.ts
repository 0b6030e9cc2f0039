import Real from 'pathfinding';
import PF from 'pathwright/compat';
import { seededRandom } from 'pathwright/random';
import { loadSpeedMap, SPEED_MAPS, type Problem } from '../grids/speed-maps.js';
import { atLeast, rounded, type Suite } from '../suite.js';
import { geometricMean, timeMedian } from '../timing.js';

/** What the same program needs of either library. */
interface Floor {
  clone(): Floor;
  setWalkableAt(x: number, y: number, walkable: boolean): void;
}
interface Library {
  Grid: new (matrix: number[][]) => Floor;
  AStarFinder: new (options: object) => {
    findPath(startX: number, startY: number, endX: number, endY: number, grid: Floor): number[][];
  };
}

interface Level {
  readonly name: string;
  readonly matrix: number[][];
  readonly problems: readonly Pick<Problem, 'from' | 'to'>[];
}

/** Makes the function that readies a grid for each query. */
type Pattern = (library: Library, level: Level) => () => Floor;

const DIAGONALS = { allowDiagonal: true, dontCrossCorners: true };
const UNITS = 20;

function openCellPicker(matrix: number[][]): () => { x: number; y: number } {
  const random = seededRandom(1);
  const open = matrix.flatMap((row, y) => row.flatMap((wall, x) => (wall ? [] : { x, y })));
  return () => open[Math.floor(random() * open.length)];
}

const clone: Pattern = ({ Grid }, { matrix }) => {
  const grid = new Grid(matrix);
  return () => grid.clone();
};

const PATTERNS: Record<string, Pattern> = {
  Clone: clone,
  'Edit the clone'({ Grid }, { matrix }) {
    const [grid, pick] = [new Grid(matrix), openCellPicker(matrix)];
    const units = Array.from({ length: Math.min(UNITS, Math.ceil(matrix.flat().length / 12)) }, pick);
    let turn = 0;
    return () => {
      const copy = grid.clone();
      units[turn++ % units.length] = pick();
      for (const { x, y } of units) copy.setWalkableAt(x, y, false);
      return copy;
    };
  },
  'Edit the original'({ Grid }, { matrix }) {
    const [grid, pick] = [new Grid(matrix), openCellPicker(matrix)];
    let wall = pick();
    return () => {
      grid.setWalkableAt(wall.x, wall.y, true);
      wall = pick();
      grid.setWalkableAt(wall.x, wall.y, false);
      return grid.clone();
    };
  },
  'New grid':
    ({ Grid }, { matrix }) =>
    () =>
      new Grid(matrix),
  'New walls'({ Grid }, { matrix }) {
    const pick = openCellPicker(matrix);
    const matrices = Array.from({ length: 7 }, () => {
      const copy = matrix.map((row) => [...row]);
      for (const { x, y } of Array.from({ length: matrix.flat().length / 20 }, pick)) copy[y][x] = 1;
      return copy;
    });
    let turn = 0;
    return () => new Grid(matrices[turn++ % matrices.length]);
  },
};

/** The same map, with trips of at most `reach` columns and rows. */
function withShortTrips({ name, matrix }: Level, reach: number, count: number): Level {
  const [pick, random] = [openCellPicker(matrix), seededRandom(2)];
  const offset = (): number => Math.floor(random() * (2 * reach + 1)) - reach;
  const problems = [];
  while (problems.length < count) {
    const from = pick();
    const to = { x: from.x + offset(), y: from.y + offset() };
    if (matrix[to.y]?.[to.x] === 0) problems.push({ from, to });
  }
  return { name: `${name}, trips within ${reach}`, matrix, problems };
}

/** A square with a wall on one cell in five. */
function scattered(side: number): Level {
  const random = seededRandom(side);
  const matrix = Array.from({ length: side }, () =>
    Array.from({ length: side }, () => Number(random() < 0.2)),
  );
  const pick = openCellPicker(matrix);
  return {
    name: `Scattered, ${side}x${side}`,
    matrix,
    problems: Array.from({ length: 100 }, () => ({ from: pick(), to: pick() })),
  };
}

function ratio(level: Level, pattern: Pattern, options: object, rounds: number): number {
  const [theirs, ours] = [Real, PF].map((library: Library) => {
    const [nextGrid, finder] = [pattern(library, level), new library.AStarFinder(options)];
    const findAll = (): void =>
      level.problems.forEach(({ from, to }) => finder.findPath(from.x, from.y, to.x, to.y, nextGrid()));
    return timeMedian(findAll, { rounds: library === Real ? rounds : 3, milliseconds: 120 });
  });
  return theirs / ours;
}

export default {
  title: 'Moving over from PathFinding.js',
  method: `The same program on PathFinding.js 0.4.18 and on \`pathwright/compat\`: ready a grid, then call
\`AStarFinder.findPath\`, both timed. The six speed maps have 4 problems each, spread by length, and the small maps 100.
"Edit the clone" blocks ${UNITS} units' cells on each clone, or one cell in 12 if that is fewer, and one unit jumps
between queries. "Edit the original" moves one wall before each clone. "New grid" builds the grid from its matrix for
each query. "New walls" does so from seven matrices in turn, each with its own twentieth of the cells blocked.
Diagonals cut no corners.`,
  run() {
    const [arena, den] = [loadSpeedMap('arena', 100), loadSpeedMap('den520d', 4)];
    const short = [
      withShortTrips(scattered(4), 1, 100),
      withShortTrips(arena, 2, 100),
      withShortTrips(den, 10, 4),
    ];
    const levels = [arena, ...[32, 16, 8, 4].map(scattered), den, ...short];
    const patterns = Object.values(PATTERNS);
    const rows = levels.flatMap((level) =>
      [{}, DIAGONALS].map((options) => ({
        name: `${level.name}, ${options === DIAGONALS ? 8 : 4} directions`,
        ratios: patterns.map((pattern) => ratio(level, pattern, options, 3)),
      })),
    );
    const large = SPEED_MAPS.map((name) => ratio(loadSpeedMap(name, 4), clone, DIAGONALS, 1));
    const times = (value: number): string => `${rounded(value)}x`;
    return {
      figures: [
        atLeast(
          'The least gain, but for new walls',
          Math.min(...rows.flatMap(({ ratios }) => ratios.slice(0, -1))),
          1,
        ),
        atLeast(
          'The least gain with new walls',
          Math.min(...rows.flatMap(({ ratios }) => ratios.slice(-1))),
          1,
        ),
        atLeast('Clone and findPath, on the six speed maps', geometricMean(large), 10),
        atLeast(
          'The same on arena (49x49)',
          geometricMean(rows.slice(0, 2).map(({ ratios }) => ratios[0])),
          10,
        ),
      ],
      tables: [
        {
          caption: 'Times as fast, by how the grid is readied',
          header: ['Map', ...Object.keys(PATTERNS)],
          rows: rows.map(({ name, ratios }) => [name, ...ratios.map(times)]),
        },
        {
          caption: 'Times as fast, with 8 directions',
          header: ['Map', 'Clone'],
          rows: SPEED_MAPS.map((name, i) => [name, times(large[i])]),
        },
      ],
    };
  },
} satisfies Suite;
