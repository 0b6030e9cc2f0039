import { execFileSync } from 'node:child_process';
import { Grid } from 'pathwright';
import { createLevel } from 'pathwright/formats';
import { HexGrid } from 'pathwright/hex';
import { expect, it } from 'vitest';
import { levelFragment } from '../../apps/shared/level-link.js';
import { eventually } from '../support/game-page.js';
import {
  autosaved,
  click,
  command,
  drag,
  locator,
  saved,
  sealKeep,
  status,
  storedDrafts,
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

it('has the level one press of Tab away, and Escape comes back to it', async () => {
  const page = await visit();
  const isOnLevel = () => page.getByRole('application').evaluate((view) => view === document.activeElement);
  await page.keyboard.press('Tab');
  expect(await isOnLevel()).toBe(true);
  await page.getByText('2, 15 · Road').waitFor();
  await page.getByLabel('Turn cost').press('Escape');
  expect(await isOnLevel()).toBe(true);
});

it('keeps a number that does not fit in its field, with the limit, until it is mended', async () => {
  const page = await visit();
  async function expectRefused(label, typed, button, limit) {
    await page.getByLabel(label, { exact: true }).fill(typed);
    const submit = page.getByRole('dialog').getByRole('button', { name: button });
    for (let tries = 0; tries < 2; tries++) await submit.click();
    expect(await page.getByRole('dialog').getByRole('alert').textContent()).toBe(
      `${label} must be ${limit}.`,
    );
    expect(await page.getByLabel(label, { exact: true }).inputValue()).toBe(typed);
  }
  await click(page, 'Edit Road');
  await expectRefused('Cost to enter', '0', 'Apply', 'a number from 0.001 to 1,000,000');
  await click(page, 'Close');
  await command(page, 'Resize');
  await expectRefused('Height', '5000', 'Resize', 'a whole number from 1 to 4,096');
  await click(page, 'Close');
  await click(page, 'New');
  for (const typed of ['4', '7.5', ''])
    await expectRefused('Width', typed, 'Create', 'a whole number from 5 to 4,096');
  await page.getByLabel('Width', { exact: true }).fill('8');
  await click(page, 'Create');
  await page.getByText('8 × 21').waitFor();

  await page.getByLabel('Turn cost').fill('-1');
  await page.keyboard.press('Tab');
  await page.getByText('Turn cost must be a number from 0 to 1,000.').waitFor();
});

it('keeps a terrain’s cost while it blocks the way', async () => {
  const page = await visit();
  const toggle = () => page.getByLabel('Blocks the way').click();
  for (const [toggles, shown] of [
    [2, 'cost 6'],
    [1, 'blocks'],
    [1, 'cost 6'],
  ]) {
    await click(page, 'Edit Water');
    for (let count = 0; count < toggles; count++) await toggle();
    await click(page, 'Apply');
    await page.getByRole('button', { name: 'Water', exact: true }).getByText(shown).waitFor();
  }
});

it('shows every digit of a link’s cost as it is typed, keeps it unconfirmed, and undoes it in one step', async () => {
  const grid = new Grid(120, 120);
  grid.addLink({ x: 100, y: 100 }, { x: 110, y: 110 }, { cost: 1 });
  const page = await visit({ address: levelFragment(createLevel(grid)) });
  const cost = page.getByLabel('Cost of');
  await click(page, 'Link');
  await cost.press('End');
  await cost.pressSequentially('23456.05');
  await eventually(async () => (await storedDrafts(page))[0].text).toContain('123456.05');
  expect(await cost.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
  await click(page, 'Undo');
  await eventually(() => cost.inputValue()).toBe('1');
});
