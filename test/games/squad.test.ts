import { expect, test } from 'vitest';
import { distance } from '../../apps/games/shared/numbers.js';
import { COLONY, EXIT, exitSign, FINDER, nearestOf, placesOf, POSTS } from '../../apps/games/squad/base.js';
import { ACTIONS } from '../../apps/games/squad/actions.js';
import { BODY, SquadGame } from '../../apps/games/squad/rules.js';

const thoughts = ({ runner }) => `${runner.goal?.name}: ${runner.plan.map(({ name }) => name).join(', ')}`;

/** Goes for the nearest drive, and fires at any guard who has seen the player. */
function raid(game: SquadGame) {
  let left = Infinity;
  while (!game.outcome && game.time < 90) {
    if (game.drives.length < left) {
      left = game.drives.length;
      game.player.goTo(left > 0 ? nearestOf(game.drives, game.player) : EXIT);
    }
    game.target ??= game.guards.find(({ seesIntruder }) => seesIntruder);
    game.update(0.25);
  }
  return game.outcome;
}

/** One guard face to face with the player, in the room where the player starts. */
function meet(kind) {
  const game = new SquadGame();
  const guard = game.guards.find((one) => one.kind === kind)!;
  guard.agent.teleport({ x: 5.5, y: 13.5 });
  guard.agent.heading = Math.PI;
  game.update(0.05);
  return { game, guard };
}

test('the heist can be won against guards with every action, given the right moment', () => {
  const wins = [0, 4, 8, 12, 16].some((wait) => {
    const game = new SquadGame();
    game.update(wait);
    return raid(game) === 'won';
  });
  expect(wins).toBe(true);
});

test('a player who stands in the hall is hunted down', () => {
  const game = new SquadGame();
  game.tap({ x: 8.5, y: 7.5 });
  game.update(40);
  expect([game.outcome, game.health]).toEqual(['lost', 0]);
});

test.each([
  ['Trooper', 'fetch weapon, reload, hunt, attack'],
  ['Scout', 'fetch weapon, take cover, reload, hunt, attack'],
  ['Brute', 'charge'],
])('a %s has its own plan for the same goal', (kind, plan) => {
  expect(thoughts(meet(kind).guard)).toBe(`Stop intruder: ${plan}`);
});

test('a hurt scout breaks off to heal, while a trooper fights on', () => {
  const [scout, trooper] = ['Scout', 'Trooper'].map((kind) => {
    const meeting = meet(kind);
    meeting.guard.health = 2;
    meeting.game.update(0.02);
    return meeting;
  });
  expect(thoughts(scout.guard)).toBe('Survive: heal');
  expect(trooper.guard.runner.goal?.name).toBe('Stop intruder');
  scout.game.update(6);
  expect(scout.guard.health).toBe(4);
});

test('switching an action off changes a plan in one tick, and switching it on brings it back', () => {
  const { game, guard } = meet('Trooper');
  game.setEnabled('fetch weapon', false);
  game.update(1 / 60);
  expect(thoughts(guard)).toBe('Stop intruder: charge');
  game.setEnabled('fetch weapon', true);
  game.update(1 / 60);
  expect(guard.runner.action?.name).toBe('fetch weapon');
});

test.each(ACTIONS.map(({ name }) => name))('guards never use "%s" once it is off', (name) => {
  const game = new SquadGame([name]);
  game.tap({ x: 8.5, y: 7.5 });
  for (let i = 0; i < 60; i++) {
    game.update(0.2);
    expect(game.guards.map(({ runner }) => runner.action?.name)).not.toContain(name);
  }
});

test("guards walk the ants' round, post by post", () => {
  expect(POSTS).toEqual(COLONY.best.places);
  expect(POSTS).toEqual(expect.arrayContaining(placesOf('p')));
  const game = new SquadGame();
  const [guard] = game.guards;
  const visited = new Set<number>();
  while (visited.size < POSTS.length && game.time < 120) {
    game.update(0.2);
    if (distance(guard.agent, POSTS[guard.post]) < 0.9) visited.add(guard.post);
  }
  expect([...visited]).toEqual([...POSTS.keys()]);
});

/** A finger's reach on a phone, in cells. */
const FINGER = 1.1;

test('a tap on the floor beside a guard moves the player, and only one on the guard locks on', () => {
  const { game, guard } = meet('Trooper');
  const { x, y } = guard.agent;
  game.tap({ x: x - 0.55, y }, FINGER);
  expect([game.target, game.player.status]).toEqual([undefined, 'moving']);
  game.tap({ x: x - 0.3, y }, FINGER);
  expect(game.target).toBe(guard);
});

test('a tap just beside a drive goes on to it', () => {
  const game = new SquadGame(ACTIONS.map(({ name }) => name));
  game.player.teleport({ x: 4.5, y: 1.5 });
  game.tap({ x: 2.4, y: 1.5 }, FINGER);
  game.update(4);
  expect(game.drives).toHaveLength(2);
});

test('Fire picks a guard in sight over a nearer one behind a wall, or says why it cannot', () => {
  expect(new SquadGame().aimAtNearest()).toMatch(/No guard/);
  const { game, guard } = meet('Trooper');
  game.player.teleport({ x: 1.5, y: 10.5 });
  game.guards[1].agent.teleport({ x: 1.5, y: 7.5 });
  guard.agent.teleport({ x: 6.5, y: 10.5 });
  game.aimAtNearest();
  game.aimAtNearest();
  expect(game.target).toBe(guard);
  game.darts = 0;
  expect(game.aimAtNearest()).toMatch(/no darts/);
});

test.each([false, true])('the player cannot stand on the EXIT sign (turned: %s)', (isTurned) => {
  const sign = exitSign(isTurned);
  expect(distance(sign, FINDER.mesh.snap(sign)!)).toBeGreaterThan(BODY);
});

test('darts stun a guard, who wakes up hurt and goes to heal', () => {
  const { game, guard } = meet('Trooper');
  guard.runner.setEnabled('fetch weapon', false);
  game.tap(guard.agent);
  game.update(2.5);
  expect([guard.isStunned, game.darts < 12]).toEqual([true, true]);
  game.player.teleport({ x: 1.5, y: 10.5 });
  guard.agent.teleport({ x: 11.5, y: 13.5 });
  while (guard.isStunned) game.update(0.1);
  expect(thoughts(guard)).toBe('Recover: heal');
});
