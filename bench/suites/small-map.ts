import { GridFinder } from 'pathwright';
import { MOVING_AI, timeChecked } from '../grids/ours.js';
import { pathfindingAStar, timePeer } from '../grids/peers.js';
import { loadSpeedMap } from '../grids/speed-maps.js';
import { atLeast, rounded, type Suite } from '../suite.js';

const PROBLEMS = 130;

export default {
  title: 'A small map against PathFinding.js',
  method: `As in the suite \`grids\`, on the 49x49 map arena, with ${PROBLEMS} problems.`,
  run() {
    const { grid, matrix, problems } = loadSpeedMap('arena', PROBLEMS);
    const peer = timePeer(pathfindingAStar(matrix), problems).mean;
    const finder = new GridFinder(grid, MOVING_AI);
    const plain = timeChecked(finder, problems);
    finder.prepare();
    const times = [peer, plain, timeChecked(finder, problems)];
    return {
      figures: [atLeast('Default', peer / plain, 10)],
      tables: [
        {
          caption: 'Mean microseconds a query',
          header: ['Map', 'PathFinding.js', 'Default', 'Prepared'],
          rows: [['arena', ...times.map((time) => rounded(1000 * time))]],
        },
      ],
    };
  },
} satisfies Suite;
