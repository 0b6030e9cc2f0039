import { Grid, GridFinder } from 'pathwright';
import { Crowd, type Agent, type Point } from 'pathwright/agents';
import { loadBattlefield, march, TERRAIN_MAPS, type Battlefield } from '../crowds/army.js';
import { FRAME } from '../crowds/flock.js';
import { timeJam } from '../crowds/jam.js';
import { atMost, rounded, type Suite } from '../suite.js';
import { quantile, timeOnce } from '../timing.js';

const ROUNDS = 5;

/** The median of some rounds, which leaves out the first, unoptimised one. */
function timeOrder(...order: Parameters<typeof march>): ReturnType<typeof march> {
  const rounds = Array.from({ length: ROUNDS }, () => march(...order));
  return {
    frames: rounds[0].frames,
    slowest: quantile(
      rounds.map(({ slowest }) => slowest),
      0.5,
    ),
  };
}

/** Orders the units one by one, each to a point of its own in the goal's cell. */
function scatter(crowd: Crowd, units: Agent[], { x, y }: Point): void {
  units.forEach((unit, i) => unit.goTo({ x: x + i / 1000, y }));
}

/** The milliseconds of the first tick of an agent in the middle of solid rock, and of the slowest later one. */
function timeBuried(): number[] {
  const grid = Grid.fromText(['.'.repeat(512), ...Array<string>(511).fill('#'.repeat(512))].join('\n'));
  const crowd = new Crowd({ finder: new GridFinder(grid) });
  crowd.add({ x: 256, y: 256 });
  const [first, ...later] = Array.from({ length: 60 }, () => timeOnce(() => crowd.step(FRAME)));
  return [first, Math.max(...later)];
}

/** Every round is the same run, so each frame counts with its median. */
function slowestInJam(ground: 'grid' | 'mesh'): string {
  const rounds = Array.from({ length: ROUNDS }, () => timeJam(ground));
  const medians = rounds[0].map((_, frame) =>
    quantile(
      rounds.map((times) => times[frame]),
      0.5,
    ),
  );
  return `${rounded(Math.max(...medians))} ms`;
}

export default {
  title: 'Orders to a crowd',
  method:
    'Units stand on the cells nearest the start of the longest problem of each terrain map (512x512, swamp costs 3, ' +
    'trees and water block), and are ordered to its goal with the default `searchBudget`. A frame is one tick, and ' +
    `the first includes the order. The slowest of 120 frames is the median of ${ROUNDS} rounds, each with a new finder. ` +
    'In a jam, 30 agents from each side meet at a door one cell wide, for 30 seconds.',
  run() {
    const maps = TERRAIN_MAPS.map(loadBattlefield);
    const orders: [string, (map: Battlefield) => ReturnType<typeof march>][] = [
      ['`send`, 100 units', (map) => timeOrder(map, 100)],
      ['`send`, 400 units', (map) => timeOrder(map, 400)],
      ['100 separate `goTo`s', (map) => timeOrder(map, 100, scatter)],
    ];
    // A first pass has the code optimised.
    for (const map of maps) timeOrder(map, 400);
    const results = orders.map(([, order]) => maps.map(order));
    const worst = (row: number, part: 'frames' | 'slowest'): number =>
      Math.max(...results[row].map((result) => result[part]));
    const buried = Array.from({ length: ROUNDS }, timeBuried);
    const [first, later] = [0, 1].map((part) =>
      quantile(
        buried.map((times) => times[part]),
        0.5,
      ),
    );
    return {
      figures: [
        atMost('Frames until all of 100 have a path', worst(0, 'frames'), 6, ''),
        atMost('Frames until all of 400 have a path', worst(1, 'frames'), 6, ''),
        atMost('The slowest frame for 100', worst(0, 'slowest'), 5, ' ms'),
        { name: 'The first tick of an agent 256 cells deep in rock', measured: `${rounded(first)} ms` },
        atMost('Its slowest later tick', later, 1, ' ms'),
        { name: 'The slowest frame of a jam on a grid', measured: slowestInJam('grid') },
        { name: 'The slowest frame of a jam on a mesh', measured: slowestInJam('mesh') },
      ],
      tables: [
        {
          caption: 'Frames until all have a path, and milliseconds of the slowest frame',
          header: ['Order', ...TERRAIN_MAPS],
          rows: orders.map(([name], i) => [
            name,
            ...results[i].map(({ frames, slowest }) => `${frames}; ${rounded(slowest)}`),
          ]),
        },
      ],
    };
  },
} satisfies Suite;
