import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { root } from '../docs/pages.js';
import { launchBrowser, serveFolder, type Site } from '../support/browser.js';
import { SCREENS, type Screen } from '../support/game-page.js';

let site: Site;
let browser: Browser;

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pathwright-manual-'));
  site = await serveFolder(folder);
  execFileSync(process.execPath, ['--import', 'tsx', 'site/main.ts', folder], {
    cwd: root,
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: 'pipe',
  });
  browser = await launchBrowser();
});
afterAll(async () => {
  await browser?.close();
  await site.close();
  rmSync(site.folder, { recursive: true });
});

/** Opens a page of the site. The test fails if anything throws, is missing, or is asked of another place. */
async function open(screen: Screen, path = '') {
  const page = await browser.newPage(SCREENS[screen]);
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));
  page.on('request', (request) => {
    if (request.url().startsWith('http') && !request.url().startsWith(site.url)) faults.push(request.url());
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(site.url + path);
  const follow = (name: string | RegExp) =>
    page.getByRole('link', { name, exact: true }).filter({ visible: true }).first().click();
  return { page, follow };
}

function manualPages(): string[] {
  const docs = readdirSync(join(site.folder, 'docs')).map((name) => `docs/${name}`);
  return [...readdirSync(site.folder), ...docs].filter((name) => name.endsWith('.html'));
}

test('every link and picture of the manual leads to a file of the site, and to its anchor', () => {
  const read = (path: string) => readFileSync(join(site.folder, path), 'utf8');
  const broken = manualPages().flatMap((page) =>
    [...read(page).matchAll(/<(\w+) [^>]*?\b(?:href|src)="([^"]*)"/g)]
      .filter(([, tag, link]) => {
        if (tag === 'a' && link.startsWith('https://')) return false;
        const [address, anchor] = new URL(link, site.url + page).href.split('#');
        const file = address.replace(/\/$/, '/index.html').slice(site.url.length);
        if (!address.startsWith(site.url) || !existsSync(join(site.folder, file))) return true;
        return anchor && !file.startsWith('editor/') && !read(file).includes(`id="${decodeURI(anchor)}"`);
      })
      .map(([, , link]) => `${page}: ${link}`),
  );
  expect(manualPages()).toContain('docs/grids.html');
  expect(broken).toEqual([]);
});

test.each(['desktop', 'portrait'] as const)('on a %s screen, a search leads to its page', async (screen) => {
  const { page } = await open(screen, 'docs/grids.html');
  await page.getByRole('button', { name: /search/i }).click();
  await page.keyboard.type('pheromones');
  await page.locator('dialog a[href*="ants.html"]').first().click();
  await page.waitForURL(`${site.url}docs/ants.html*`);
  expect(await page.locator('h1').innerText()).toMatch(/ant/i);
});

test('links lead to the API reference, the editor and a game, and back to the manual', async () => {
  const { page, follow } = await open('desktop');
  await follow('API');
  await follow(/hex$/);
  await follow(/HexFinder$/);
  await page.getByRole('heading', { name: 'Class HexFinder' }).waitFor();
  await follow('Manual');
  await page.waitForURL(site.url);

  await follow('Editor');
  await page.getByText('Path found').waitFor();
  await page.getByRole('button', { name: /menu/i }).click();
  await follow('Manual');
  await page.waitForURL(site.url);

  await follow('Games');
  await follow(/^Squad/);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.goBack();
  await follow('Manual');
  await page.waitForURL(site.url);
});

test('on a phone, the contents open from a button, and no page is wider than the screen', async () => {
  const { page, follow } = await open('portrait');
  await page.getByRole('button', { name: 'Contents' }).click();
  await follow('Glossary');
  await page.waitForURL(`${site.url}docs/glossary.html`);
  for (const path of manualPages()) {
    await page.goto(site.url + path);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(390);
  }
});
