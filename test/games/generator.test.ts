import { expect, test } from 'vitest';
import {
  DAWN,
  fateOfGenerator,
  GeneratorGame,
  stepsBetween,
  unguardedGame,
  YARD,
} from '../../apps/games/generator/rules.js';
import { defend } from './generator-defence.js';

const zombie = (x, y, health = 1) => ({ x, y, health, fullHealth: health });

test.each([1, 2, 3])('a good defence lasts until dawn, and nobody shares a cell (night %i)', (seed) => {
  const game = new GeneratorGame('traffic', seed);
  while (!game.outcome) {
    defend(game);
    const units = [game.player, game.generator, ...game.undead];
    expect(new Set(units.map(({ x, y }) => `${x},${y}`)).size).toBe(units.length);
    expect(units.map((unit) => YARD.costAt(unit))).not.toContain(Infinity);
  }
  expect([game.outcome, game.turn]).toEqual(['won', DAWN]);
});

test('a player who only waits loses, and then nothing moves', () => {
  const game = new GeneratorGame();
  while (!game.outcome) game.wait();
  const { turn } = game;
  game.wait();
  expect([game.outcome, game.turn]).toEqual(['lost', turn]);
});

test('pathfinders wreck an unguarded generator that outlasts random walkers', () => {
  expect(unguardedGame('traffic').generator.health).toBe(0);
  expect(unguardedGame('random').outcome).toBe('won');
});

test('the undead attack the player who is in their way, and the generator', () => {
  const game = new GeneratorGame();
  game.undead = [zombie(5, 7), zombie(4, 5)];
  game.wait();
  expect([game.player.health, game.generator.health]).toEqual([5, 11]);
});

test('traffic sends the undead from one grave through different doors', () => {
  const game = new GeneratorGame();
  const sides = new Set();
  for (let i = 0; i < 3; i++) {
    const walker = zombie(0, 0);
    while (stepsBetween(walker, game.generator) > 1) {
      game.undead = [walker];
      game.wait();
    }
    sides.add(`${walker.x},${walker.y}`);
  }
  expect(sides.size).toBeGreaterThan(1);
});

test('an arc fells a whole line up to a wall, and the generator gives the charge back', () => {
  const game = new GeneratorGame();
  game.undead = [zombie(5, 7), zombie(5, 8, 2), zombie(5, 10)];
  game.choose({ x: 5, y: 8 });
  expect([game.slain, game.charges]).toEqual([2, 2]);
  game.choose(game.generator);
  expect(game.charges).toBe(3);
});

test('the panel says what became of the generator, and names no winner', () => {
  expect(fateOfGenerator(unguardedGame('traffic'))).toMatch(/^Generator falls on turn \d+$/);
  expect(fateOfGenerator(unguardedGame('random'))).toBe('Generator lasts until dawn');
});

test('a move that cannot be made says why, and costs no turn', () => {
  const game = new GeneratorGame();
  const left = { x: -1, y: 0 };
  expect(game.choose({ x: 3, y: 3 })).toMatch(/wall/);
  expect(game.choose({ x: -1, y: 4 })).toMatch(/outside/);
  expect(game.choose({ x: 5, y: 11 })).toMatch(/outside/);
  Object.assign(game.player, { x: 4, y: 6 });
  expect(game.step(left)).toMatch(/wall/);
  expect(game.fire(left)).toMatch(/no room/);
  game.undead = [zombie(4, 5), zombie(5, 6)];
  expect(game.choose({ x: 0, y: 5 })).toMatch(/block every way/);
  game.charges = 0;
  expect(game.fire({ x: 1, y: 0 })).toMatch(/no charge/);
  expect(game.turn).toBe(0);
  expect([game.choose({ x: 5, y: 6 }), game.turn]).toEqual([undefined, 1]);
});
