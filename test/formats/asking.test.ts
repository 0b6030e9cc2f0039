import { readFileSync } from 'node:fs';
import { listLevels, readLevel } from 'pathwright/formats';
import { expect, test } from 'vitest';

const CRYPT = readFileSync('examples/levels/crypt.ldtk', 'utf8');

function tiledWith(...floors) {
  const layers = floors.map((value, index) => ({
    type: 'tilelayer',
    name: `Layer ${index}`,
    data: [1, 2],
    properties: value ? [{ name: 'ge_charLayer', value }] : [],
  }));
  const tilesets = [{ tilewidth: 8, tileheight: 8 }];
  return JSON.stringify({ width: 2, height: 1, tilewidth: 8, tileheight: 8, tilesets, layers });
}

test('listLevels names the levels of a project without their files, and the floors of a map', async () => {
  const project = JSON.parse(CRYPT);
  const apart = { ...project.levels[0], layerInstances: null, externalRelPath: 'absent.ldtkl' };
  project.levels = ['Hall', 'Cellar'].map((identifier) => ({ ...apart, identifier }));
  const files = [JSON.stringify(project), tiledWith('ground', 'bridge'), tiledWith(''), '4,7\n7,9'];
  expect(await Promise.all(files.map((file) => listLevels(file)))).toEqual([
    ['Hall', 'Cellar'],
    ['ground', 'bridge'],
    [],
    [],
  ]);
});

test.each([
  ['LDtk', CRYPT, { layers: [expect.any(String)], values: [1] }],
  ['Tiled', tiledWith(''), { layers: ['Layer 0'] }],
  ['a table', '0,1\n1,0', { values: [1] }],
  ['text', '.#\n..', { values: ['#'] }],
])(`walls: 'ask' lists the choices for %s, even where the walls are clear`, async (_, content, walls) => {
  await expect(readLevel(content, { walls: 'ask' })).rejects.toMatchObject({
    code: 'unknown-walls',
    choices: expect.arrayContaining([{ label: expect.any(String), walls }]),
  });
});
