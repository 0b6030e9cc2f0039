import { Grid } from 'pathwright';
import * as formats from 'pathwright/formats';
import * as node from 'pathwright/node';
import { expect, test } from 'vitest';

const level = await formats.readLevel('S#G');
const point = { x: 0, y: 0 };
const file = 'examples/levels/keep.txt';

/** The arguments that come before the options, or before the end. */
const CALLS = {
  createLevel: [new Grid(1, 1)],
  exportLevel: [level, 'text'],
  finderFor: [level],
  findMarker: [level, 'S'],
  graphOf: [level],
  listLevels: ['.#'],
  loadLevel: [file],
  loadScenarios: [file],
  loadWorld: [file],
  markersNamed: [level, 'S'],
  packLevel: [level],
  parseLevel: ['{}'],
  pixelAt: [level, point],
  positionAt: [level, point],
  printable: ['text'],
  readCsv: ['0,1'],
  readDomain: ['{}'],
  readLdtkProject: ['{}'],
  readLevel: ['.#'],
  readLocalFile: [file],
  readMovingAiMap: ['map'],
  readScenarios: ['version 1'],
  readTileArt: ['{}'],
  readTiledMap: ['{}'],
  readWorld: ['.#'],
  renderSvg: [level],
  roleOf: [level.markers[0]],
  saveLevel: [file, level],
  stringifyLevel: [level],
  styleOf: [level, '#'],
  tileOf: [undefined, 1],
  tilesetOf: [[], 1],
  unpackLevel: [formats.packLevel(level)],
  writeAtomically: [file, ''],
};
const functions = Object.entries({ ...formats, ...node }).filter(
  ([name, value]) => typeof value === 'function' && name !== 'LevelError',
) as [string, (...all: unknown[]) => unknown][];

test.each(functions)('%s refuses an option that it does not know', async (name, call) => {
  await expect((async () => call(...CALLS[name], { nonsense: 1 }))()).rejects.toThrow(
    /unknown option|takes no options/,
  );
});

test.each(functions.filter(([name]) => CALLS[name][0] === level))(
  '%s refuses what is no level',
  (name, call) => {
    expect(() => call(Promise.resolve(level), ...CALLS[name].slice(1))).toThrow('await');
  },
);

test.each([
  ['0,1', { costs: new Map([[1, 2]]) }, 'costs is a Map'],
  ['0,1', { movement: () => undefined }, 'no tiles for the movement option'],
  ['0,1', { project: 'game.tiled-project' }, 'for Tiled maps only'],
  ['0,1', { walls: { values: [1], objects: ['Door'] } }, 'has only values'],
  ['.#', { walls: { values: ['#'], property: 'deep' } }, 'has only values'],
  ['.#', { walls: [] }, 'selects nothing'],
  ['.#', { walls: { harmless: ['swimmable'] } }, 'selects nothing'],
  ['.#', { walls: ['usual', 'Rocks'] }, 'walls is "Rocks"'],
])('%s with %o is refused', async (text, options, message) => {
  await expect(formats.readLevel(text, options as never)).rejects.toThrow(message);
});

test('the usual slips in loading are named', async () => {
  await expect(formats.readWorld('maps/land.world')).rejects.toThrow('"maps/land.world" is a file\'s name');
  await expect(formats.readLevel('town.TMJ')).rejects.toThrow('expected its content');
  const world = JSON.stringify({ maps: [{ fileName: 'town.tmj', x: 0, y: 0 }] });
  const load = () => '<!DOCTYPE html>\n<title>My game</title>';
  await expect(formats.readWorld(world, { load })).rejects.toThrow('town.tmj: the file is a web page');
  await expect(formats.readLevel(Promise.resolve('.#') as never)).rejects.toThrow('is a promise');
  const loaded = await formats.readWorld('.#');
  expect(() => formats.finderFor(loaded as never)).toThrow('new WorldFinder(loaded.world)');
});
