import { Grid, GridFinder } from 'pathwright';
import { seededRandom } from 'pathwright/random';
import { World, WorldFinder, type WorldPoint } from 'pathwright/world';
import { MOVING_AI, timeChecked } from '../grids/ours.js';
import { loadSpeedMap } from '../grids/speed-maps.js';
import { bytesOf } from '../memory.js';
import { atMost, rounded, type Suite } from '../suite.js';
import { geometricMean, timeMedian } from '../timing.js';
import { timeFloors } from '../world/floors.js';

const MAPS = ['Aftershock', 'AR0011SR', 'Paris_1_512', '16room_000', 'maze512-8-0', 'random512-20-0'];
const CHUNK = 32;
const EDITS = 2000;

function chunkOf(matrix: number[][], { x, y }: WorldPoint): Grid | undefined {
  if (matrix[y]?.[x] === undefined) return undefined;
  return Grid.fromMatrix(matrix.slice(y, y + CHUNK).map((row) => row.slice(x, x + CHUNK)));
}

/** Mean milliseconds a query: on one grid, on its chunks pasted, and on its chunks generated. */
function timeChunks(name: string): number[] {
  const { grid, matrix, problems } = loadSpeedMap(name);
  const pasted = new World({ chunkSize: CHUNK });
  for (let y = 0; y < grid.height; y += CHUNK) {
    for (let x = 0; x < grid.width; x += CHUNK)
      pasted.paste(chunkOf(matrix, { x, y, z: 0 }) as Grid, { x, y, z: 0 });
  }
  const generated = new World({ chunkSize: CHUNK, generate: (corner) => chunkOf(matrix, corner) });
  const trips = problems.map(({ from, to, length }) => ({
    from: { x: from.x, y: from.y, z: 0 },
    to: { x: to.x, y: to.y, z: 0 },
    length,
  }));
  return [
    timeChecked(new GridFinder(grid, MOVING_AI), problems),
    ...[pasted, generated].map((world) => timeChecked(new WorldFinder(world, MOVING_AI), trips)),
  ];
}

/** Microseconds for an edit, with the finder catching up; and kilobytes a chunk, once the finder has been over all. */
function measureEdits(columns: number, rows: number): number[] {
  const [width, height] = [columns * CHUNK, rows * CHUNK];
  const random = seededRandom(3);
  const below = (count: number): number => Math.floor(random() * count);
  const chunk = Grid.fromArray(
    Array.from({ length: CHUNK * CHUNK }, () => Number(random() < 0.05)),
    CHUNK,
  );
  const finders: WorldFinder[] = [];
  const bytes = bytesOf(() => {
    const world = new World({ chunkSize: CHUNK, generate: () => chunk });
    const finder = new WorldFinder(world, MOVING_AI);
    for (let y = 0; y < height; y += CHUNK)
      for (let x = 0; x < width; x += CHUNK)
        finder.find({ x: x + 12, y: y + 12, z: 0 }, { x: x + 14, y: y + 14, z: 0 });
    finders.push(finder);
    return finder;
  });
  const [finder] = finders;
  const cells = Array.from({ length: EDITS }, () => ({ x: below(width), y: below(height), z: 0 }));
  const milliseconds = timeMedian(() => {
    for (const terrain of [1, 0]) {
      for (const at of cells) {
        finder.world.setTerrain(at, terrain);
        finder.costAt(at);
      }
    }
  });
  return [(1000 * milliseconds) / (2 * EDITS), bytes / 1000 / (columns * rows)];
}

const suite: Suite = {
  title: 'Worlds',
  method: `Floors: five of Berlin_0_256, with four stairs between each pair, and 40 trips between any two floors. The peer is our
own \`GridFinder\` on the same floors packed into one grid with links, and both must find the same costs. With edits, ten walls
go up and ten come down before each trip, and their time is counted. Chunks: six maps of 512 by 512 cells, cut into chunks of
${CHUNK}, with 60 problems each that are checked against their published lengths. Ratios are geometric means over the maps. Edits:
one random cell of a generated world, and a read that has the finder catch up.`,
  run() {
    // Memory comes first, before the other runs have left anything to be freed.
    const [small, large] = [measureEdits(10, 10), measureEdits(40, 25)];
    const library = { Grid, GridFinder };
    const floors = [0, 20].map((edits) => ({ edits, times: timeFloors(library, library, edits) }));
    const chunks = MAPS.map(timeChunks);
    return {
      figures: [
        ...floors.map(({ edits, times: [world, grid] }) => ({
          name: `Five floors, ${edits} edits: times as fast as the packed grid`,
          measured: `${rounded(grid / world)}x`,
        })),
        ...['Pasted', 'Generated'].map((kind, i) =>
          atMost(
            `${kind} chunks: time over one grid's`,
            geometricMean(chunks.map((row) => row[i + 1] / row[0])),
            3,
          ),
        ),
        atMost('An edit at 1,000 chunks, over one at 100', large[0] / small[0], 2),
      ],
      tables: [
        {
          caption: 'Mean milliseconds a trip on five floors',
          header: ['Edits', 'World', 'Packed grid'],
          rows: floors.map(({ edits, times }) => [`${edits} edits`, ...times.map(rounded)]),
        },
        {
          caption: 'Mean milliseconds a query on chunks',
          header: ['Map', 'One grid', 'Pasted', 'Generated'],
          rows: chunks.map((row, i) => [MAPS[i], ...row.map(rounded)]),
        },
        {
          caption: 'Edits and memory',
          header: ['World', 'Edit, µs', 'kB a chunk'],
          rows: [
            ['100 chunks', ...small.map(rounded)],
            ['1,000 chunks', ...large.map(rounded)],
          ],
        },
      ],
    };
  },
};

export default suite;
