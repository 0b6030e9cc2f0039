import { expect, onTestFinished, test } from 'vitest';
import { DIRECTIONS, GeneratorGame } from '../../apps/games/generator/rules.js';
import { defend } from '../games/generator-defence.js';
import { servePages } from '../support/browser.js';
import { launchFirefox } from '../support/firefox.js';
import { eventually } from '../support/game-page.js';

const ARROWS = ['ArrowUp', 'ArrowRight', 'ArrowDown', 'ArrowLeft'] as const;

test('Generator is won by mouse and keyboard in Firefox, with the scores of the same night in Node', async () => {
  const site = await servePages('games/generator');
  onTestFinished(() => site.close());
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors: unknown[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(`${site.url}games/generator/`);
  const textOf = (selector: string) => page.$eval(selector, (found) => found.textContent);
  await page.click('dialog button');
  const canvas = await page.waitForSelector('canvas[data-world-to-css]');
  const { left, top, scale } = await canvas!.evaluate((found) => {
    const [box, { a, e, f }] = [found.getBoundingClientRect(), new DOMMatrix(found.dataset.worldToCss)];
    return { left: box.x + e, top: box.y + f, scale: a };
  });
  const tap = ({ x, y }) => page.mouse.click(left + scale * x, top + scale * y);

  await tap({ x: 3, y: 3 });
  await eventually(() => textOf('.status')).toBe('That is a wall.');
  const night = new GeneratorGame();
  while (!night.outcome) {
    const move = defend(night);
    if ('tapped' in move) await tap(move.tapped);
    else {
      await page.keyboard.down('Shift');
      await page.keyboard.press(ARROWS[DIRECTIONS.indexOf(move.fired)]);
      await page.keyboard.up('Shift');
    }
  }

  await eventually(() => textOf('.ending')).toContain(`You won!The sun is up, and ${night.slain} of`);
  expect(await textOf('[data-score=Generator]')).toBe(String(night.generator.health));
  expect(await textOf('[data-score=Health]')).toBe(String(night.player.health));
  expect(await textOf('.status')).toBe('The game is over.');
  expect(errors).toEqual([]);
});
