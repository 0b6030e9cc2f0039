import { expect, test } from 'vitest';
import { eventually, EVERY_SCREEN, useGame } from '../support/game-page.js';

const open = useGame('generator');

test.each(EVERY_SCREEN)('each tap plays a turn on %s', async (screen) => {
  const game = await open(screen);
  await game.press('Play');
  await game.press('Show AI thinking');
  await game.tap({ x: 3, y: 3 });
  await eventually(() => game.status()).toBe('That is a wall.');
  await game.tap({ x: 5, y: 8 });
  await game.tap({ x: 5, y: 7 });
  await eventually(() => game.score('Turn')).toBe('2/50');
  await game.press(/^Random walkers/);
  await eventually(() => game.status()).toContain('wander');
});

test('the keys fire and wait, up to a loss and a restart', async () => {
  const game = await open('desktop');
  await game.press('Play');
  await game.page.keyboard.press('Shift+ArrowDown');
  await eventually(() => game.score('Charges')).toBe('2/3');
  for (let turn = 0; turn < 30; turn++) await game.page.keyboard.press('e');
  await eventually(() => game.outcome()).toBe('lost');
  expect(await game.status()).toBe('The game is over.');
  await game.page.locator('.ending button:focus').waitFor();
  await game.page.keyboard.press('Enter');
  await eventually(() => game.score('Turn')).toBe('0/50');
  expect(await game.outcome()).toBe('playing');
  expect(await game.status()).toContain('The undead head');
  const back = game.page.getByRole('link');
  expect([await back.innerText(), await back.getAttribute('href')]).toEqual(['All games', '../']);
});
