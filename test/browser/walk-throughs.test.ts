/** Builds each walk-through from the code on its page, and plays it. `SCREENSHOTS=1` retakes the pages' pictures. */
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import apps from '../../apps/vite.config.js';
import { readPage, root } from '../docs/pages.js';
import { launchBrowser, serveFolder } from '../support/browser.js';

const STARTER = join(root, 'docs/starter');
const { width, layers } = JSON.parse(readFileSync(join(STARTER, 'map.tmj'), 'utf8'));
const isWall = ({ x, y }) => layers[1].data[Math.floor(y) * width + Math.floor(x)] !== 0;

/** The hero starts in row 2, west of a wall that reaches down to row 8. These are east of it. */
const GOAL = { x: 16.5, y: 3.5 };
const WALL = { x: 12.5, y: 6.5 };

/** What the test adds to each program: its units to a cell, where the hero is drawn, and where a spot is on the page. */
const PROBES = {
  phaser: `{
    unit: 32,
    drawn: () => game.scene.scenes[0]?.sprite,
    onPage: ({ x, y }) => ({ x: (x * 32) / game.scale.displayScale.x, y: (y * 32) / game.scale.displayScale.y }),
  }`,
  three: `{
    unit: 1,
    drawn: () => figure.position.x && { x: figure.position.x, y: figure.position.z },
    onPage(spot) {
      const { x, y } = new THREE.Vector3(spot.x, 0, spot.y).project(camera);
      return { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
    },
  }`,
};

async function serveWalkThrough(name: string, probe: string) {
  const folder = mkdtempSync(join(tmpdir(), 'pathwright-walk-through-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const codeOf = (kind: string) =>
    readPage(`docs/${name}.md`).blocks.find((block) => block.kind === kind)!.code;
  writeFileSync(join(folder, 'index.html'), codeOf('html'));
  writeFileSync(
    join(folder, 'main.ts'),
    `${codeOf('ts browser')}
    window.probe = { ...${probe}, hero, trail: [] };
    crowd.on('tick', () => probe.trail.push({ x: hero.x / probe.unit, y: hero.y / probe.unit }));`,
  );
  cpSync(STARTER, join(folder, 'public'), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  await build({
    root: folder,
    base: './',
    resolve: apps.resolve,
    logLevel: 'error',
    build: { minify: false },
  });
  const site = await serveFolder(join(folder, 'dist'));
  onTestFinished(() => site.close());
  return site.url;
}

let browser: Browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

test.each(Object.entries(PROBES))(
  'in docs/%s.md, the hero walks round a wall to a click',
  async (name, probe) => {
    const page = await browser.newPage({ viewport: { width: 640, height: 416 } });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(120_000);
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(await serveWalkThrough(name, probe));
    await page.waitForFunction('window.probe?.drawn()');

    async function click(spot: object) {
      const { x, y } = await page.evaluate<typeof GOAL>(`probe.onPage(${JSON.stringify(spot)})`);
      await page.mouse.click(x, y);
    }
    const drawn = () =>
      page.evaluate<typeof GOAL>('({ x: probe.drawn().x / probe.unit, y: probe.drawn().y / probe.unit })');

    // The hero creeps until its whole path is on show.
    const speed = await page.evaluate('probe.hero.maxSpeed');
    await page.evaluate('probe.hero.maxSpeed /= 100');
    await click(GOAL);
    await page.waitForFunction('probe.hero.path.length > 0');
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(root, `docs/images/${name}.png`) });
    await page.evaluate(`probe.hero.maxSpeed = ${speed}`);
    await page.waitForFunction("probe.hero.status === 'arrived'");
    await expect.poll(drawn).toEqual({ x: expect.closeTo(GOAL.x, 0), y: expect.closeTo(GOAL.y, 0) });

    await click(WALL);
    await page.waitForFunction("probe.hero.status === 'blocked'");
    const beside = await drawn();
    expect(Math.hypot(beside.x - WALL.x, beside.y - WALL.y)).toBeLessThan(1.5);

    const trail = await page.evaluate<(typeof GOAL)[]>('probe.trail');
    expect(trail.filter(isWall)).toEqual([]);
    expect(Math.max(...trail.map(({ y }) => y))).toBeGreaterThan(9);
    expect(errors).toEqual([]);
  },
);
