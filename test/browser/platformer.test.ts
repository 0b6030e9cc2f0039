import { expect, it } from 'vitest';
import { levelNumber } from '../../apps/games/platformer/rules.js';
import { eventually, EVERY_SCREEN, useGame, type GamePage } from '../support/game-page.js';

const open = useGame('platformer');

const tookGem = (game: GamePage) => eventually(() => game.score('Gems')).not.toMatch(/^0\//);
const fell = (game: GamePage) => eventually(() => game.score('Hearts')).toContain('♡');

/** Where the world's origin is on the page: it moves left as the camera follows the hero. */
const scroll = async (game: GamePage) => (await game.locate({ x: 0, y: 0 })).x;

async function placeOn(game: GamePage, selector: string, across: number) {
  const { x, y, width, height } = (await game.page.locator(selector).boundingBox())!;
  return { x: x + width * across, y: y + height / 2 };
}

it('runs and jumps by the keys, and restarts', async () => {
  const game = await open('desktop');
  const { keyboard } = game.page;
  await game.press('Play');
  expect(await game.score('Time')).toBe('0.0');
  await keyboard.down('ArrowRight');
  await eventually(() => game.status()).toMatch(/wakes in [1-4]|after you/);
  // A step in the ground has stopped the hero, and only a jump leads on to the pit.
  expect(await game.score('Hearts')).not.toContain('♡');
  await keyboard.press('Space', { delay: 200 });
  await eventually(() => scroll(game)).toBeLessThan(-20);
  await keyboard.up('ArrowRight');
  await game.press('Restart');
  await eventually(() => game.score('Time')).toBe('0.0');
});

it.each(EVERY_SCREEN)('has the hero in view before play begins, on a %s screen', async (screen) => {
  const game = await open(screen);
  const { y } = await game.locate(levelNumber(1).start);
  const stage = (await game.page.locator('.stage').boundingBox())!;
  expect(y).toBeGreaterThan(stage.y);
  expect(y).toBeLessThan(stage.y + stage.height);
});

it('runs and jumps after a held mouse', async () => {
  const game = await open('desktop');
  await game.press('Play');
  await game.hold([{ x: 900, y: 200 }], () => tookGem(game));
});

it.each(['portrait', 'landscape'] as const)('runs and jumps with two thumbs in %s', async (screen) => {
  const game = await open(screen);
  await game.press('Play');
  const touchPoints = [
    { id: 0, ...(await placeOn(game, '.cross', 0.9)) },
    { id: 1, ...(await placeOn(game, '.jump', 0.5)) },
  ];
  const session = await game.page.context().newCDPSession(game.page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await game.hurry();
  await tookGem(game);
  await fell(game);
});

it('hands over to the bot, which wins, and goes on to the next level', async () => {
  const game = await open('desktop');
  await game.press('Play');
  await game.press('Let the bot play');
  expect(await game.page.getByRole('switch').isChecked()).toBe(true);
  await game.hurry();
  await eventually(() => game.outcome()).toBe('won');
  await game.hurry(false);
  expect(await game.status()).toBe('The game is over.');
  await game.page.getByRole('alert').getByRole('button', { name: 'Next level' }).click();
  await eventually(() => game.score('Level')).toBe('2');
  await game.page.keyboard.press('ArrowLeft');
  await eventually(() => game.status()).toMatch(/chaser/);
});
