import { readFileSync } from 'node:fs';
import { packLevel, readLevel, stringifyLevel } from 'pathwright/formats';
import { expect, it } from 'vitest';
import { LEVELS } from '../../apps/games/tower-defence/levels.js';
import { Maze } from '../../apps/games/tower-defence/maze.js';
import { TILE } from '../../apps/games/tower-defence/tuning.js';
import { eventually, EVERY_SCREEN, useGame, type GamePage } from '../support/game-page.js';
import { TWO_TILESETS } from '../support/two-tilesets.js';

const open = useGame('tower-defence');
const cell = (x: number, y: number) => ({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE });
const linkTo = async (text: string) => `#level=${packLevel(await readLevel(text))}`;
const gold = (game: GamePage) => eventually(() => game.score('Gold'));

async function chooseFile(game: GamePage, name: string, text: string) {
  const chooser = game.page.waitForEvent('filechooser');
  await game.press(/Open a level file|Choose that file/);
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

it.each(EVERY_SCREEN)('builds, upgrades, sells and fights on a %s screen', async (screen) => {
  const game = await open(screen);
  await game.press('Play');
  await gold(game).toBe('100');
  await game.tap(cell(2, 4));
  await gold(game).toBe('90');
  await game.tap(cell(2, 4));
  await eventually(() => game.status()).toContain('upgrade it for 20 gold');
  expect(await game.score('Gold')).toBe('90');
  await game.tap(cell(2, 4));
  await gold(game).toBe('70');
  await game.press(/Cannon/);
  await game.tap(cell(4, 3));
  await gold(game).toBe('35');
  await game.press(/Sell/);
  await game.tap(cell(4, 3));
  await gold(game).toBe('70');
  await game.press('Show AI thinking');
  await game.press('Send wave 1');
  await game.hurry();
  await eventually(async () => Number(await game.score('Gold'))).toBeGreaterThan(70);
  await game.press('Restart');
  await gold(game).toBe('100');
  expect(await game.score('Wave')).toBe('0/8');
});

it('plays a linked level, refuses to seal it, loses, and starts again', async () => {
  const game = await open('desktop', await linkTo('S.G\n...'));
  await game.press('Play');
  await game.tap(cell(1, 0));
  await gold(game).toBe('90');
  await game.tap(cell(1, 1));
  await eventually(() => game.status()).toMatch(/seal/);
  expect(await game.score('Gold')).toBe('90');
  await game.press('Fast');
  await game.hurry();
  await game.press('Send wave 1');
  await game.press('Send wave 2');
  await eventually(() => game.outcome()).toBe('lost');
  await game.press('Play again');
  await eventually(() => game.score('Lives')).toBe('10');
  expect(await game.outcome()).toBe('playing');
});

it('says why a link or a file cannot be played, and opens a saved hex level', async () => {
  const game = await open('portrait', (await linkTo('S..\n..G')).slice(0, -9));
  const problem = () => eventually(() => game.page.getByRole('alert').innerText());
  await problem().toMatch(/linked level cannot be played.*cut short/);
  await chooseFile(game, '<b>wall.txt', 'S#G');
  await problem().toMatch(/“<b>wall.txt” cannot be played. No way leads/);
  await chooseFile(game, 'nests.level.json', stringifyLevel(LEVELS[1]));
  await eventually(() => game.status()).toMatch(/Twin nests/);
  await game.press('Play');
  const { layout, exits } = new Maze(LEVELS[1]);
  await game.tap(layout.toPixel(exits[0]));
  await eventually(() => game.status()).toMatch(/stay clear/);
});

it('finds the map among the files that are chosen with it', async () => {
  const game = await open('desktop');
  await game.press('Play');
  await game.press('Levels');
  const file = (name: string, buffer: Buffer) => ({ name, mimeType: 'text/plain', buffer });
  const map = file('village.tmx', readFileSync('examples/levels/village.tmx'));
  const tileset = file('VILLAGE.TSJ', readFileSync('examples/levels/village.tsj'));
  const input = game.page.locator('input[type=file]');
  await input.setInputFiles(map);
  await eventually(() => game.page.getByRole('alert').innerText()).toContain('also needs village.tsj');
  await game.press('Close');
  await game.press('Levels');
  await input.setInputFiles([file('tiles.png', Buffer.from([0])), tileset, map]);
  await game.page.getByRole('dialog').waitFor({ state: 'hidden' });
});

it('asks for each of two tilesets of one name', async () => {
  const game = await open('portrait');
  await game.press('Play');
  await game.press('Levels');
  await chooseFile(game, 'map.tmj', TWO_TILESETS['map.tmj']);
  for (const path of ['ground/tileset.tsj', 'walls/tileset.tsj']) {
    await eventually(() => game.page.getByRole('alert').innerText()).toContain(`also needs ${path}`);
    await chooseFile(game, 'tileset.tsj', TWO_TILESETS[path]);
  }
  await game.page.getByRole('dialog', { name: 'Levels' }).waitFor({ state: 'hidden' });
});

it('does one thing for a double click, even one that begins on the help card', async () => {
  const game = await open('desktop');
  await gold(game).toBe('100');
  await game.page.getByRole('button', { name: 'Play', exact: true }).dblclick();
  const { x, y } = await game.locate(cell(2, 4));
  await game.page.mouse.dblclick(x, y);
  await eventually(() => game.status()).toBe('An upgrade costs 20 gold. Tap the tower to select it.');
  expect(await game.score('Gold')).toBe('90');
});

it.each(['portrait', 'landscape'] as const)(
  'zooms and pans by two fingers, and builds nothing, in %s',
  async (screen) => {
    const game = await open(screen);
    await game.press('Play');
    await gold(game).toBe('100');
    const cells = [cell(8, 5), cell(10, 5)];
    const places = () => Promise.all(cells.map((one) => game.locate(one)));
    const expectUnder = (fingers) =>
      eventually(places).toEqual(
        fingers.map(({ x, y }) => ({ x: expect.closeTo(x, -1), y: expect.closeTo(y, -1) })),
      );

    // One finger stays where it is, as in a tap.
    const [still, moving] = await places();
    const spread = [still, { x: 2 * moving.x - still.x, y: 2 * moving.y - still.y }];
    await game.fingers([still, moving], spread);
    await expectUnder(spread);
    const shifted = (by: number) => spread.map(({ x, y }) => ({ x: x - by, y: y - by }));
    await game.fingers(spread, shifted(10), shifted(20), shifted(30));
    await expectUnder(shifted(30));

    await game.tap(cells[0]);
    await gold(game).toBe('90');
    await game.tap(cells[0]);
    await eventually(() => game.status()).toContain('upgrade it for 20 gold');
  },
);

it('zooms, and pans by a drag that builds nothing', async () => {
  const game = await open('portrait');
  await game.press('Play');
  await gold(game).toBe('100');
  const place = async () => (await game.locate(cell(8, 5))).y;
  const whole = await place();
  await game.press('Zoom');
  await eventually(place).toBeLessThan(whole - 10);
  const zoomed = await place();
  await game.drag(cell(8, 5), cell(11, 5));
  await eventually(place).toBeGreaterThan(zoomed + 50);
  expect(await game.score('Gold')).toBe('100');
});
