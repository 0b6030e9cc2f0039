import { readFileSync } from 'node:fs';
import { readLevel } from 'pathwright/formats';
import { describe, expect, it } from 'vitest';
import { additionsOf, surveyWalls, toggledAt, tryMap } from '../../apps/editor/files/wall-survey.js';
import { optionsCode, ticksOf, wallsOf } from '../../apps/editor/files/wall-ticks.js';
import { levelDataOf } from '../../apps/editor/level/level-data.js';
import { rebased } from '../../apps/editor/level/rebase.js';
import { resized } from '../../apps/editor/level/resize.js';
import { readMap, withWalls } from '../../apps/shared/map-files.js';
import { GAME } from '../support/art-map.js';

function mapOf(file, files) {
  return {
    file,
    files: new Map(Object.entries(files).map(([path, content]) => [path, new Blob([content])])),
    options: {},
  };
}

const blocked = ({ grid }) =>
  grid.toArray().flatMap((terrain, cell) => (grid.costs[terrain] === Infinity ? cell : []));

describe('clicks on the map', () => {
  it.each([
    ['maps/meadow.tmx', GAME, [2, 3, 10], '{ walls: { values: [2, 3, 10] } }', [2, 3, 7, 10, 11]],
    ['maps/meadow.tmx', GAME, [2, 3, 7], '{ walls: { values: [10] } }', [3]],
    ['a.csv', { 'a.csv': '4,12,7\n7,4,4' }, [1, 2], '{ walls: { values: [7, 12] } }', [1, 2, 3]],
    ['a.txt', { 'a.txt': '#"..\n.?".' }, [1], '{ walls: { values: ["\\"", "#"] } }', [0, 1, 6]],
  ])('give an option that the library reads alike: %s', async (file, files, cells, code, walls) => {
    const survey = await surveyWalls(mapOf(file, files));
    const ticks = cells.reduce((ticks, cell) => toggledAt(survey, ticks, cell), survey.suggested);
    const written = optionsCode({ walls: wallsOf(ticks) });
    const options = new Function(`return ${written}`)();
    expect(options).toEqual({
      walls: { values: expect.arrayContaining(new Function(`return ${code}`)().walls.values) },
    });
    expect(blocked(await readLevel(files[file], { ...options, file, load: (path) => files[path] }))).toEqual(
      walls,
    );
  });

  it('choose an IntGrid value of its own layer in LDtk', async () => {
    const map = mapOf('crypt.ldtk', { 'crypt.ldtk': readFileSync('examples/levels/crypt.ldtk') });
    const [survey, usual] = [await surveyWalls(map), blocked(await readMap(map))];
    const walls = wallsOf(toggledAt(survey, [], usual[0]));
    expect(walls).toEqual({ layers: [expect.any(String)], values: [1] });
    expect(usual).toEqual(expect.arrayContaining(blocked(await readMap(withWalls(map, walls)))));
  });
});

it('lists layers by name, and each tile once however it is flipped', async () => {
  const { others, tiles } = await surveyWalls(mapOf('maps/meadow.tmx', GAME));
  expect(others.map(({ label }) => label)).toEqual([
    'layer "Ground" (15 tiles)',
    'layer "Props" (1 tile)',
    'layer "Places" (2 objects)',
  ]);
  expect(tiles.map(({ value, count }) => `${value}: ${count}`)).toEqual(['1: 11', '2: 2', '3: 2', '10: 1']);
});

it('turns an option into ticks and back', () => {
  const walls = [
    'usual',
    { layers: ['A'], values: [1, 2] },
    { layers: ['B', 'C'] },
    { floor: [0, 1] },
    { harmless: ['x'] },
  ];
  expect(ticksOf(walls)).toHaveLength(7);
  expect(wallsOf(ticksOf(walls))).toEqual(expect.arrayContaining(walls));
  expect([wallsOf([]), wallsOf(ticksOf(undefined))]).toEqual(['none', 'usual']);
});

it('offers to settle a property of the game’s own, and keeps what the file marks', async () => {
  const flag = (id, name) => ({ id, properties: [{ name, value: true }] });
  const tilesets = [{ tilewidth: 8, tileheight: 8, tiles: [flag(0, 'collides'), flag(1, 'swimmable')] }];
  const layers = [{ type: 'tilelayer', data: [1, 2, 3] }];
  const map = mapOf('a.tmj', {
    'a.tmj': JSON.stringify({ width: 3, height: 1, tilewidth: 8, tileheight: 8, tilesets, layers }),
  });
  const { suggested } = await surveyWalls(map);
  const remedies = additionsOf(await tryMap(withWalls(map, wallsOf(suggested))));
  const levels = await Promise.all(
    remedies.map(({ walls }) => readMap(withWalls(map, wallsOf(ticksOf(walls))))),
  );
  expect(levels.map(blocked)).toEqual([[0, 1], [0]]);
});

it('carries edits over to other walls, unless the level has been resized', async () => {
  const read = async (walls) =>
    levelDataOf(await readLevel('1,2,3\n1,2,3', { file: 'a.csv', walls, costs: { 3: 4 } }));
  const [before, after] = [await read({ values: [1] }), await read({ values: [2] })];
  const terrains = [...before.parts.terrains, { key: 'm', name: 'Mud', color: '#000000', cost: 7 }];
  const markers = [{ name: 'Chest', x: 1, y: 1 }];
  const edited = {
    ...before,
    cells: before.cells.with(1, terrains.length - 1),
    parts: { ...before.parts, terrains, markers },
  };
  const { cells, parts } = rebased(edited, before, after);
  expect([...cells].map((index) => parts.terrains[index].cost)).toEqual([1, 7, 4, 1, Infinity, 4]);
  expect(parts.markers).toEqual(markers);
  const wider = resized(edited, { width: 4, height: 2, anchor: { x: 0, y: 0 }, terrain: 0 });
  expect(rebased(wider, before, after)).toBeUndefined();
});
