import { readFileSync } from 'node:fs';
import { Grid } from 'pathwright';
import { createLevel, parseLevel, stringifyLevel } from 'pathwright/formats';
import { expect, it } from 'vitest';
import { levelFragment, levelInFragment } from '../../apps/shared/level-link.js';
import { eventually } from '../support/game-page.js';
import {
  autosaved,
  click,
  command,
  drag,
  drop,
  locator,
  saved,
  sealKeep,
  site,
  status,
  storeDraft,
  storedDrafts,
  useEditor,
  visit,
} from '../support/editor-page.js';
import { TWO_TILESETS } from '../support/two-tilesets.js';

useEditor();

it('keeps unsaved work through a second tab, a link and a file, and says where it is', async () => {
  const page = await visit();
  await sealKeep(page);
  await autosaved(page);
  const second = await visit({ context: page.context() });
  await status(second).toContain('No path');
  await click(second, 'Floor');
  await drag(second, (await locator(second, 30))(23, 9));
  await status(second).toContain('Path found');
  await autosaved(second);
  await page.reload();
  await status(page).toContain('No path');

  const markers = [
    { name: 'start', x: 0, y: 0 },
    { name: 'goal', x: 3, y: 0 },
  ];
  // The query makes the editor start afresh.
  await page.goto(
    `${site.url}?again${levelFragment(createLevel(new Grid(4, 1), { markers }), { compare: 'bfs' })}`,
  );
  await page.getByText('Your unsaved work on “River keep” is kept').waitFor();
  await status(page).toContain('A* Path found cost 3 ');
  await click(page, 'Add a terrain');
  await page.getByRole('dialog').waitFor();
  await drop(page, 'lane.txt', 'S....G');
  await status(page).toContain('cost 5 ');
  // That dialog was about the level that has gone.
  expect(await page.getByRole('dialog').count()).toBe(0);
  await command(page, 'Recent');
  await page
    .getByRole('button', { name: /River keep.*not saved/ })
    .last()
    .click();
  await status(page).toContain('No path');
});

it('refuses a bad file or link, and leaves the level alone', async () => {
  const page = await visit({ address: '#level=AAAA' });
  expect(await page.getByRole('alert').textContent()).toContain('The link is damaged or cut short');
  await sealKeep(page);
  await drop(page, '<img src=x>.json', '{"format": "pathwright-level", "version": 99}');
  await eventually(() => page.getByRole('alert').textContent()).toContain(
    '<img src=x>.json: the level is version 99',
  );
  await status(page).toContain('separate regions');
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

it('asks for a missing tileset', async () => {
  const page = await visit();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), click(page, 'Open')]);
  await chooser.setFiles('examples/levels/village.tmx');
  await page.getByRole('dialog').getByText('village.tsj').waitFor();
  await drop(page, 'village.tsj', readFileSync('examples/levels/village.tsj', 'utf8'));
  await eventually(() => page.title()).toMatch(/^village/i);
  await status(page).toContain('Path found');
});

it('asks for each of two tilesets of one name, and takes no other file for them', async () => {
  const page = await visit();
  await drop(page, 'map.tmj', TWO_TILESETS['map.tmj']);
  await page.getByRole('dialog').getByText('ground/tileset.tsj').waitFor();
  await drop(page, 'trees.tsj', TWO_TILESETS['walls/tileset.tsj']);
  await page.getByText('You chose trees.tsj, not tileset.tsj.').waitFor();
  for (const path of ['ground/tileset.tsj', 'walls/tileset.tsj']) {
    await page.getByRole('dialog').getByText(path).waitFor();
    await drop(page, 'tileset.tsj', TWO_TILESETS[path]);
  }
  await status(page).toContain('Path found cost 4 ');
});

it('keeps a name that is typed but not confirmed, and undoes it in one step', async () => {
  const page = await visit();
  await page.getByLabel('Level name').pressSequentially('New ');
  await click(page, 'Undo');
  await eventually(() => page.title()).toBe('River keep · Pathwright');
  await page.getByLabel('Level name').fill('Renamed');
  await eventually(() => storedDrafts(page)).toMatchObject([{ name: 'Renamed' }]);
  await page.reload();
  await eventually(() => page.title()).toBe('Renamed · Pathwright');
});

it('says that the storage is full, holds the work meanwhile, and stores it once there is room', async () => {
  const page = await visit();
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(site.url);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await sealKeep(page);
  await eventually(() => page.getByRole('alert').textContent()).toContain('Autosave failed');
  expect(await storedDrafts(page)).toEqual([]);
  expect(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })))).toBe(
    false,
  );
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Save to a file')]);
  expect(parseLevel(readFileSync(await download.path())).grid.costAt({ x: 23, y: 9 })).toBe(Infinity);

  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await page.getByLabel('Level name').fill('Stored');
  await autosaved(page);
  await page.reload();
  await status(page).toContain('separate regions');
});

it('never prunes a draft whose download was cancelled', async () => {
  const page = await visit({ acceptDownloads: false });
  await drop(page, 'lane.txt', 'S....G');
  await status(page).toContain('cost 5 ');
  await drag(page, (await locator(page, 6))(2, 0));
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Save')]);
  expect(await download.failure()).not.toBeNull();
  await eventually(() => storedDrafts(page)).toMatchObject([{ isUnsaved: false }]);
  const [draft] = await storedDrafts(page);
  for (let age = 1; age <= 13; age++) {
    const text = draft.text.replace('lane', `file ${age}`);
    await storeDraft(page, { ...draft, id: `${age}`, text, time: draft.time + age, isReplaceable: true });
  }
  await page.goto(`${site.url}?again${levelFragment(createLevel(new Grid(4, 1)))}`);
  const ids = () => eventually(async () => (await storedDrafts(page)).map(({ id }) => id));
  await ids().not.toContain('1');
  await ids().toContain(draft.id);
});

it('copies a program and a link to the clipboard, or selects them where it may not, and the link opens', async () => {
  const page = await visit({ permissions: ['clipboard-read', 'clipboard-write'] });
  await sealKeep(page);
  await page.getByLabel('Algorithm').selectOption('dijkstra');
  for (const [name, label] of [
    ['Copy as TypeScript', 'Program'],
    ['Share as a link', 'Link'],
  ]) {
    await command(page, name);
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('button', { name: 'Copy' }).click();
    await dialog.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      await dialog.getByLabel(label, { exact: true }).inputValue(),
    );
    await page.keyboard.press('Escape');
  }
  const link = await page.evaluate(() => navigator.clipboard.readText());
  // A page that is served over plain HTTP has no clipboard.
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await click(page, 'Share');
  await click(page, 'Copy');
  await page.getByRole('button', { name: 'Selected: copy it with the keyboard' }).waitFor();
  const unselected = (area) => area.value.length - area.selectionEnd + area.selectionStart;
  expect(await page.getByRole('dialog').getByRole('textbox').evaluate(unselected)).toBe(0);

  const friend = await visit();
  await friend.goto(link);
  await status(friend).toContain('separate regions');
  expect(await friend.getByLabel('Algorithm').inputValue()).toBe('dijkstra');
});

// These two files are never rewritten. If a format changes, add another pair beside them.
it.each(['link', 'autosave'])('opens the %s of the first release whole', async (kind) => {
  const draft = JSON.parse(readFileSync('test/editor/fixtures/autosave-1.json', 'utf8'));
  const link = readFileSync('test/editor/fixtures/link-1.txt', 'utf8').trim();
  const page = await visit({ address: kind === 'link' ? link : '' });
  if (kind === 'autosave') {
    await storeDraft(page, draft);
    await page.reload();
  }
  await status(page).toMatch(/A\* Path found cost 48.66 [\d,]+ nodes/);
  expect(await page.getByLabel('Overlay').inputValue()).toBe('contours');
  const file = readFileSync(await saved(page), 'utf8');
  expect(JSON.parse(file)).toEqual(JSON.parse(stringifyLevel(parseLevel(draft.text))));
});

it('plays a level of your own in tower defence', async () => {
  const page = await visit();
  await click(page, 'New');
  await page.getByLabel('Name', { exact: true }).fill('Gauntlet');
  await page.getByLabel('Width', { exact: true }).fill('5');
  await page.getByLabel('Height', { exact: true }).fill('5');
  await page.getByRole('radio', { name: 'Solid' }).check();
  await click(page, 'Create');
  await status(page).toContain('No path');
  const at = await locator(page, 5);
  await click(page, 'Floor');
  await drag(page, at(1, 2), at(3, 2));
  const [tab] = await Promise.all([page.waitForEvent('popup'), click(page, 'Play in tower defence')]);
  await click(tab, 'Play');
  await click(tab, 'Send wave 1');
  await eventually(async () => Number(await tab.locator('[data-score=Lives]').innerText())).toBeLessThan(10);
  const { grid, name } = levelInFragment(new URL(tab.url()).hash);
  expect([name, grid.cellsWith('.').length]).toEqual(['Gauntlet', 5]);
});
