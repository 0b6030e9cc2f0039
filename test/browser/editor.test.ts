import { execFileSync } from 'node:child_process';
import { Grid } from 'pathwright';
import { createLevel } from 'pathwright/formats';
import { HexGrid } from 'pathwright/hex';
import { expect, it } from 'vitest';
import { levelFragment } from '../../apps/shared/level-link.js';
import { eventually, SCREENS } from '../support/game-page.js';
import {
  autosaved,
  click,
  command,
  drag,
  locator,
  saved,
  sealKeep,
  status,
  useEditor,
  visit,
} from '../support/editor-page.js';

useEditor();

it('carves a level, finds a path, undoes, saves and reloads, and the command agrees', async () => {
  const page = await visit();
  await status(page).toMatch(/Path found cost 27.78 \d+ cells expanded [<\d.]+ ms/);
  await click(page, 'New');
  await page.getByLabel('Width', { exact: true }).fill('9');
  await page.getByLabel('Height', { exact: true }).fill('5');
  await page.getByRole('radio', { name: 'Solid' }).check();
  await click(page, 'Create');
  await status(page).toContain('No path');

  const at = await locator(page, 9);
  await click(page, 'Floor');
  await drag(page, at(1, 1), at(1, 0), at(7, 0), at(7, 1));
  await status(page).toContain('cost 10 ');
  await click(page, 'Road');
  await drag(page, at(2, 2), at(6, 2));
  await status(page).toContain('cost 3.5 ');
  await page.keyboard.press('Control+z');
  await status(page).toContain('cost 10 ');
  await drag(page, at(3, 0), at(5, 0));
  await status(page).toContain('cost 8.5 ');
  expect(await page.getByLabel('Path coordinates').textContent()).toMatch(/^\(1,\s2\) \(1,\s1\).*\(7,\s2\)$/);

  await autosaved(page);
  await page.reload();
  await status(page).toContain('cost 8.5 ');
  const file = await saved(page);
  const printed = execFileSync(process.execPath, [
    '--import',
    'tsx',
    'src/cli/main.ts',
    'find',
    file,
    '--json',
  ]);
  expect(JSON.parse(printed).cost).toBe(8.5);
});

it('edits a terrain, resizes, and plays the search and agents', async () => {
  const page = await visit();
  await click(page, 'Edit Road');
  await page.getByLabel('Cost to enter').fill('1');
  await page.keyboard.press('Enter');
  await status(page).not.toContain('27.78');
  await command(page, 'Resize');
  await page.getByLabel('Width', { exact: true }).fill('40');
  await page.keyboard.press('Enter');
  await page.getByText('40 × 20').waitFor();
  await page.getByLabel('Steps a second').selectOption({ index: 0 });
  await click(page, 'Play the search');
  await eventually(async () => Number(await page.getByLabel('Search step').inputValue())).toSatisfy(
    (step) => step > 1 && step < 300,
  );
  await click(page, 'Agent');
  await drag(page, (await locator(page, 40))(26, 7));
  await click(page, 'Step agents');
  await page.getByText('0 of 1 arrived · turn 1').waitFor();
  await click(page, 'Play agents');
  await page.getByText('1 of 1 arrived · turn 5').waitFor();
});

it.each([Grid, HexGrid])(
  'redraws the cells that change just as it would draw them afresh (%#)',
  async (Kind) => {
    const page = await visit({ address: levelFragment(createLevel(new Kind(70, 50))) });
    const picture = () =>
      page
        .locator('.view canvas')
        .first()
        .evaluate((canvas) => canvas.toDataURL());
    const at = await locator(page, 70);
    const blank = await picture();
    await drag(page, at(3, 3), at(30, 12), at(8, 30));
    for (const key of ['3', 'f']) await page.keyboard.press(key);
    await drag(page, at(60, 5));
    await autosaved(page);
    const afresh = await visit({ context: page.context() });
    await locator(afresh, 70);
    const expected = await afresh
      .locator('.view canvas')
      .first()
      .evaluate((canvas) => canvas.toDataURL());
    await eventually(async () => [(await picture()) === expected, expected === blank]).toEqual([true, false]);
  },
);

it('works by keyboard alone', async () => {
  const page = await visit({ address: levelFragment(createLevel(new Grid(5, 3))) });
  await page.getByRole('application').focus();
  const keys = 's Enter Control+ArrowRight g Enter ArrowLeft b Shift+ArrowDown';
  for (const key of keys.split(' ')) await page.keyboard.press(key);
  await status(page).toContain('cost 8 ');
  await page.keyboard.press('?');
  await page.getByRole('dialog', { name: 'Help' }).waitFor();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+z');
  await status(page).toContain('cost 4 ');
});

it('takes shortcuts while a list or a field has the focus', async () => {
  const page = await visit();
  await sealKeep(page);
  await page.getByLabel('Algorithm').press('Control+z');
  await status(page).toContain('Path found');
  await page.getByLabel('Level name').press('Control+e');
  await page.getByRole('dialog', { name: 'Export' }).waitFor();
});

it('keeps the buttons that play agents in sight on a phone', async () => {
  const page = await visit(SCREENS.portrait);
  await click(page, 'Agent');
  const { y, height } = await page.getByRole('button', { name: 'Play agents' }).boundingBox();
  expect(y + height).toBeLessThanOrEqual(SCREENS.portrait.viewport.height);
});

it.each([
  [390, 780],
  [820, 380],
])('works by touch at %i by %i, and a pinch paints nothing', async (width, height) => {
  const page = await visit({
    viewport: { width, height },
    deviceScaleFactor: 2,
    isMobile: true,
    hasTouch: true,
  });
  const at = await locator(page, 30);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  expect(
    await page
      .locator('.view canvas')
      .first()
      .evaluate((canvas) => canvas.width / canvas.clientWidth),
  ).toBeCloseTo(2, 1);
  await page.touchscreen.tap(at(23, 9).x, at(23, 9).y);
  await status(page).toContain('No path');
  await page.getByRole('button', { name: 'Undo' }).tap();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', at(13, 9), at(16, 9));
  await touch('touchMove', at(8, 9), at(21, 9));
  await touch('touchEnd');
  await status(page).toContain('cost 27.78');
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
  const zoomed = await locator(page, 30);
  expect(zoomed(0, 0).x).toBeLessThan(at(0, 0).x);
});
