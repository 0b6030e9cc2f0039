import { readLevel, readTileArt } from 'pathwright/formats';
import { describe, expect, test } from 'vitest';

const [ACROSS, DOWN, DIAGONAL, TURN_120] = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28];
const EVERYWHERE = { x: -999, y: -999, width: 1999, height: 1999 };
const SIZES = {
  'maps/sheet.png': { width: 31, height: 31 },
  'art/tree.png': { width: 8, height: 20 },
  'maps/sky.png': { width: 40, height: 30 },
};
const SHEET = { firstgid: 1, tilewidth: 8, tileheight: 8, image: 'sheet.png', margin: 1, spacing: 2 };
const TREES =
  '<tileset tilewidth="8" tileheight="20"><tile id="4"><image source="tree.png"/></tile></tileset>';
const tiles = (data, fields = {}) => ({ type: 'tilelayer', name: 'Tiles', data, ...fields });

function mapOf(layers, fields = {}) {
  const tilesets = [SHEET, { firstgid: 100, source: '../art/trees.tsx' }];
  return JSON.stringify({ width: 2, height: 2, tilewidth: 8, tileheight: 8, tilesets, layers, ...fields });
}

const artOf = (text, options = {}) =>
  readTileArt(text, { file: 'maps/map', load: () => TREES, measure: (path) => SIZES[path], ...options });
const stampsOf = ({ layers }, area = EVERYWHERE) => layers.flatMap((layer) => layer.stampsIn(area));
const cornersOf = ({ corners }) =>
  corners.map(({ x, y }) => `${Math.round(x) + 0},${Math.round(y) + 0}`).join(' ');

describe('the art of a Tiled map', () => {
  test('is cut from sheets by their margin and spacing, and from collections', async () => {
    const stamps = stampsOf(await artOf(mapOf([tiles([1, 6, 10, 104])])));
    // Tile 10 would lie past the end of the sheet.
    expect(stamps.map(({ picture }) => picture)).toEqual([
      { image: 'maps/sheet.png', x: 1, y: 1, width: 8, height: 8 },
      { image: 'maps/sheet.png', x: 21, y: 11, width: 8, height: 8 },
      { image: 'art/tree.png', x: 0, y: 0, width: 8, height: 20 },
    ]);
    expect(stamps.map(cornersOf)).toEqual(['0,0 8,0 0,8', '8,0 16,0 8,8', '8,-4 16,-4 8,16']);
  });

  test.each([
    ['orthogonal', ACROSS, '8,0 0,0 8,8'],
    ['orthogonal', DOWN, '0,8 8,8 0,0'],
    ['orthogonal', DIAGONAL, '0,0 0,8 8,0'],
    ['orthogonal', DIAGONAL + ACROSS, '8,0 8,8 0,0'],
    ['isometric', 0, '4,0 12,0 4,8'],
    ['hexagonal', DIAGONAL + TURN_120, '8,8 0,8 8,0'],
  ])('is placed on an %s map with the flags %d', async (orientation, flags, corners) => {
    const art = await artOf(mapOf([tiles([1 + flags, 0, 0, 0])], { orientation, hexsidelength: 4 }));
    expect(stampsOf(art).map(cornersOf)).toEqual([corners]);
  });

  test('has its layers in order, with the offset, opacity and tint of their groups', async () => {
    const art =
      await artOf(`<map width="1" height="1" tilewidth="8" tileheight="8" backgroundcolor="#80112233">
      <tileset firstgid="1" tilewidth="8" tileheight="8" margin="1"><image source="sheet.png" trans="ff00ff"/></tileset>
      <imagelayer name="Sky" offsetx="-5"><image source="sky.png"/></imagelayer>
      <objectgroup name="Things">
        <object gid="1" x="2" y="20" width="16" height="16" rotation="90"/><object gid="1" visible="0"/>
      </objectgroup>
      <layer name="Hidden" visible="0"><data encoding="csv">2</data></layer>
      <group opacity="0.5" offsetx="1" tintcolor="#ff0000">
        <layer name="Top" opacity="0.5" offsety="2"><data encoding="csv">1</data></layer>
      </group></map>`);
    expect(art.background).toBe('#11223380');
    expect(art.layers).toMatchObject([
      { name: 'Sky' },
      { name: 'Things' },
      { opacity: 0.25, tints: ['#ff0000'] },
    ]);
    expect(stampsOf(art).map(cornersOf)).toEqual(['-5,0 35,0 -5,30', '18,20 18,36 2,20', '1,2 9,2 1,10']);
    expect(art.pictureOf({ layer: 'Hidden', value: 2 })).toMatchObject({
      x: 9,
      y: 1,
      transparentColor: '#ff00ff',
    });
  });

  test('gives a tall tile for an area that only its top reaches into', async () => {
    const art = await artOf(mapOf([tiles([1, 1, 1, 104])]));
    expect(stampsOf(art, { x: 9, y: -3, width: 2, height: 2 }).map(cornersOf)).toEqual(['8,-4 16,-4 8,16']);
  });

  test('asks once for each image in use, and leaves out those that are missing', async () => {
    const asked = [];
    const art = await artOf(mapOf([tiles([1, 2, 3, 0])]), { measure: (path) => void asked.push(path) });
    expect([asked, stampsOf(art)]).toEqual([['maps/sheet.png'], []]);
  });

  test('stops no level, however wrong', async () => {
    const tilesets = [{ ...SHEET, image: 7, margin: 'wide' }];
    const text = mapOf([tiles([1, 0, 0, 0], { name: 'Walls', opacity: 'half' })], { tilesets });
    expect((await readLevel(text)).grid.costAt({ x: 0, y: 0 })).toBe(Infinity);
  });
});

test('the art of an LDtk level has its auto tiles, flips, offsets and entities', async () => {
  const layer = (name, fields) => ({
    __identifier: name,
    __type: 'Tiles',
    __gridSize: 8,
    __tilesetRelPath: 'sheet.png',
    ...fields,
  });
  const tile = { px: [8, 0], src: [11, 1], t: 1 };
  const hero = {
    px: [12, 16],
    __pivot: [0.5, 1],
    width: 8,
    height: 8,
    __tile: { tilesetUid: 3, x: 0, y: 0, w: 8, h: 16 },
  };
  const layerInstances = [
    layer('People', { entityInstances: [hero] }),
    layer('Hidden', { visible: false, gridTiles: [tile] }),
    layer('Rock', {
      __type: 'IntGrid',
      __opacity: 0.5,
      __pxTotalOffsetY: 3,
      autoLayerTiles: [{ ...tile, f: 3, a: 0.25 }],
    }),
  ];
  const project = {
    defs: { tilesets: [{ uid: 3, relPath: '../art/tree.png' }] },
    levels: [
      { identifier: 'One', externalRelPath: 'lost.ldtkl' },
      { identifier: 'Two', __bgColor: '#404255', externalRelPath: 'two.ldtkl' },
    ],
  };
  const load = (path) =>
    path === 'maps/two.ldtkl' ? JSON.stringify({ identifier: 'Two', layerInstances }) : undefined;
  const art = await artOf(JSON.stringify(project), { level: 'two', load });
  expect(art).toMatchObject({
    background: '#404255',
    layers: [{ name: 'Rock', opacity: 0.5 }, { name: 'People' }],
  });
  expect(stampsOf(art).map(cornersOf)).toEqual(['16,11 8,11 16,3', '10,8 14,8 10,16']);
  expect(stampsOf(art)[0]).toMatchObject({
    opacity: 0.25,
    picture: { image: 'maps/sheet.png', x: 11, y: 1 },
  });
  expect(['Hidden', 'Rock'].map((name) => art.pictureOf({ layer: name, value: 1 })?.x)).toEqual([
    11,
    undefined,
  ]);
});
