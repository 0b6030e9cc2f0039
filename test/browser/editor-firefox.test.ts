import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { finderFor, parseLevel } from 'pathwright/formats';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { servePages } from '../support/browser.js';
import { drag, locator } from '../support/editor-page.js';
import { launchFirefox } from '../support/firefox.js';
import { eventually } from '../support/game-page.js';

let site, browser, page;
const errors = [];

beforeAll(async () => {
  site = await servePages('.');
  browser = await launchFirefox({ downloads: site.folder });
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.setViewport({ width: 1400, height: 840 });
});

beforeEach(() => page.goto(site.url));

afterEach(() => expect(errors.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await site?.close();
});

const textOf = (selector) =>
  eventually(() => page.evaluate((selector) => document.querySelector(selector)?.textContent, selector));
const status = () => textOf('[role=status]');
const click = (label) => page.locator(`[aria-label="${label}"]`).click();

async function choose(label, value) {
  const id = await page.$$eval(
    'label',
    (labels, text) => labels.find((each) => each.textContent === text).htmlFor,
    label,
  );
  await page.select(`[id="${id}"]`, value);
}

it('paints, searches, undoes, autosaves, saves and opens', async () => {
  await status().toMatch(/Path found cost 27.78 /);
  const at = await locator(page, 30);
  await drag(page, at(23, 9));
  await status().toContain('separate regions');
  await click('Undo');
  await status().toContain('cost 27.78 ');
  await click('Road');
  await drag(page, at(23, 9), at(23, 8));
  await status().toContain('cost 26.78 ');

  await page.waitForSelector('.save-state[aria-busy=false]');
  await page.reload();
  await status().toContain('cost 26.78 ');
  await page.locator('.top > .save').click();
  const file = join(site.folder, 'river-keep.level.json');
  const costOf = (level) => finderFor(level).find(...level.markers).cost;
  await eventually(async () => costOf(parseLevel(readFileSync(file)))).toBeCloseTo(26.78);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['S#G\n...'], 'yard.txt'));
    document.body.dispatchEvent(Object.assign(new Event('drop', { bubbles: true }), { dataTransfer }));
  });
  await status().toContain('cost 4 ');
});

it('makes a hex level, refuses a width, and shows an overlay, a replay and agents', async () => {
  await status().toContain('Path found');
  await page.keyboard.press('n');
  await page.locator('[aria-label=Width]').fill('4');
  await click('Create');
  await textOf('dialog [role=alert]').toContain('from 5 to 4,096');
  await page.locator('[aria-label=Width]').fill('15');
  await page.locator('[aria-label=Cells] label:last-child').click();
  await click('Create');
  await status().toContain('cost 12 ');
  await choose('Overlay', 'sight');
  await textOf('.legend').toMatch(/in view from the Start: \d{3}/);
  await click('Step forward');
  await textOf('.steps').toMatch(/^0 \//);

  await page.keyboard.press('Escape');
  for (const key of ['a', 'Enter', 'Enter']) await page.keyboard.press(key);
  await page.locator('[aria-label=Pace] label:last-child').click();
  await click('Play agents');
  await textOf('.progress').toContain('1 of 1 arrived');
});
