/** Each export draws the file of its name in docs/images, from what the library answers. */
import type { Point } from 'pathwright';
import { AntTour } from 'pathwright/ants';
import { Graph, GraphFinder } from 'pathwright/graph';
import { NavMesh, NavMesh3D, NavMesh3DFinder, NavMeshFinder, type Point3 } from 'pathwright/navmesh';
import { JumpGraph, PlatformMap } from 'pathwright/platformer';
import { seededRandom } from 'pathwright/random';
import { between } from '../../../src/geometry/segment.js';
import { cellsOf, COLOR, Picture } from './picture.js';

const points = (text: string) =>
  text.split(' ').map((pair) => ({ x: Number(pair.split(',')[0]), y: Number(pair.split(',')[1]) }));
const box = (x: number, y: number, width: number, height: number) =>
  points(`${x},${y} ${x + width},${y} ${x + width},${y + height} ${x},${y + height}`);

export function graphPath() {
  const rooms = {
    hall: { x: 1, y: 3 },
    landing: { x: 5, y: 1 },
    kitchen: { x: 5, y: 5 },
    study: { x: 11, y: 3 },
  };
  type Room = keyof typeof rooms;
  const house = new Graph<Room>();
  for (const room of Object.keys(rooms)) house.addNode(room as Room);
  house.addEdge('hall', 'landing', { cost: 2 });
  house.addEdge('landing', 'study', { cost: 1 });
  house.addEdge('hall', 'kitchen', { cost: 1 });
  house.addEdge('kitchen', 'study', { cost: 6 });
  const { edges } = new GraphFinder(house).find('hall', 'study');
  const picture = new Picture(box(-0.3, 0.3, 12.6, 5.4));
  for (const edge of house.edges()) {
    const [from, to] = [rooms[edge.from], rooms[edge.to]];
    picture.stroke([[from, to]], edges.includes(edge) ? COLOR.path : COLOR.line);
    picture.dot(between(from, to, 0.5), '#fff', 11).label(between(from, to, 0.5), edge.cost);
  }
  for (const [name, at] of Object.entries(rooms))
    picture.fill([box(at.x - 1.1, at.y - 0.5, 2.2, 1)], COLOR.floor, { stroke: COLOR.wall }).label(at, name);
  return picture.toSvg({ 'the cheapest path': COLOR.path });
}

export function meshPath() {
  const outline = box(0, 0, 20, 10);
  const obstacles = [box(4, 0, 2, 6), points('10,4 14,3 15,8 11,10')];
  const mesh = NavMesh.fromOutline(outline, { obstacles });
  const { path } = new NavMeshFinder(mesh).find({ x: 1.5, y: 2 }, { x: 18, y: 5 });
  return new Picture(outline)
    .fill([outline], COLOR.wall)
    .fill(mesh.polygons, COLOR.floor, { stroke: '#8fa9c9' })
    .path(path)
    .toSvg({ obstacle: COLOR.wall, "the mesh's polygons": COLOR.floor, path: COLOR.path });
}

export function meshFloors() {
  /** Ground that rises from `low` at the left to `high` at the right, as two triangles. */
  const slab = (left: number, right: number, far: number, near: number, low: number, high = low) => {
    const corners = [
      [left, low, far],
      [right, high, far],
      [right, high, near],
      [left, low, near],
    ];
    return [0, 1, 2, 0, 2, 3].flatMap((corner) => corners[corner]);
  };
  const slabs = [
    slab(0, 4, 0, 3, 0),
    slab(0, 14, 3, 10, 0),
    slab(4, 10, 0, 2.5, 0, 4),
    slab(10, 13, 0, 9, 4),
  ];
  const mesh = NavMesh3D.fromTriangles({ positions: slabs.flat() });
  const { path } = new NavMesh3DFinder(mesh).find({ x: 6, y: 0, z: 8.5 }, { x: 12, y: 4, z: 8 });
  const project = ({ x, y, z }: Point3): Point => ({ x: x + 0.6 * z, y: 0.5 * z - 0.9 * y });
  const outlines = slabs.map((at) =>
    [0, 3, 6, 15].map((i) => project({ x: at[i], y: at[i + 1], z: at[i + 2] })),
  );
  const picture = new Picture(outlines.flat());
  const posts = [10, 13].map((x) => [0, 4].map((y) => project({ x, y, z: 9 })));
  picture.fill(outlines.slice(0, 2), COLOR.floor, { stroke: COLOR.line }).stroke(posts, COLOR.wall, 3);
  picture
    .fill([outlines[2]], '#dbe5ee', { stroke: '#8fa9c9' })
    .fill([outlines[3]], COLOR.paleBlue, { stroke: '#8fa9c9' });
  return picture
    .path(path.map(project))
    .toSvg({ ground: COLOR.floor, ramp: '#dbe5ee', bridge: COLOR.paleBlue });
}

export function jumpRoute() {
  const rows = ['.........', '......H##', '......H..', '......H..', '......H..', '##...####'];
  const graph = new JumpGraph(PlatformMap.fromText(rows.join('\n')), {
    speed: 6,
    jumpHeight: 2,
    gravity: 40,
  });
  const picture = new Picture(box(-0.5, 0, 10, 6));
  const cellsWith = (tile: string) =>
    cellsOf({ width: 9, height: 6 }).filter(({ x, y }) => rows[y][x] === tile);
  picture.fill(
    cellsWith('#').map(({ x, y }) => box(x, y, 1, 1)),
    COLOR.wall,
  );
  const rungs = cellsWith('H').flatMap(({ x, y }) =>
    [0, 0.5].map((down) => box(x + 0.15, y + down, 0.7, 0.5)),
  );
  picture.fill(rungs, 'none', { stroke: COLOR.mud, 'stroke-width': 3 });
  const colors: Record<string, string> = { walk: COLOR.green, jump: COLOR.path, climb: COLOR.blue };
  for (const edge of graph.find({ x: 0, y: 4 }, { x: 8, y: 0 }).edges) {
    const arc = graph.bodiesAlong(edge).map(({ x, y }) => ({ x, y: y - 0.45 }));
    picture.stroke([arc], colors[edge.data.kind]);
  }
  return picture.toSvg(colors);
}

export function antTour() {
  const random = seededRandom(3);
  const posts = Array.from({ length: 16 }, () => ({ x: 20 * random(), y: 10 * random() }));
  const flying = { find: (a: Point, b: Point) => ({ cost: Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2) }) };
  const tour = new AntTour(flying, posts);
  const { places } = tour.run(12);
  const picture = new Picture(box(-0.3, -0.3, 20.6, 10.6));
  for (const { from, to, level } of tour.trails())
    picture.stroke([[from, to]], COLOR.violet, 10, { 'stroke-opacity': 0.6 * level });
  picture.stroke([[...places, places[0]]], COLOR.path, 2.5);
  for (const post of posts) picture.dot(post, COLOR.wall, 6);
  return picture.toSvg({ 'scent trails': COLOR.violet, 'the best tour so far': COLOR.path });
}
