import { Grid, type Point } from 'pathwright';
import { AntTour } from 'pathwright/ants';
import { NavMesh, NavMeshFinder } from 'pathwright/navmesh';

/** `#` wall, `c` crate, `W` weapon rack, `H` first aid, `D` drive, `p` patrol post, `S` the way in and out. */
export const ROWS = [
  '#####################',
  '#D....#...W...#....D#',
  '#.p...#.......#...p.#',
  '#..c......p......c..#',
  '#.....#.c...c.#.....#',
  '#H..p.#.......#.p..H#',
  '###.#####...#####.###',
  '#..p......p......p..#',
  '#W...c.........c....#',
  '###.####..c..####.###',
  '#......#.....#......#',
  '#..c...#.p.p.#W.c.p.#',
  '#..............p....#',
  '#S.....#..H..#.....D#',
  '#####################',
];
const open = { W: 1, H: 1, D: 1, p: 1 };
const grid = Grid.fromText(ROWS.join('\n'), { costs: { ...open, c: Infinity } });

/** The centres of the cells that hold a letter. */
export const placesOf = (letter: string): Point[] =>
  ROWS.flatMap((row, y) =>
    [...row].flatMap((found, x) => (found === letter ? { x: x + 0.5, y: y + 0.5 } : [])),
  );

export const [EXIT] = placesOf('S');
/** The exit's sign hangs on a wall that runs across the screen, where nobody can stand on it. */
export const exitSign = (isTurned: boolean): Point =>
  isTurned ? { x: EXIT.x - 0.8, y: EXIT.y } : { x: EXIT.x, y: EXIT.y + 0.8 };
export const RACKS = placesOf('W');
export const FIRST_AID = placesOf('H');
export const FLOOR = placesOf('.');

/** Bodies walk on a mesh that keeps them off the walls. Sight and bullets use one that does not. */
export const FINDER = new NavMeshFinder(NavMesh.fromGrid(grid, { radius: 0.32 }));
export const SIGHT = NavMesh.fromGrid(grid);

/** The ants put the posts in order. */
export const COLONY = new AntTour(FINDER, placesOf('p'));
export const POSTS = COLONY.run(30).places;

export const isInView = (from: Point, to: Point): boolean => SIGHT.raycast(from, to) === undefined;

/** The place with the shortest walk. */
export function nearestOf(places: readonly Point[], from: Point): Point {
  const costs = places.map((place) => FINDER.find(from, place).cost);
  return places[costs.indexOf(Math.min(...costs))];
}
