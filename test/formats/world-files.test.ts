import { findMarker, markersNamed, readWorld } from 'pathwright/formats';
import { loadWorld } from 'pathwright/node';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../cli/running.js';
import { refusal, tiled, tiles } from './samples.js';
import {
  entity,
  floorPicture,
  floorsOf,
  ldtkLevel,
  mapOf,
  places,
  project,
  refused,
  thing,
  TILESET,
  worldOf,
} from './world-samples.js';

describe('a Tiled world', () => {
  test('gives each route once, in the cells of the world, on a floor where it can be walked', async () => {
    const line = (name: string, xs: number[]) => ({
      name,
      x: 8,
      y: 8,
      polyline: xs.map((x) => ({ x: 16 * x, y: 0 })),
    });
    const { routes } = await worldOf({
      west: [-32, 16, mapOf('112', [line('Watch', [0, 1])])],
      east: [64, 0, floorsOf({ ground: '112', bridge: '111' }, [line('Low', [0, 1]), line('High', [0, 2])])],
    });
    const told = routes.map(({ name, level, points }) =>
      [name, level, ...points.map(({ x, y, z }) => [x, y, z].join())].join(' '),
    );
    expect(told).toEqual([
      'Watch west -2,1,0 -1,1,0',
      'Low east/ground 4,0,0 5,0,0',
      'High east/bridge 4,0,1 6,0,1',
    ]);
  });

  test('puts each map, and its markers, at its pixel', async () => {
    const loaded = await worldOf({
      west: [-32, -16, mapOf('12/13', [thing('Door', 0, 1)])],
      east: [0, 0, mapOf('11/21', [thing('Door', 1, 1)])],
      far: [64, 0, mapOf('2')],
    });
    expect(floorPicture(loaded)).toBe('.#     /.3..  #/  #.   ');
    expect(places(loaded)).toEqual(['west -2,-1,0', 'east 0,0,0', 'far 4,0,0']);
    expect(loaded.levels.map(({ neighbours }) => neighbours)).toEqual([['east'], ['west'], []]);
    expect(markersNamed(loaded, 'door')).toEqual([
      { name: 'Door', x: -2, y: 0, z: 0, level: 'west' },
      { name: 'Door', x: 1, y: 1, z: 0, level: 'east' },
    ]);
    expect(findMarker(loaded, 'EAST/door').level).toBe('east');
    expect(() => findMarker(loaded, 'far/Door')).toThrow('expected one of "west/Door", "east/Door"');
    expect(loaded.layout.toPixel({ x: -2, y: 0 })).toEqual({ x: -24, y: 8 });
    expect(loaded.source.notes).toEqual([]);
  });

  test('stays exact if it lies off the grid as a whole, and moves a stray map to the nearest cell', async () => {
    const loaded = await worldOf({
      stray: [-26, 11, mapOf('12')],
      a: [5, 8, mapOf('12')],
      b: [37, 8, mapOf('12')],
    });
    expect(floorPicture(loaded)).toBe('.#.#.#');
    expect(loaded.layout.toPixel(loaded.levels[1])).toEqual({ x: 13, y: 16 });
    expect(loaded.source.notes).toEqual([expect.stringContaining('"stray" by (1, 3) pixels')]);
  });

  test('joins isometric maps, whose origins depend on their heights', async () => {
    const iso = { orientation: 'isometric', tilewidth: 32, tileheight: 16 };
    const loaded = await worldOf({ a: [0, 0, mapOf('12/11', [], iso)], b: [48, 16, mapOf('32', [], iso)] });
    expect(floorPicture(loaded)).toBe('.#3#/..  ');
    expect(loaded.source.notes).toEqual([]);
  });

  test('refuses maps whose cells differ, until the level option leaves one out', async () => {
    const maps = { a: [0, 0, mapOf('12')], b: [32, 0, mapOf('12', [], { tilewidth: 32 })] } as never;
    expect((await refused(worldOf(maps))).message).toMatch(/"a" has .* 16x16 .* "b" has .* 32x16/);
    expect(places(await worldOf(maps, { level: ['B'] }))).toEqual(['b 1,0,0']);
    expect((await refused(worldOf(maps, { level: 'c' }))).levels).toEqual(['a', 'b']);
    const hexes = worldOf({ a: [0, 0, mapOf('12', [], { orientation: 'hexagonal' })] });
    expect((await refused(hexes)).message).toContain('a.tmj: the level is a hex grid');
  });

  test('gives overlapping maps the same cells in either order', async () => {
    const [a, b] = [mapOf('2141.3'), mapOf('13.14.')];
    for (const [first, second] of [
      [a, b],
      [b, a],
    ]) {
      const loaded = await worldOf({ first: [0, 0, first], second: [0, 0, second] });
      expect(floorPicture(loaded)).toBe('#30.5.0.53');
      expect(loaded.source.notes).toContainEqual(expect.stringContaining('overlap'));
    }
  });

  test("ends an infinite map with its tiles, so that its chunks' padding is no ground", async () => {
    const chunks = [{ x: -4, y: -4, ...tiles('', '..../..../..12/..11') }];
    const layers = [{ type: 'tilelayer', name: 'Ground', width: 4, height: 4, chunks }];
    const loaded = await worldOf({
      cave: [0, 0, tiled(layers, { infinite: true, tilesets: [TILESET] })],
      hall: [-64, -32, mapOf('32')],
    });
    expect(floorPicture(loaded)).toBe('3#.#/  ..');
    expect(loaded.levels[0]).toMatchObject({
      x: -2,
      y: -2,
      width: 2,
      height: 2,
      offset: { x: 0, y: 0, z: 0 },
    });
  });

  test('gives a terrain one symbol in every map', async () => {
    const classes = [
      {
        ...TILESET,
        tiles: [
          { id: 0, type: 'mud' },
          { id: 1, type: 'moss' },
          { id: 2, type: 'solid' },
        ],
      },
    ];
    const loaded = await worldOf(
      {
        a: [0, 0, mapOf('13', [], { tilesets: classes })],
        b: [32, 0, mapOf('21', [], { tilesets: classes })],
      },
      { costs: { moss: 2, mud: 4 } },
    );
    expect(floorPicture(loaded)).toBe('4#24');
    expect([0, 2, 3].map((x) => loaded.world.terrainAt({ x, y: 0, z: 0 }))).toEqual(['m', 'M', 'm']);
    expect(loaded.source.notes).toEqual(['no cell is a wall (in b)']);
  });

  test('takes a map without walls as open, unless it fills a layer that no other map explains', async () => {
    const rocky = tiled([tiles('Ground', '11'), tiles('Rocks', '.1')], { tilesets: [TILESET] });
    expect(floorPicture(await worldOf({ a: [0, 0, mapOf('11')], b: [32, 0, mapOf('12')] }))).toBe('...#');
    const maps = { a: [0, 0, mapOf('12')], b: [32, 0, rocky] } as never;
    expect(await refused(worldOf(maps))).toMatchObject({ file: 'b.tmj', code: 'unknown-walls' });
    expect(floorPicture(await worldOf(maps, { walls: ['usual', { layers: ['Rocks'] }] }))).toBe('.#.#');
    expect(floorPicture(await worldOf(maps, { walls: { layers: ['Rocks'] } }))).toBe('...#');
    expect((await refused(worldOf(maps, { walls: { layers: ['Rock'] } }))).problem).toContain(
      'no layer "Rock"',
    );
    expect((await refused(worldOf(maps, { walls: { values: [9] } }))).problem).toContain('matches nothing');
    expect((await refused(worldOf({ a: [0, 0, mapOf('11')] }))).problem).toBe('nothing marks the walls');
  });

  test('loads a shared tileset once, and tells apart maps of one name', async () => {
    const map = mapOf('12', [], { tilesets: [{ firstgid: 1, source: '../set.tsj' }] });
    const maps = ['inn/room.tmj', 'mill\\room.tmj', './inn/room.tmj'].map((fileName, i) => ({
      fileName,
      x: 32 * i,
    }));
    const asked: string[] = [];
    const load = (path: string) => (asked.push(path), path.endsWith('.tsj') ? JSON.stringify(TILESET) : map);
    const loaded = await readWorld(JSON.stringify({ maps }), { file: 'maps/all.world', load });
    expect(asked).toEqual(['maps/inn/room.tmj', 'maps/set.tsj', 'maps/mill/room.tmj']);
    expect(loaded.source.levels).toEqual(['inn/room', 'mill/room', 'inn/room 2']);
  });

  test.each([
    [{ type: 'world' }, 'the world has no maps'],
    [{ maps: [{ fileName: 'a.tmj', x: '1' }] }, 'maps[0].x is "1", but expected a number'],
    [{ maps: [{ fileName: 'lost.tmj' }] }, 'cannot load the map lost.tmj'],
    [{ maps: [{ fileName: 'a.tmj', x: 1e12 }] }, 'a.tmj: its first cell.x is'],
    [{ maps: [{ fileName: 'all.world' }] }, '"all.world" is a world'],
    [{ maps: Array(4097).fill({ fileName: 'a.tmj' }) }, 'over the limit of 4096 maps'],
    [{ patterns: [{ regexp: '(' }] }, 'pattern 1: Invalid regular expression'],
    [{ patterns: [{ regexp: '(a)' }] }, 'must capture two whole numbers'],
    [{ patterns: [{ regexp: 'b(\\d)(\\d)' }] }, 'no file matches the pattern'],
  ])('is refused, case %#', async (document, message) => {
    const load = (path: string) => ({ 'a.tmj': mapOf('12'), 'all.world': JSON.stringify(document) })[path];
    const reading = readWorld(JSON.stringify(document), { file: 'all.world', load, files: ['a.tmj'] });
    expect((await refused(reading)).message).toContain(message);
  });

  test('is refused once its maps together pass the limit on size', async () => {
    const huge = JSON.stringify({ width: 4096, height: 4096, tilewidth: 16, tileheight: 16, layers: [] });
    const maps = Object.fromEntries([...'abcde'].map((name) => [name, [0, 0, huge]]));
    expect((await refused(worldOf(maps as never, { walls: 'none' }))).code).toBe('too-large');
  });

  test('is no level', async () => {
    expect(await refusal('{ "maps": [{ "fileName": "a.tmx" }] }')).toMatchObject({ code: 'is-world' });
  });
});

describe('the patterns of a Tiled world', () => {
  const pattern = { regexp: 'map_(-?\\d+)_(-?\\d+)\\.tmj', multiplierX: 32, multiplierY: -16, offsetX: 16 };
  const world = JSON.stringify({ patterns: [pattern], maps: [{ fileName: 'map_9_9.tmj', x: 16, y: 16 }] });
  const files = {
    'map_00_01.tmj': mapOf('32'),
    'map_-1_0.tmj': mapOf('12'),
    'map_9_9.tmj': mapOf('21'),
    'map_0_0.tmj.bak': '',
    'notes.json': '',
  };
  const expected = ['map_9_9 1,1,0', 'map_00_01 1,-1,0', 'map_-1_0 -1,0,0'];

  test('place the files of the folder', async () => {
    const path = folderWith({ ...files, 'all.world': world });
    expect(places(await loadWorld(path('all.world')))).toEqual(expected);
  });

  test('need to be told the files where no folder can be listed', async () => {
    const load = (path: string) => files[path];
    const paths = Object.keys(files).map((name) => `/maps/${name}`);
    expect(places(await readWorld(world, { load, files: paths }))).toEqual(expected);
    expect((await refused(readWorld(world, { load }))).message).toContain(
      'pass the names in the files option',
    );
  });
});

describe('an LDtk project', () => {
  const [a, b] = [ldtkLevel('A', '1./..'), ldtkLevel('B', '.1')];

  test.each(['Free', 'GridVania'])(
    'in the layout %s has its levels at their pixels and depths',
    async (worldLayout) => {
      const levels = [
        { ...a, worldX: -32, worldY: 16 },
        { ...b, worldX: 0, worldY: 32 },
        ldtkLevel('Cellar', '..', { worldDepth: -1 }, [entity('Chest', 1, 0)]),
      ];
      const loaded = await readWorld(project({ worldLayout, levels }));
      expect(places(loaded)).toEqual(['A -2,1,0', 'B 0,2,0', 'Cellar 0,0,-1']);
      expect(floorPicture(loaded)).toBe('#.  /...#');
      expect(loaded.markers).toEqual([{ name: 'Chest', kind: 'Chest', x: 1, y: 0, z: -1, level: 'Cellar' }]);
    },
  );

  test.each([
    ['LinearHorizontal', '#..#/..  '],
    ['LinearVertical', '#./../.#'],
  ])('in the layout %s has its levels end to end', async (worldLayout, picture) => {
    const levels = [a, b].map((level) => ({ ...level, worldX: -1, worldY: -1 }));
    expect(floorPicture(await readWorld(project({ worldLayout, levels })))).toBe(picture);
  });

  test('keeps its worlds on floors of their own, and loads only the files that are chosen', async () => {
    const worlds = [
      { identifier: 'Land', worldLayout: 'Free', levels: [a, { ...b, worldDepth: 1 }] },
      {
        identifier: 'Sky',
        levels: [{ ...a, worldDepth: -3, layerInstances: null, externalRelPath: 'sky/A.ldtkl' }],
      },
    ];
    const load = (path: string) => (path === 'sky/A.ldtkl' ? JSON.stringify(a) : undefined);
    expect(places(await readWorld(project({ worlds }), { load }))).toEqual([
      'Land/A 0,0,0',
      'Land/B 0,0,1',
      'Sky/A 0,0,2',
    ]);
    expect(places(await readWorld(project({ worlds }), { load, level: 'Sky' }))).toEqual(['Sky/A 0,0,2']);
    expect((await readWorld(project({ worlds }), { level: 'Land' })).levels).toHaveLength(2);
  });

  test('has cells of the finest layer that holds walls in any level', async () => {
    const fine = (gridTiles: object[]) => ({
      __identifier: 'Solid',
      __type: 'Tiles',
      __cWid: 4,
      __cHei: 2,
      __gridSize: 8,
      gridTiles,
    });
    const levels = [[], [{ px: [0, 0] }]].map((list) => ({
      ...b,
      layerInstances: [...b.layerInstances, fine(list)],
    }));
    expect(floorPicture(await readWorld(project({ worldLayout: 'LinearHorizontal', levels })))).toBe(
      '..###.##/..##..##',
    );
  });

  test('links stairs and doors to other levels, but not a lever or a key', async () => {
    const below = [
      entity('StairsUp', 0, 0, { other: 'Stairs_down 0,0' }),
      entity('Door', 1, 0, { key: 'Key 1,0', twin: 'Door 2,0', exit: 'Door 3,0' }),
      entity('Door', 2, 0, { lost: 'nothing' }),
      entity('Lever', 3, 0, { target: 'Door 3,0' }),
      entity('Portal', 4, 0, { destination: 'Key 1,0' }),
    ];
    const above = [entity('Stairs_down', 0, 0), entity('Key', 1, 0), entity('Door', 3, 0)];
    const levels = [ldtkLevel('A', '.....1', {}, below), ldtkLevel('B', '....', { worldDepth: 1 }, above)];
    const { world, source } = await readWorld(project({ levels }));
    expect(world.links.map(({ name, from, to, oneWay }) => [name, from.x, to.x, to.z, oneWay])).toEqual([
      ['StairsUp', 0, 0, 1, true],
      ['Door', 1, 3, 1, true],
      ['Portal', 4, 1, 1, true],
    ]);
    expect(source.notes[0]).toContain('not taken as stairs: "Door.key", "Door.twin", "Lever.target"');
  });
});

describe('grid-engine floors', () => {
  const floors = { ground: '11211', bridge: '.111.' };

  test('block where they have no tile, whatever the walls option says', async () => {
    for (const walls of [undefined, { values: [2] }]) {
      const loaded = await readWorld(floorsOf(floors), { walls });
      expect(places(loaded)).toEqual(['ground 0,0,0', 'bridge 0,0,1']);
      expect([0, 1].map((z) => floorPicture(loaded, z))).toEqual(['..#..', '#...#']);
    }
  });

  test('may have open ground, if the tileset shows how walls would be marked', async () => {
    const open = { ground: '111', bridge: '.1.' };
    expect(floorPicture(await readWorld(floorsOf(open)))).toBe('...');
    expect((await refused(readWorld(floorsOf(open, [], { tilesets: [] })))).code).toBe('unknown-walls');
  });

  test('have each marker once: where it says, or else on the lowest on which it can stand', async () => {
    const things = [
      thing('Low', 1, 0),
      thing('Over water', 2, 0),
      thing('High', 1, 0, { charLayer: 'Bridge' }),
      thing('Steps', 3, 0, { from: 'ground', to: 'bridge' }),
      thing('Letter', 0, 0, { from: 'Ann', to: 'Bob' }),
    ];
    const { markers } = await readWorld(floorsOf(floors, things));
    expect(Object.fromEntries(markers.map(({ name, z }) => [name, z]))).toEqual({
      Low: 0,
      Letter: 0,
      'Over water': 1,
      High: 1,
      Steps: 1,
    });
    expect(markers).toHaveLength(5);
  });

  test('line up by name across the maps of a world', async () => {
    const loaded = await worldOf({
      a: [0, 0, floorsOf({ ground: '2', roof: '1' })],
      b: [16, 0, floorsOf({ cellar: '1', Ground: '1', bridge: '1', roof: '1' })],
      c: [32, 0, mapOf('2')],
    });
    expect(loaded.levels.map(({ name, z }) => `${name} ${z}`).join()).toBe(
      'a/ground 0,a/roof 2,b/cellar -1,b/Ground 0,b/bridge 1,b/roof 2,c 0',
    );
    const clash = worldOf({
      a: [0, 0, floorsOf({ x: '2', y: '1' })],
      b: [16, 0, floorsOf({ y: '2', x: '1' })],
    });
    expect((await refused(clash)).problem).toContain('disagree on the order');
  });

  test('take a transition from every cell of a rectangle', async () => {
    const steps = {
      ...thing('', 0, 0, { fromLayer: 'ground', toLayer: 'bridge' }),
      point: false,
      x: 16,
      y: 0,
      width: 16,
      height: 32,
    };
    const map = floorsOf({ ground: '12/12', bridge: '.1/.3' }, [steps]);
    const links = (await readWorld(map)).world.links.filter(({ from }) => from.x === 0);
    expect(links.map(({ to, cost }) => [to.y, to.z, cost]).sort()).toEqual([
      [0, 1, 1],
      [1, 1, 3],
    ]);
  });

  test('name what is wrong with a transition', async () => {
    const read = (things: object[], transitions?: never) =>
      readWorld(floorsOf(floors, things), { transitions });
    const given = (x: number, toLayer: string) =>
      [{ position: { x, y: 0 }, fromLayer: 'ground', toLayer }] as never;
    await expect(read([thing('', 1, 0, { from: 'ground', to: 'brige' })])).rejects.toThrow(
      'no floor "brige"; expected one of "ground", "bridge"',
    );
    await expect(read([thing('', 1, 0, { toLayer: 'bridge' })])).rejects.toThrow('needs both');
    await expect(read([], given(1, 'roof'))).rejects.toThrow('no floor "roof"');
    await expect(read([], given(9, 'bridge'))).rejects.toThrow('no map has that cell');
    await expect(read([], given(0.5, 'bridge'))).rejects.toThrow('transitions[0].position.x is 0.5');
  });
});

test('any other level is a world of one', async () => {
  const loaded = await readWorld('S#3', { file: 'strip.txt', costs: { 3: 7 } });
  expect(floorPicture(loaded)).toBe('.#7');
  expect(loaded.markers).toMatchObject([{ name: 'S', z: 0, level: 'strip' }]);
});
