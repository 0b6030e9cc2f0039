import { expect, test } from 'vitest';
import { distance } from '../../apps/games/shared/numbers.js';
import { SpacewarGame, HULL, SWARM_TIME } from '../../apps/games/spacewar/rules.js';
import { FLEET, GATE, MESH } from '../../apps/games/spacewar/sector.js';

const places = (ships) => ships.map(({ x, y, heading }) => ({ x, y, heading }));

/** A battle in which all but one raider are held far away. */
function duel(shipAt, raiderAt) {
  const game = new SpacewarGame();
  const [[ship], [raider]] = [game.ships, game.raiders];
  for (const other of game.raiders) other.steer(() => () => undefined);
  game.raiders.forEach((other, i) => other.teleport({ x: 970, y: 30 + 40 * i }));
  ship.data.loadedAt = Infinity;
  ship.teleport(shipAt);
  raider.teleport(raiderAt);
  return { game, ship, raider };
}

test('two wings that mine every crystal and run for the gate win, and never touch a rock', () => {
  const game = new SpacewarGame();
  let left = Infinity;
  while (!game.outcome && game.time < 120) {
    if (game.crystals.length < left) {
      left = game.crystals.length;
      const unclaimed = [...game.crystals];
      for (const wing of [game.ships.slice(0, 3), game.ships.slice(3)].filter(({ length }) => length > 0)) {
        unclaimed.sort((a, b) => distance(a, wing[0]) - distance(b, wing[0]));
        game.send(wing, unclaimed.shift() ?? game.crystals[0] ?? GATE);
      }
    }
    game.update(0.25);
    for (const ship of game.ships) expect(distance(ship, MESH.snap(ship)!)).toBeLessThan(1);
  }
  expect(game.outcome).toBe('won');
});

test('raiders patrol, then swarm, and destroy a fleet that does nothing', () => {
  const game = new SpacewarGame();
  game.update(SWARM_TIME - 1);
  expect(game.raiders.map(({ data }) => data.isHunting)).toEqual(Array(6).fill(false));
  game.update(2);
  expect(game.raiders.map(({ data }) => data.isHunting)).toEqual(Array(6).fill(true));
  while (!game.outcome && game.time < 120) game.update(1);
  expect(game.outcome).toBe('lost');
});

test('taps and boxes select ships, and never raiders', () => {
  const game = new SpacewarGame();
  game.tap(game.raiders[0]);
  expect(game.selected.size).toBe(0);
  game.tap(FLEET[0]);
  expect([...game.selected]).toEqual([game.ships[0]]);
  game.tap(FLEET[0]);
  expect(game.selected.size).toBe(0);
  game.selectBox({ x: 1000, y: 680 }, { x: 70, y: 0 });
  expect([...game.selected]).toEqual(game.ships.slice(0, 3));
});

/** The fleet by the gate, with every raider held far away. */
function atTheGate() {
  const game = new SpacewarGame();
  game.raiders.forEach((raider, i) => {
    raider.steer(() => () => undefined);
    raider.teleport({ x: 30, y: 200 + 40 * i });
  });
  game.ships.forEach((ship, i) => {
    ship.teleport({ x: 600 + 45 * i, y: 320 });
    game.selected.add(ship);
  });
  return game;
}

test.each([
  [0, 0],
  [42, 0],
  [-42, 0],
  [0, -42],
  [30, 30],
])('every ship escapes after a tap %i, %i from the centre of the open gate', (x, y) => {
  const game = atTheGate();
  game.crystals = [];
  game.tap({ x: GATE.x + x, y: GATE.y + y });
  game.update(10);
  expect(game.escaped).toBe(FLEET.length);
});

test('ships that wait at the gate go in when it opens, unless they were sent elsewhere', () => {
  const game = atTheGate();
  game.tap({ x: GATE.x + 30, y: GATE.y + 30 });
  const [miner] = game.ships;
  game.crystals = [{ x: 610, y: 215, mined: 0 }];
  game.send([miner], game.crystals[0]);
  game.update(5);
  expect(game.escaped).toBe(0);
  game.update(8);
  expect(game.ships).toEqual([miner]);
});

test('a tap on a crystal beside a ship is an order, and one with no ship selected says so', () => {
  const game = new SpacewarGame();
  const [[miner, helper], [crystal]] = [game.ships, game.crystals];
  expect(game.tap(crystal, 40)).toMatch(/No ship is selected/);
  miner.teleport({ x: crystal.x + 30, y: crystal.y });
  game.tap(helper);
  game.tap(crystal, 40);
  expect([[...game.selected], helper.status]).toEqual([[helper], 'moving']);
});

test('the frame rate changes nothing', () => {
  const [slow, fast] = [20, 144].map((rate) => {
    const game = new SpacewarGame();
    game.send(game.ships, { x: 610, y: 215 });
    for (let frame = 0; frame < 6 * rate; frame++) game.update(1 / rate);
    return [places(game.ships), places(game.raiders), game.kills];
  });
  expect(fast).toEqual(slow);
});

test('a ship gives a raider on its course a wide berth', () => {
  const { game, ship, raider } = duel({ x: 385, y: 200 }, { x: 385, y: 340 });
  game.send([ship], { x: 400, y: 560 });
  let least = Infinity;
  for (let i = 0; i < 200; i++) {
    game.update(0.05);
    least = Math.min(least, distance(ship, raider));
  }
  expect(least).toBeGreaterThan(45);
});

test.each([
  ['nose to tail they collide', { x: 425, y: 150 }, HULL - 1],
  ['as near, beside the narrow nose, they do not', { x: 420, y: 165 }, HULL],
])('ships have real shapes: %s', (_, raiderAt, hull) => {
  const { game, ship, raider } = duel({ x: 400, y: 150 }, raiderAt);
  raider.heading = ship.heading = 0;
  game.update(0.01);
  expect(ship.data.hull).toBe(hull);
});
