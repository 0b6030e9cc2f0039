import { expect, it } from 'vitest';
import { click, locator, status, useEditor, visit } from '../support/editor-page.js';
import { eventually, SCREENS } from '../support/game-page.js';

useEditor();

/** Gives a function that sends a touch event, with a point for each finger that is down. */
async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  // However busy the machine, the page is told that the events are 50 ms apart.
  let timestamp = Date.now() / 1000;
  return (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (timestamp += 0.05) });
}

const pathOf = (page) => eventually(() => page.getByLabel('Path coordinates').textContent());
const shifted = ({ x, y }, right, down) => ({ x: x + right, y: y + down });

it('keeps the buttons that play agents in sight on a phone, and gives the scrubber room', async () => {
  const page = await visit(SCREENS.portrait);
  await click(page, 'Agent');
  const { y, height } = await page.getByRole('button', { name: 'Play agents' }).boundingBox();
  expect(y + height).toBeLessThanOrEqual(SCREENS.portrait.viewport.height);
  expect((await page.getByLabel('Search step').boundingBox()).width).toBeGreaterThan(300);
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
  const touch = await fingersOn(page);
  await touch('touchStart', at(13, 9), at(16, 9));
  await touch('touchMove', at(8, 9), at(21, 9));
  await touch('touchEnd');
  await status(page).toContain('cost 27.78');
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
  const zoomed = await locator(page, 30);
  expect(zoomed(0, 0).x).toBeLessThan(at(0, 0).x);
});

it('pans with two fingers, and zooms about the point between them', async () => {
  const page = await visit(SCREENS.portrait);
  const touch = await fingersOn(page);
  const at = await locator(page, 30);
  const [left, right] = [at(5, 10), at(25, 10)];
  await touch('touchStart', left, right);
  await touch('touchMove', shifted(at(9, 10), 20, 30), shifted(at(21, 10), 20, 30));
  await touch('touchEnd');
  const moved = await locator(page, 30);
  const wanted = [shifted(at(9, 10), 20, 30), shifted(at(21, 10), 20, 30)];
  [moved(5, 10), moved(25, 10)].forEach(({ x, y }, finger) =>
    expect(Math.hypot(x - wanted[finger].x, y - wanted[finger].y)).toBeLessThan(3),
  );
});

it('paints nothing when the fingers of a pinch land and lift one at a time', async () => {
  const page = await visit(SCREENS.portrait);
  const touch = await fingersOn(page);
  const at = await locator(page, 30);
  const [gate, other] = [
    { id: 0, ...at(23, 9) },
    { id: 1, ...at(10, 9) },
  ];
  await touch('touchStart', gate);
  await status(page).toContain('No path');
  await touch('touchStart', gate, other);
  await touch('touchEnd', other);
  await touch('touchMove', { ...gate, ...at(20, 12) });
  await touch('touchEnd');
  await status(page).toContain('cost 27.78');
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
});

it('paints beside the End, and drags it only from its own cell', async () => {
  const page = await visit(SCREENS.portrait);
  const touch = await fingersOn(page);
  const at = await locator(page, 30);
  async function stroke(...cells) {
    await touch('touchStart', at(...cells[0]));
    for (const cell of cells.slice(1)) await touch('touchMove', at(...cell));
    await touch('touchEnd');
  }
  await stroke([25, 3]);
  await stroke([27, 3]);
  await stroke([26, 4], [25, 4]);
  await stroke([26, 2]);
  await status(page).toContain('separate regions');
  await stroke([26, 3], [21, 3]);
  await pathOf(page).toMatch(/\(21,\s3\)$/);
});
