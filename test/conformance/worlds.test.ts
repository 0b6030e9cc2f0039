import { readFileSync } from 'node:fs';
import { findMarker, markersNamed } from 'pathwright/formats';
import { loadLevel, loadWorld } from 'pathwright/node';
import { WorldFinder } from 'pathwright/world';
import { expect, test } from 'vitest';
import { dataPath } from '../../bench/data.js';

const TOP_DOWN = 'ldtk/app/extraFiles/samples/Typical_TopDown_example.ldtk';
const SEPARATE = 'ldtk/app/extraFiles/samples/SeparateLevelFiles.ldtk';
const MULTI = 'ldtk/tests/multiWorldsTest.ldtk';
const OLD = 'ldtk/tests/oldVersions/0.5.0 demo.ldtk';
const walls = { values: [1] };

test.each([TOP_DOWN, SEPARATE, MULTI, OLD])(
  'each level of %s lies in the world cell for cell',
  async (name) => {
    const file = dataPath('levels', name);
    const { world, levels } = await loadWorld(file, { walls });
    expect(levels.length).toBeGreaterThan(2);
    for (const { name, x, y, z, width, height } of levels) {
      const { grid } = await loadLevel(file, { level: name, walls: [walls, () => false] });
      const cells = Array.from({ length: width * height }, (_, i) => ({
        x: i % width,
        y: Math.floor(i / width),
      }));
      expect(cells.map((cell) => world.costAt({ x: x + cell.x, y: y + cell.y, z }))).toEqual(
        cells.map((cell) => grid.costAt(cell)),
      );
    }
  },
);

test.each([TOP_DOWN, MULTI, OLD])('the neighbours in %s are those that LDtk saved', async (name) => {
  const file = dataPath('levels', name);
  const { levels } = await loadWorld(file, { walls });
  const project = JSON.parse(readFileSync(file, 'utf8'));
  const saved = [project, ...(project.worlds ?? [])].flatMap(({ levels, worldLayout }) =>
    levels.map((level) => ({ ...level, worldLayout })),
  );
  saved.forEach(({ __neighbours, worldLayout }, index) => {
    if (worldLayout.startsWith('Linear')) return;
    const names = __neighbours.map(
      ({ levelIid, levelUid }) =>
        levels[saved.findIndex(({ iid, uid }) => (levelIid ? iid === levelIid : uid === levelUid))].name,
    );
    expect(levels[index].neighbours.toSorted()).toEqual(names.sort());
  });
});

test("the top-down sample's player walks into both other levels, and no button is a link", async () => {
  const loaded = await loadWorld(dataPath('levels', TOP_DOWN));
  const finder = new WorldFinder(loaded.world);
  for (const level of ['World_Level_1', 'World_Level_2'])
    expect(finder.find(findMarker(loaded, 'Player'), markersNamed(loaded, `${level}/Item`)).status).toBe(
      'found',
    );
  expect(loaded.world.links).toEqual([]);
});

test('teleports lead from one world of a project to another', async () => {
  const { world } = await loadWorld(dataPath('levels', MULTI), { walls });
  expect(world.links).toHaveLength(8);
  expect(world.links.some(({ from, to }) => from.z !== to.z)).toBe(true);
});
