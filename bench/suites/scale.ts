import { Grid, GridFinder, type GridFinderOptions, type Point } from 'pathwright';
import { garbageOf } from '../garbage.js';
import { freshGrid, randomCells } from '../grids/game-maps.js';
import { MOVING_AI } from '../grids/ours.js';
import { pathfindingAStar } from '../grids/peers.js';
import { loadSpeedMap, spread } from '../grids/speed-maps.js';
import { bytesOf } from '../memory.js';
import { atMost, rounded, type Suite } from '../suite.js';
import { mean, timeMedian, timeOnce } from '../timing.js';

function coldRatio(): number {
  const { matrix, problems } = loadSpeedMap('Aftershock', 9);
  const ours = problems.map(({ from, to }) =>
    timeOnce(() => new GridFinder(Grid.fromMatrix(matrix), MOVING_AI).find(from, to)),
  );
  return mean(ours) / mean(problems.map((problem) => timeOnce(() => pathfindingAStar(matrix)(problem)())));
}

/** Bytes a cell after queries, and how many more after `prepare()`. */
function memory(name: string): number[] {
  const { matrix, problems } = loadSpeedMap(name);
  const cells = matrix.length * matrix[0].length;
  const [plain, prepared] = [false, true].map((prepares) =>
    bytesOf(() => {
      const finder = new GridFinder(Grid.fromMatrix(matrix), MOVING_AI);
      if (prepares) finder.prepare();
      for (const { from, to } of problems) finder.find(from, to);
      return finder;
    }),
  );
  return [plain / cells, (prepared - plain) / cells];
}

/** Bytes a cell of a finder alone, with all that it can keep: costs, and marks for blockers. */
function mostMemory(name: string): number {
  const map = loadSpeedMap(name);
  const grid = freshGrid(map);
  const floor = randomCells(map, 0, 1);
  for (let i = 0; i < 1000; i++) grid.setTerrain(floor(), 2);
  const bytes = bytesOf(() => {
    const finder = new GridFinder(grid, MOVING_AI);
    for (const { from, to } of map.problems) finder.find(from, to, { blockers: [floor()] });
    return finder;
  });
  return bytes / (grid.width * grid.height);
}

/** Bytes allocated for each expansion by the method that these options pick, in the middle of a search. */
function garbage(options: GridFinderOptions, prepares = false): number {
  const { grid, problems } = loadSpeedMap('random512-20-0');
  const finder = new GridFinder(grid, { ...MOVING_AI, ...options });
  if (prepares) finder.prepare();
  for (const { from, to } of spread(problems, 40)) for (const run = finder.begin(from, to); !run.step(100););
  const { from, to } = problems[problems.length - 1];
  const search = finder.begin(from, to);
  return garbageOf(() => search.step(100), 15) / 100;
}

/** Rooms 32 cells wide with a door in each wall, crossed from corner to corner. */
function growth(side: number): string[] {
  const isWall = (along: number, across: number): boolean =>
    across % 32 === 31 && along % 32 !== (across * 7 + (along >> 5) * 11) % 29;
  const cells = new Uint8Array(side * side).map((_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    return Number(isWall(x, y) || isWall(y, x));
  });
  const ends: [Point, Point] = [
    { x: 0, y: 0 },
    { x: side - 2, y: side - 2 },
  ];
  const build = (): GridFinder => {
    const finder = new GridFinder(Grid.fromArray(cells, side), MOVING_AI);
    if (finder.find(...ends).status !== 'found') throw new Error('The rooms do not connect');
    return finder;
  };
  const finder = build();
  const [first, next] = [timeMedian(build), timeMedian(() => finder.find(...ends))];
  return [
    `${side}x${side}`,
    ...[first, (first * 1e6) / cells.length, next, bytesOf(build) / cells.length].map(rounded),
  ];
}

const suite: Suite = {
  title: 'Start-up, memory and large maps',
  method: `Start-up is building Aftershock's grid and finder from a matrix and answering once, against PathFinding.js's build,
clone and query. Memory is the heap and array buffers that a grid and its finder keep on Berlin_0_1024; what \`prepare()\` adds is
measured on random512-20-0, which has the most jump points to store. Garbage is what a
slice of 100 expansions allocates, in the worst of jump points (prepared or not), A* and the general search.`,
  run() {
    const [plain] = memory('Berlin_0_1024');
    const [, prepared] = memory('random512-20-0');
    const garbages = [
      garbage({}),
      garbage({}, true),
      garbage({ algorithm: 'astar' }),
      garbage({ turnCost: 1 }),
    ];
    return {
      figures: [
        atMost("Build and answer once, as a share of the peer's time", coldRatio(), 1),
        atMost('Memory at 1024x1024, after queries', plain, 48, ' bytes a cell'),
        atMost(
          'The same for a finder with terrain and blockers',
          mostMemory('Berlin_0_1024'),
          48,
          ' bytes a cell',
        ),
        atMost('Added by `prepare()`', prepared, 100, ' bytes a cell'),
        { name: 'Garbage', measured: `${rounded(Math.max(0, ...garbages))} bytes an expansion` },
      ],
      tables: [
        {
          caption: 'Maps of rooms, crossed from corner to corner',
          header: [
            'Size',
            'Build and first query, ms',
            'The same, ns a cell',
            'Next query, ms',
            'Bytes a cell',
          ],
          rows: [400, 800, 1600, 3200].map(growth),
        },
      ],
    };
  },
};

export default suite;
