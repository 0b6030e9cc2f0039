import { GridFinder } from 'pathwright';
import { WorkerPool } from 'pathwright/workers';
import { MOVING_AI } from '../grids/ours.js';
import { loadSpeedMap } from '../grids/speed-maps.js';
import { atLeast, rounded, type Suite } from '../suite.js';
import { quantile, timeMedian } from '../timing.js';

const QUERIES = 300;
const ROUNDS = 3;

async function timeAwaited(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export default {
  title: 'Workers',
  method: `One batch of ${QUERIES} problems on \`Aftershock\`, covered in 16 by 16 patches that cost 1 to 9, with diagonals
and no corner cutting. The time runs from the call to finished paths on the main thread. Pools of one and two worker
threads take turns, after a round that starts them up, and each figure is the median of ${ROUNDS} rounds.`,
  async run() {
    const { grid, matrix, problems } = loadSpeedMap('Aftershock', QUERIES);
    for (let cost = 1; cost <= 9; cost++) grid.setCost(`patch ${cost}`, cost);
    matrix.forEach((row, y) =>
      row.forEach((wall, x) => {
        const patch = Math.imul(((y >> 4) << 8) | (x >> 4), 0x9e3779b1) >>> 16;
        if (!wall) grid.setTerrain({ x, y }, `patch ${1 + (patch % 9)}`);
      }),
    );
    const queries = problems.map(({ from, to }) => ({ from, to }));
    const local = new GridFinder(grid, MOVING_AI);
    let costs: number[] = [];
    const here = timeMedian(() => (costs = queries.map(({ from, to }) => local.find(from, to).cost)), {
      rounds: 1,
    });

    const pools = [1, 2].map((size) => new WorkerPool({ size }));
    const finders = pools.map((pool) => pool.finder(grid, MOVING_AI));
    for (const finder of finders) {
      const results = await finder.findAll(queries);
      if (results.some(({ cost }, i) => cost !== costs[i])) throw new Error('A worker gave another cost');
    }
    const times: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [i, finder] of finders.entries())
        times[i].push(await timeAwaited(() => finder.findAll(queries)));
    }
    const trips: number[] = [];
    while (trips.length < 2000)
      trips.push(await timeAwaited(() => finders[0].find(queries[0].from, queries[0].from)));
    await Promise.all(pools.map((pool) => pool.close()));

    const [one, two] = times.map((each) => quantile(each, 0.5));
    return {
      figures: [
        atLeast('Two workers against one', one / two, 1.6),
        {
          name: 'The round trip of one trivial query',
          measured: `${rounded(1000 * quantile(trips, 0.5))} µs`,
        },
      ],
      tables: [
        {
          caption: 'Queries a second',
          header: ['Map', 'Main thread', 'One worker', 'Two workers'],
          rows: [['Aftershock', ...[here, one, two].map((time) => rounded((1000 * QUERIES) / time))]],
        },
      ],
    };
  },
} satisfies Suite;
