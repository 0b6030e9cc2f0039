import { readFileSync } from 'node:fs';
import { readLevel } from 'pathwright/formats';
import { describe, expect, it } from 'vitest';
import { importLevel as importMap } from '../../apps/shared/import-level.js';
import { GAME } from '../support/art-map.js';
import { TWO_TILESETS } from '../support/two-tilesets.js';

const importLevel = async (files, ask) => (await importMap(files, ask))?.level;
const example = (name, as = name) => new File([readFileSync(`examples/levels/${name}`)], as);

describe('importing', () => {
  it.each(['isles.level.json', 'keep.txt', 'yard.csv'])('opens %s with no question', async (name) => {
    const { grid } = await readLevel(readFileSync(`examples/levels/${name}`), { file: name });
    expect((await importLevel([example(name)], {})).grid.toArray()).toEqual(grid.toArray());
  });

  it('finds the map among its files, and asks for a tileset only if it is missing', async () => {
    const asked = [];
    const forFile = async (missing) => asked.push(missing) && [example('village.tsj')];
    const together = await importLevel([example('village.tsj', 'VILLAGE.tsj'), example('village.tmx')], {
      forFile,
    });
    const distance = await importLevel([example('village.tmx')], { forFile });
    expect([asked, distance.grid.toArray()]).toEqual([['village.tsj'], together.grid.toArray()]);
    expect(await importLevel([example('village.tmx')], { forFile: async () => undefined })).toBeUndefined();
  });

  it('asks which layer holds the walls', async () => {
    const layer = (name, data) => ({ type: 'tilelayer', name, width: 2, height: 1, data });
    const map = {
      type: 'map',
      orientation: 'orthogonal',
      width: 2,
      height: 1,
      tilewidth: 8,
      tileheight: 8,
      tilesets: [{ firstgid: 1, name: 'art', tilecount: 2, tilewidth: 8, tileheight: 8 }],
      layers: [layer('One', [1, 1]), layer('Two', [0, 2])],
    };
    const forWalls = async () => ({ layers: ['Two'] });
    const { grid } = await importLevel([new File([JSON.stringify(map)], 'map.tmj')], { forWalls });
    expect([0, 1].map((x) => grid.costAt({ x, y: 0 }))).toEqual([1, Infinity]);
  });
});

describe('choosing what to open', () => {
  const filesOf = (files, folder = '') =>
    Object.entries(files).map(([path, content]) => new File([content], folder + path));
  const forWalls = async () => 'none';

  it.each([
    [{ 'b.txt': '.#', 'a.txt': '#.' }, ['a.txt', 'b.txt']],
    [
      { 'a.csv': '0,1', 'b.json': '[[0, 1]]', 'c.json': '{ "tilewidth": 8 }', 'd.png': '' },
      ['a.csv', 'b.json'],
    ],
    [
      { 'a.json': '{ "tilesets": [], "door": "b.json" }', 'b.json': '{ "tilesets": [] }' },
      ['a.json', 'b.json'],
    ],
  ])('asks which of several maps', async (files, maps) => {
    const asked = [];
    expect(
      await importLevel(filesOf(files), { forMap: async (paths) => void asked.push(...paths) }),
    ).toBeUndefined();
    expect(asked).toEqual(maps);
  });

  it('says so if there is no map', async () => {
    await expect(importLevel(filesOf({ 'a.png': '', 'b.tsx': '' }), {})).rejects.toThrow(
      'None of those files is a map',
    );
  });

  it('takes from a folder what the map needs, by path', async () => {
    const { map } = await importMap(filesOf(GAME, 'game/'), { forMap: async ([first]) => first, forWalls });
    const needed = [
      'maps/meadow.tmx',
      'ground/tiles.tsx',
      'props/tiles.tsx',
      'ground/sheet.png',
      'props/fence.png',
    ];
    expect([...map.files.keys()]).toEqual(needed.map((path) => `game/${path}`));
    expect(await map.files.get('game/props/tiles.tsx').text()).toBe(GAME['props/tiles.tsx']);
  });

  it('takes no tileset of the right name from the wrong place in a folder', async () => {
    const asked = [];
    const files = filesOf(GAME, 'game/').filter(({ name }) => !/props|csv/.test(name));
    await importLevel(files, { forFile: async (path) => void asked.push(path) });
    expect(asked).toEqual(['game/props/tiles.tsx']);
  });

  it('asks which level of a project first, and then only for what that one needs', async () => {
    const levels = ['One', 'Two'].map((identifier) => ({
      identifier,
      externalRelPath: `${identifier}.ldtkl`,
    }));
    const layer = {
      __identifier: 'Ground',
      __type: 'IntGrid',
      __cWid: 2,
      __cHei: 1,
      __gridSize: 8,
      intGridCsv: [1, 2],
    };
    const asked = [];
    const { name } = await importLevel(filesOf({ 'world.ldtk': JSON.stringify({ defs: {}, levels }) }), {
      forLevel: async (names) => asked.push(names) && 'Two',
      forFile: async (path) =>
        asked.push(path) &&
        filesOf({ [path]: JSON.stringify({ identifier: 'Two', layerInstances: [layer] }) }),
      forWalls: async () => asked.push('walls') && 'none',
    });
    expect([name, asked]).toEqual(['Two', [['One', 'Two'], 'Two.ldtkl', 'walls']]);
  });
});

describe("a game's own properties", () => {
  const mapWith = (tile) => {
    const map = JSON.parse(TWO_TILESETS['map.tmj']);
    map.tilesets = [{ firstgid: 1, name: 'art', tilecount: 2, tilewidth: 16, tileheight: 16, tiles: [tile] }];
    return new File([JSON.stringify(map)], 'map.tmj');
  };
  const flag = (name) => ({ name, type: 'bool', value: true });

  it('come from the Tiled project that is chosen with the map', async () => {
    const text = JSON.stringify({
      propertyTypes: [{ type: 'class', name: 'Thing', members: [flag('collides')] }],
    });
    const [project, other] = ['game', 'old'].map((name) => new File([text], `${name}.tiled-project`));
    const map = mapWith({ id: 1, type: 'Thing' });
    expect((await importLevel([project, map], {})).grid.costAt({ x: 1, y: 1 })).toBe(Infinity);
    await expect(importLevel([project, other, map], {})).rejects.toThrow('Choose only one');
  });
});

describe('matching files to paths', () => {
  const [map, ground, walls] = Object.entries(TWO_TILESETS).map(
    ([path, text]) => new File([text], path.split('/').at(-1)),
  );
  const [GROUND, WALLS] = ['ground/tileset.tsj', 'walls/tileset.tsj'];

  /** Imports with these answers in turn. Gives the level's costs, and each question's path and problem. */
  async function answering(chosen, ...answers) {
    const [paths, problems] = [[], []];
    const forFile = async (path, _, problem) => {
      paths.push(path);
      problems.push(problem);
      return answers.shift();
    };
    const level = await importLevel(chosen, { forFile, forWalls: async () => 'none' });
    return { costs: level && [0, 1, 2].map((x) => level.grid.costAt({ x, y: 1 })), paths, problems };
  }

  it.each([
    ['neither', []],
    ['the first', [ground]],
    ['the second', [walls]],
    ['both', [walls, ground]],
  ])('asks for each of two tilesets of one name, given %s', async (_, given) => {
    expect(await answering([map, ...given], [ground], [walls])).toMatchObject({
      costs: [1, Infinity, 1],
      paths: [GROUND, WALLS],
    });
  });

  it('asks again after a file of another name, several of that name, or the same one twice', async () => {
    const other = new File([TWO_TILESETS[WALLS]], 'trees.tsj');
    const { costs, problems } = await answering([map], [other], [walls, ground], [ground], [ground], [walls]);
    expect(costs).toEqual([1, Infinity, 1]);
    expect(problems).toEqual([
      undefined,
      'You chose trees.tsj, not tileset.tsj.',
      'Several of those are named tileset.tsj. Choose this one alone.',
      'More than one file is named tileset.tsj, so mind the folder.',
      `That is what you chose for ${GROUND}. If the two are alike, choose it again.`,
    ]);
  });

  it('takes two tilesets that really are alike', async () => {
    expect((await answering([map], [walls], [walls], [walls])).costs).toEqual([Infinity, Infinity, Infinity]);
  });

  it('does not take the map for a tileset of its own name', async () => {
    const text = TWO_TILESETS['map.tmj'].replace(GROUND, 'ground/map.tmj');
    const tileset = new File([TWO_TILESETS[GROUND]], 'map.tmj');
    expect(await answering([new File([text], 'map.tmj'), walls], [tileset])).toMatchObject({
      costs: [1, Infinity, 1],
      paths: ['ground/map.tmj'],
    });
  });
});
