import { test } from 'vitest';
import { eventually, EVERY_SCREEN, useGame } from '../support/game-page.js';

const open = useGame('spacewar');

test.each(EVERY_SCREEN)('ships are selected and sent to mine on %s', async (screen) => {
  const game = await open(screen);
  await game.press('Play');
  await game.tap({ x: 130, y: 340 });
  await eventually(() => game.score('Selected')).toBe('1');
  await game.tap({ x: 130, y: 340 });
  await eventually(() => game.score('Selected')).toBe('0');
  await game.drag({ x: 70, y: 260 }, { x: 200, y: 420 });
  await eventually(() => game.score('Selected')).toBe('3');
  await game.tap({ x: 170, y: 590 });
  await game.hurry();
  await eventually(() => game.score('Crystals')).toBe('1/6');
  await game.press('Show AI thinking');
  await game.press('Restart');
  await eventually(() => game.score('Crystals')).toBe('0/6');
});
