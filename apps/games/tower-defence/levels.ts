import { Grid } from 'pathwright';
import { createLevel, type Level } from 'pathwright/formats';
import { HexGrid } from 'pathwright/hex';

const costs = { '~': 3, f: 2, '=': 0.7 };

function levelOf(name: string, grid: Grid | HexGrid): Level {
  const terrains = new Map([
    ['~', { name: 'Water', color: '#86c1e8' }],
    ['f', { name: 'Forest', color: '#b4d394' }],
    ['=', { name: 'Road', color: '#dfc595' }],
  ]);
  const markers = ['S', 'G'].flatMap((symbol) =>
    grid.cellsWith(symbol).map((cell) => ({ name: symbol, ...cell })),
  );
  return createLevel(grid, { name, terrains, markers, diagonals: 'no-corner-cutting' });
}

const MILL_FORD = `
fff.....~~....fff##
ff...#..~~.....ff.#
f....#...~~........
.S==.#...~~..##....
...=......~~..#....
...===..=====......
.#...====.~~=....#.
.##.......~~===..#.
....fff..~~~..===G.
.....ff..~~..#.....
f.......~~~..##...f
ff#....~~~~~....fff`;

const TWIN_NESTS = `
ff....#...~~~~..fff
fS=...#....~~....ff
..==..........#....
....ff..##....#....
#...ff...#..f......
##....~~...ff...#..
#....~~~~.....===G.
##....~~...ff...#..
#...f....#..f......
....ff..##....#....
..==..........#....
fS=...#....~~....ff
ff....#...~~~~..fff`;

export const LEVELS = [
  levelOf('Mill ford', Grid.fromText(MILL_FORD, { costs })),
  levelOf('Twin nests', HexGrid.fromText(TWIN_NESTS, { costs })),
];
