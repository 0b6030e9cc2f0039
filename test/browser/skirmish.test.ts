import { expect, test } from 'vitest';
import { eventually, useGame } from '../support/game-page.js';

const open = useGame('skirmish');

test.each(['portrait', 'landscape'] as const)(
  'units are selected and sent, and barricades saved, on %s',
  async (screen) => {
    const game = await open(screen);
    await game.press('Play');
    await game.tap({ x: 10.6, y: 21.4 });
    await eventually(() => game.score('Selected')).toBe('25');
    await game.press('Wedge');
    await game.tap({ x: 22, y: 18 });
    await game.press('Show AI thinking');
    await game.press('Save');
    await game.press('Build barricades');
    await game.tap({ x: 22.5, y: 12.5 });
    await eventually(() => game.status()).toContain('11 left');
    await game.press('Load');
    await eventually(() => game.status()).toContain('12 left');
    expect(await game.score('Blue')).toBe('100');
  },
);

test('a lost battle cannot be saved, and Load goes on with the one that was', async () => {
  const game = await open('desktop');
  const save = game.page.getByRole('button', { name: 'Save', exact: true });
  await game.press('Play');
  await game.press('Save');
  await game.hurry();
  // Units that have just had an order do not strike back, so a stream of orders loses the battle.
  for (let orders = 0; (await game.outcome()) === 'playing'; orders++) {
    await game.press('Select all');
    await game.tap({ x: 54, y: orders % 2 ? 16 : 19 });
  }
  await game.hurry(false);
  expect([await game.outcome(), await save.isDisabled()]).toEqual(['lost', true]);
  await game.press('Load the save');
  await eventually(() => game.score('Blue')).toBe('100');
  expect([await game.outcome(), await save.isDisabled()]).toEqual(['playing', false]);
  await game.tap({ x: 10.6, y: 21.4 });
  await eventually(() => game.status()).toBe('Tap a point to march there.');
});
