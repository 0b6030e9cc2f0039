import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowser, servePages } from './browser.js';
import { eventually } from './game-page.js';

/** Where the pages are served, once `useEditor`'s hooks have run. */
export let site;
let browser;
const errors = [];
let expected;

/** Lets the rest of this test log errors of one kind, as the browser does for each refused request. */
export function expectErrors(pattern) {
  expected = pattern;
}

/** Builds and serves the editor for the calling file, and fails any test in which a page logs an error. */
export function useEditor() {
  beforeAll(async () => {
    site = await servePages('.', 'games/tower-defence');
    browser = await launchBrowser();
  });

  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    const unexpected = errors.splice(0).filter((text) => !expected?.test(text));
    expected = undefined;
    expect(unexpected).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });
}

export async function visit({ address = '', context, before, ...options } = {}) {
  if (!context) {
    context = await browser.newContext({ viewport: { width: 1400, height: 840 }, ...options });
    context.on('weberror', (event) => errors.push(event.error().stack));
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  }
  const page = await context.newPage();
  if (before) await page.addInitScript(before);
  await page.goto(new URL(address, site.url).href);
  await page.getByRole('application').first().waitFor();
  return page;
}

export const click = (page, name) => page.getByRole('button', { name, exact: true }).first().click();
export const status = (page) => eventually(() => page.getByRole('status').first().textContent());
export const autosaved = (page) =>
  page.locator('.save-state[aria-busy=false]').waitFor({ state: 'attached' });

export async function command(page, name) {
  await click(page, 'Menu');
  await page.getByRole('navigation').getByRole('button', { name }).click();
}

/** Where cells are on screen, from the part of the terrain's canvas that is painted. */
export async function locator(page, columns) {
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
  const { left, top, size } = await page.evaluate((columns) => {
    const canvas = document.querySelector('.view canvas');
    const { width, height } = canvas;
    const alphas = canvas
      .getContext('2d')
      .getImageData(0, 0, width, height)
      .data.filter((_, at) => at % 4 === 3);
    const [first, last] = [alphas.findIndex(Boolean), alphas.findLastIndex(Boolean)];
    const box = canvas.getBoundingClientRect();
    const scale = box.width / width;
    return {
      left: box.left + (first % width) * scale,
      top: box.top + Math.floor(first / width) * scale,
      size: (((last % width) - (first % width)) * scale) / columns,
    };
  }, columns);
  return (x, y) => ({ x: left + (x + 0.5) * size, y: top + (y + 0.5) * size });
}

export async function drag(page, first, ...others) {
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of others) await page.mouse.move(x, y);
  await page.mouse.up();
}

/** Closes the only gate of the sample's keep. */
export async function sealKeep(page) {
  await drag(page, (await locator(page, 30))(23, 9));
  await status(page).toContain('separate regions');
}

export async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Save')]);
  const file = join(site.folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

export async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

/** Writes a draft to the browser's storage, behind the editor's back. */
export function storeDraft(page, draft) {
  return page.evaluate(
    (draft) =>
      new Promise((resolve) => {
        indexedDB.open('pathwright-editor').onsuccess = ({ target }) => {
          const writing = target.result.transaction('drafts', 'readwrite');
          writing.objectStore('drafts').put(draft, draft.id);
          writing.oncomplete = () => resolve();
        };
      }),
    draft,
  );
}

export function storedDrafts(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('pathwright-editor').onsuccess = ({ target }) => {
          const reading = target.result.transaction('drafts').objectStore('drafts').getAll();
          reading.onsuccess = () => resolve(reading.result);
        };
      }),
  );
}
