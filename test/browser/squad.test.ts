import { test } from 'vitest';
import { eventually, EVERY_SCREEN, useGame } from '../support/game-page.js';

const open = useGame('squad');

test.each(EVERY_SCREEN)('the panel changes plans, and guards react to the player on %s', async (screen) => {
  const game = await open(screen);
  const brute = () => game.page.getByRole('listitem').filter({ hasText: 'Brute' }).innerText();
  await game.press('Play');
  await game.press('Fire');
  await eventually(() => game.status()).toMatch(/No guard is in sight/);
  await eventually(brute).toMatch(/Keep watch\s+patrol/);
  await game.press('patrol');
  await eventually(brute).toContain('no plan for: Keep watch');
  await game.press('patrol');
  await eventually(brute).toMatch(/Keep watch\s+patrol/);
  await game.tap({ x: 1.5, y: 1.5 });
  await game.hurry();
  await eventually(() => game.status()).toMatch(/seen|looking for you/);
  await game.hurry(false);
  await game.press('Show AI thinking');
  await game.press('Restart');
  await eventually(() => game.status()).toContain('All is quiet');
});

test('the keys walk the player out to the guards', async () => {
  const game = await open('desktop');
  await game.press('Play');
  await game.page.keyboard.down('ArrowUp');
  // Up to the wall, and then along it to the door. A frame is never less than a 60th of a second here.
  await game.page.evaluate(async () => {
    for (let frame = 0; frame < 80; frame++) await new Promise(requestAnimationFrame);
  });
  await game.page.keyboard.down('ArrowRight');
  await eventually(() => game.status()).toMatch(/seen|looking for you/);
});
