import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadLevel } from 'pathwright/node';
import { beforeAll, expect, it } from 'vitest';
import { GAME, GRASS, POND, ROCK, SAND, WOOD } from '../support/art-map.js';
import {
  autosaved,
  click,
  command,
  locator,
  saved,
  site,
  status,
  storedDrafts,
  useEditor,
  visit,
} from '../support/editor-page.js';
import { eventually } from '../support/game-page.js';

useEditor();

const inGame = (path = '') => join(site.folder, 'game', path);

beforeAll(() => {
  for (const [path, content] of Object.entries(GAME)) {
    mkdirSync(dirname(inGame(path)), { recursive: true });
    writeFileSync(inGame(path), content);
  }
});

/** Drops files and folders as the desktop does. */
async function dropPaths(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

/** Polls the colours at points of the level, in cells. */
function colors(page, columns, ...cells) {
  return eventually(async () => {
    const points = await locator(page, columns).then((at) => cells.map((cell) => at(...cell)));
    return page
      .locator('.view canvas')
      .first()
      .evaluate((canvas, points) => {
        const { left, top } = canvas.getBoundingClientRect();
        return points.map(({ x, y }) => [
          ...canvas
            .getContext('2d')
            .getImageData(x - left, y - top, 1, 1)
            .data.slice(0, 3),
        ]);
      }, points);
  });
}

const verdict = (page) => eventually(() => page.locator('.verdict').textContent());

it('opens a dropped folder, asks for the walls, and draws the art, also after a resize and a reload', async () => {
  const page = await visit({ permissions: ['clipboard-read', 'clipboard-write'] });
  await dropPaths(page, inGame());
  await eventually(() => page.locator('.choice strong').allTextContents()).toEqual([
    'meadow.tmx',
    'plain.csv',
  ]);
  await page.getByRole('button', { name: /meadow/ }).click();
  await verdict(page).toBe('0 of 15 cells are walls.');
  // The middle of the map is a rock.
  await page.getByRole('img', { name: /The map/ }).click();
  await page.getByLabel('layer "Props"').check();
  await verdict(page).toBe('3 of 15 cells are walls.');
  expect(await page.getByLabel('Tile 2', { exact: true }).isChecked()).toBe(true);
  await click(page, 'Copy');
  const code = await page.evaluate(() => navigator.clipboard.readText());
  await click(page, 'Open with these walls');
  await status(page).toContain('Path found cost 7 ');
  const inCode = await loadLevel(inGame('maps/meadow.tmx'), new Function(`return ${code}`)());
  expect((await loadLevel(await saved(page))).grid.toArray()).toEqual(inCode.grid.toArray());

  const shores = [
    [-0.25, 2],
    [0.25, 2],
    [0.75, 2],
    [1.25, 2],
  ];
  await colors(page, 5, ...shores).toEqual([POND, SAND, SAND, POND]);
  await colors(page, 5, [2, 0]).not.toEqual([ROCK]);
  await page.getByLabel('Walls and costs').fill('0');
  await colors(page, 5, [2, 0], [2.75, 0], [3.25, 0]).toEqual([ROCK, WOOD, GRASS]);

  await command(page, 'Resize');
  await page.getByLabel('Width', { exact: true }).fill('7');
  await page.getByLabel('Keep in place').selectOption('4');
  await page.getByRole('dialog').getByRole('button', { name: 'Resize' }).click();
  await autosaved(page);
  await page.reload();
  await colors(page, 7, ...shores.map(([x, y]) => [x + 1, y])).toEqual([POND, SAND, SAND, POND]);
});

it('opens a map whose images are missing or broken, and takes them later', async () => {
  const page = await visit();
  writeFileSync(inGame('sheet.png'), 'no image');
  const map = GAME['maps/meadow.tmx'].replace('"Props"', '"Walls"').replace('../props/tiles', 'props');
  writeFileSync(inGame('loose.xml'), map);
  writeFileSync(inGame('props.tsx'), GAME['props/tiles.tsx']);
  await dropPaths(page, ...['loose.xml', 'ground/tiles.tsx', 'props.tsx', 'sheet.png'].map(inGame));
  await status(page).toContain('Path found cost 5 ');
  await page.getByText('it needs sheet.png, fence.png').waitFor();
  await dropPaths(page, inGame('ground/sheet.png'));
  await page.getByText('it needs fence.png').waitFor();
  await colors(page, 5, [2, 0]).toEqual([ROCK]);
});

it('opens a chosen folder, and chooses the walls again in the same draft', async () => {
  const page = await visit();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), command(page, 'Open a folder')]);
  await chooser.setFiles(inGame());
  await page.getByRole('button', { name: /meadow/ }).click();
  await click(page, 'Open with no walls');
  await status(page).toContain('cost 5 ');
  await click(page, 'Choose the walls');
  await page.getByLabel('Tile 2', { exact: true }).check();
  await click(page, 'Open with these walls');
  await status(page).toContain('cost 7 ');
  await eventually(async () => (await storedDrafts(page)).map(({ text }) => text.includes('..#..'))).toEqual([
    true,
  ]);
  await command(page, 'Export');
  const [tiled, csv] = await page.locator('.choice small').allTextContents();
  expect(tiled).toBe('Leaves out the tiles and layers of the map that it came from.');
  expect(csv).toMatch(/^Leaves out the name;/);
});
