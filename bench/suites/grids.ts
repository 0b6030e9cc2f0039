import { GridFinder } from 'pathwright';
import { freshGrid, randomCells } from '../grids/game-maps.js';
import { MOVING_AI, timeChecked, timeQueries } from '../grids/ours.js';
import { pathfindingAStar, timePeer } from '../grids/peers.js';
import { loadSpeedMap, SPEED_MAPS, type SpeedMap } from '../grids/speed-maps.js';
import { atLeast, atMost, rounded, type Suite } from '../suite.js';
import { geometricMean, timeMedian, timeOnce } from '../timing.js';

const PROBLEMS = 60;

/** The time of one edit and a query, over that of the query alone. Cells get this terrain and lose it in turn. */
function editRatio(map: SpeedMap, terrain: number): number {
  const { problems } = map;
  const grid = freshGrid(map);
  const finder = new GridFinder(grid, MOVING_AI);
  const alone = timeQueries(finder, problems);
  const floor = randomCells(map, 0, 1);
  let cell = floor();
  const editAndAsk = (): void =>
    problems.forEach(({ from, to }, index) => {
      if (index % 2 === 0) cell = floor();
      grid.setTerrain(cell, index % 2 === 0 ? terrain : 0);
      finder.find(from, to);
    });
  return timeMedian(editAndAsk) / problems.length / alone;
}

function measure(name: string): { times: number[]; wrong: number; preparing: number; edits: number[] } {
  const map = loadSpeedMap(name, PROBLEMS);
  const { grid, matrix, problems } = map;
  const aStar = timeChecked(new GridFinder(grid, { ...MOVING_AI, algorithm: 'astar' }), problems);
  const auto = timeChecked(new GridFinder(grid, MOVING_AI), problems);
  const finder = new GridFinder(grid, MOVING_AI);
  const preparing = timeOnce(() => finder.prepare());
  const prepared = timeChecked(finder, problems);
  const edits = [1, 2].map((terrain) => editRatio(map, terrain));
  const peer = timePeer(pathfindingAStar(matrix), problems);
  return { times: [peer.mean, aStar, auto, prepared], wrong: peer.wrong, preparing, edits };
}

const suite: Suite = {
  title: 'Grids against PathFinding.js',
  method: `The peer is \`pathfinding\` 0.4.18: \`AStarFinder\`, octile, no corner cutting, its clone not counted. Each of six
Moving AI maps has ${PROBLEMS} problems spread evenly by length, and every answer is checked against its published length.
A ratio is the geometric mean, over the maps, of the ratio of mean times.`,
  run() {
    const rows = SPEED_MAPS.map(measure);
    const ratio = (column: number): number =>
      geometricMean(rows.map(({ times }) => times[0] / times[column]));
    const series = ['PathFinding.js', "'astar'", 'Default', 'Prepared'];
    const microseconds = rows.map(({ times }) => times.map((time) => 1000 * time));
    const upTo512 = rows.filter((_, i) => !SPEED_MAPS[i].endsWith('1024'));
    return {
      figures: [
        atLeast('Default', ratio(2), 200),
        atLeast('After `prepare()`', ratio(3), 600),
        atLeast("`algorithm: 'astar'`", ratio(1), 12),
        ...['wall', 'mud'].map((kind, i) =>
          atMost(
            `A ${kind} edit and a query, against the query alone (worst map)`,
            Math.max(...rows.map(({ edits }) => edits[i])),
            2,
          ),
        ),
        atMost(
          '`prepare()` at 512x512 (worst map)',
          Math.max(...upTo512.map((row) => row.preparing)) / 1000,
          1,
          ' s',
        ),
      ],
      tables: [
        {
          caption: 'Mean microseconds a query',
          header: [
            'Map',
            ...series,
            'Default ratio',
            'Prepared ratio',
            '`prepare()`, ms',
            "Peer's wrong answers",
          ],
          rows: rows.map(({ times, preparing, wrong }, i) => [
            SPEED_MAPS[i],
            ...microseconds[i].map(rounded),
            ...[2, 3].map((column) => `${rounded(times[0] / times[column])}x`),
            rounded(preparing),
            String(wrong),
          ]),
        },
      ],
    };
  },
};

export default suite;
