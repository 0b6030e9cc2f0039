import { expect, test } from 'vitest';
import { BARRICADES, Skirmish } from '../../apps/games/skirmish/rules.js';

function play(game, seconds, each = () => {}) {
  for (let frame = 0; frame < 10 * seconds && !game.outcome; frame++) {
    game.update(0.1);
    each();
  }
}

test('a company crosses the bridge in formation, on dry ground', () => {
  const game = new Skirmish();
  const { crowd, grid } = game;
  for (const unit of game.army('red').slice(0, -1)) crowd.remove(unit);
  game.tap({ x: 11, y: 21 }, 1);
  game.tap({ x: 36, y: 17 }, 1);
  const company = [...game.selected];
  play(game, 22, () =>
    expect(company.every((unit) => grid.costAt(crowd.cellAt(unit)) < Infinity)).toBe(true),
  );
  expect(company.filter(({ status, x }) => status === 'arrived' && x > 33)).toHaveLength(25);
});

test('an order or a barricade that is refused says why', () => {
  const game = new Skirmish();
  const grass = game.grid.cellsWith('.');
  expect(game.tap({ x: 22, y: 18 }, 1)).toMatch(/Nobody is selected/);
  expect(game.build(game.grid.cellsWith('w')[0])).toMatch(/grass/);
  for (const cell of grass.slice(0, BARRICADES)) expect(game.build(cell)).toBeUndefined();
  expect(game.build(grass[BARRICADES])).toMatch(/in use/);
  expect(game.build(grass[0])).toBeUndefined();
});

test('a battle goes the same way again after it is loaded', () => {
  const game = new Skirmish();
  const battle = () => {
    game.build({ x: 33, y: 18 });
    play(game, 5);
    return game.crowd.agents.map(({ id, x, y, data }) => [id, x, y, data.health]);
  };
  game.selectBox({ x: 0, y: 0 }, { x: 20, y: 36 });
  game.tap({ x: 40, y: 18 }, 1);
  play(game, 15);
  game.save();
  const first = battle();
  game.load();
  expect(first.length).toBeLessThan(game.crowd.agents.length);
  expect(battle()).toEqual(first);
});
