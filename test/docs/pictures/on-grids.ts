/** Each export draws the file of its name in docs/images, from what the library answers. */
import { join } from 'node:path';
import * as pw from 'pathwright';
import { Grid, GridFinder, type Algorithm, type CellMap, type Point } from 'pathwright';
import { TurnMover } from 'pathwright/agents';
import { findMarker } from 'pathwright/formats';
import { HexFinder, HexGrid } from 'pathwright/hex';
import { loadLevel } from 'pathwright/node';
import { root } from '../pages.js';
import { COLOR, pictureOf } from './picture.js';

const endsOf = (grid: CellMap) => [grid.cellsWith('S')[0], grid.cellsWith('G')[0]] as const;
const gridOf = (rows: string) => Grid.fromText(rows.replaceAll(' ', '\n'), { costs: { '~': 5 } });

export function gridPath() {
  const grid = gridOf('S..#...... ...#..~~.. ...#..~~.G ......~~.. ......~~..');
  const { picture, centre } = pictureOf(grid);
  picture.path(new GridFinder(grid).find(...endsOf(grid)).path.map(centre));
  return picture.toSvg({ wall: COLOR.wall, 'mud, which costs 5': COLOR.mud, path: COLOR.path });
}

export function ties() {
  const grid = gridOf('S........... ............ ............ ............ ...........G');
  const { picture, centre } = pictureOf(grid);
  const pathWith = (ties: pw.Ties) => new GridFinder(grid, { ties }).find(...endsOf(grid)).path.map(centre);
  picture.stroke([pathWith('few-turns')], COLOR.blue, 9).path(pathWith('straight'));
  return picture.toSvg({ "'straight'": COLOR.path, "'few-turns'": COLOR.blue });
}

export function bigUnit() {
  const grid = gridOf('S....#...G. ........... .....#..... .....#..... ........... ...........');
  const { picture, centre, shade } = pictureOf(grid);
  const { path } = new GridFinder(grid, { size: { width: 2, height: 2 }, ties: 'few-turns' }).find(
    ...endsOf(grid),
  );
  const bodyAt = ({ x, y }: Point) => [0, 1, 2, 3].map((i) => ({ x: x + (i % 2), y: y + (i >> 1) }));
  shade([path[0], path.find(({ x }) => x === 5)!, path.at(-1)!].flatMap(bodyAt), COLOR.paleBlue);
  picture.stroke([path.map(centre)], COLOR.blue, 9);
  picture.path(new GridFinder(grid).find(...endsOf(grid)).path.map(centre));
  return picture.toSvg({ 'one cell': COLOR.path, '2 by 2, at its top-left cell': COLOR.blue });
}

export function hexPath() {
  const grid = HexGrid.fromText('S..#....\n...#.5..\n..##55.G\n........');
  const { picture, centre } = pictureOf(grid, 2 / Math.sqrt(3));
  picture.path(new HexFinder(grid).find(...endsOf(grid)).path.map(centre));
  return picture.toSvg({ wall: COLOR.wall, 'costs 5': COLOR.mud, path: COLOR.path });
}

export function flowField() {
  const grid = gridOf('...#....... ...#...#... ...#...#.G. .......#... .......#...');
  const field = pw.flowField(new GridFinder(grid, { diagonals: 'no-corner-cutting' }), grid.cellsWith('G'));
  const { picture, cells, centre } = pictureOf(grid);
  const arrows = cells.flatMap((cell) => {
    const next = grid.costAt(cell) < Infinity && field.next(cell);
    if (!next) return [];
    const angle = Math.atan2(next.y - cell.y, next.x - cell.x);
    const spoke = (turn: number, length: number) => ({
      x: centre(cell).x + length * Math.cos(angle + turn),
      y: centre(cell).y + length * Math.sin(angle + turn),
    });
    return [
      [spoke(0, -0.28), spoke(0, 0.28)],
      [spoke(1.1, 0.16), spoke(0, 0.28), spoke(-1.1, 0.16)],
    ];
  });
  picture.stroke(arrows, COLOR.blue, 2).dot(centre(grid.cellsWith('G')[0]), COLOR.red);
  return picture.toSvg();
}

export function range() {
  const grid = gridOf('........... ...#..2.... ...#.S22... ...#..2.... ...........');
  const { picture, centre, mark } = pictureOf(grid);
  const reached = pw.reachable(new GridFinder(grid), grid.cellsWith('S')[0], 4);
  mark(reached, COLOR.paleBlue);
  for (const cell of reached.slice(1)) picture.label(centre(cell), cell.cost);
  return picture
    .dot(centre(reached[0]), COLOR.green)
    .toSvg({ 'within 4 points': COLOR.paleBlue, 'costs 2': COLOR.mud });
}

export function smoothing() {
  const grid = gridOf('S....#..... .....#..... .....#....G ........... ...........');
  const finder = new GridFinder(grid);
  const { path } = finder.find(...endsOf(grid));
  const waypoints = pw.smoothPath(finder, path, { radius: 0.2 });
  const { picture, centre } = pictureOf(grid);
  picture.stroke([path.map(centre)], COLOR.blue, 2.5).path(waypoints.map(centre));
  for (const waypoint of waypoints.slice(1, -1)) picture.dot(centre(waypoint), COLOR.path, 6);
  return picture.toSvg({ 'from find': COLOR.blue, 'from smoothPath': COLOR.path });
}

export function fieldOfView() {
  const grid = gridOf(
    '############### #......#......# #..#...#......# #.............# #....S.#......# #......#..#...# #......#......# ###############',
  );
  const [hero] = grid.cellsWith('S');
  const { picture, centre, shade } = pictureOf(grid);
  const view = pw.fieldOfView(new GridFinder(grid), hero, 8);
  shade(view, COLOR.amber, 0.45);
  return picture
    .dot(centre(hero), COLOR.green)
    .toSvg({ 'floor in view': '#f9dc8b', 'wall in view': '#927b37' });
}

export function movePoints() {
  const grid = gridOf('S...#..2... ....#..2... ......22..G ......22...');
  const [start, goal] = endsOf(grid);
  const mover = new TurnMover(new GridFinder(grid), { movePoints: 4 });
  const moves: Point[][] = [];
  for (let intent = mover.decide(start, goal); intent.type === 'move'; intent = mover.decide(intent.to, goal))
    moves.push(intent.path.map((cell) => ({ ...cell })));
  const { picture, centre } = pictureOf(grid);
  picture.path(moves.flat().map(centre));
  moves.forEach((move, turn) =>
    picture.dot(centre(move.at(-1)!), COLOR.blue, 12).label(centre(move.at(-1)!), turn + 1, '#fff'),
  );
  return picture.toSvg({ 'where each turn ends': COLOR.blue, 'costs 2': COLOR.mud });
}

const lesson = (name: string, algorithm: Algorithm) => async () => {
  const level = await loadLevel(join(root, `examples/levels/lessons/${name}.txt`));
  const finder = new GridFinder(level.grid as Grid, { algorithm });
  const search = finder.begin(findMarker(level, 'S'), findMarker(level, 'G'), { watch: true });
  const { path } = search.finish();
  const { picture, centre, mark } = pictureOf(level.grid);
  const cellsThatAre = (wanted: string) =>
    search.nodes().flatMap(({ at, state }) => (state === wanted ? at : []));
  mark(cellsThatAre('closed'), COLOR.violet);
  mark(cellsThatAre('open'), COLOR.amber);
  return picture.path(path.map(centre)).toSvg();
};

export const wallDijkstra = lesson('wall', 'dijkstra');
export const wallAstar = lesson('wall', 'astar');
export const marshBfs = lesson('marsh', 'bfs');
export const marshAstar = lesson('marsh', 'astar');
export const trapGreedy = lesson('trap', 'greedy');
export const trapAstar = lesson('trap', 'astar');
