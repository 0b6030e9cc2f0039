import { Follower } from 'pathwright/platformer';
import { describe, expect, it } from 'vitest';
import { HANDOVER_GRACE, levelNumber, PlatformerGame } from '../../apps/games/platformer/rules.js';
import { levelFromText } from '../../examples/platformer/level.js';
import { HEARTS, JUMP, RIGHT } from '../../examples/platformer/simulation.js';

const runOn = (rows: string) => new PlatformerGame(levelFromText(rows.replaceAll('/', '\n')));
const SKY = `${'.'.repeat(24)}/`.repeat(6);
const PIT = `${SKY}.S....................G./########......##########`;

function playUntil(
  game: PlatformerGame,
  input: number | 'bot',
  isDone = () => game.state.status !== 'playing',
) {
  for (let frame = 0; frame < 7200 && !isDone(); frame++) game.step(input);
  return game.state;
}

describe('a run', () => {
  it.each([1, 2, 3, 7])('is won by the bot on level %i, with gems taken on the way', (number) => {
    const game = new PlatformerGame(levelNumber(number));
    expect(playUntil(game, 'bot').status).toBe('won');
    expect(game.gems.size).toBeLessThan(game.gemCount);
  });

  it('is won by the bot when it takes over from a player', () => {
    const game = new PlatformerGame(levelNumber(1));
    playUntil(game, RIGHT | JUMP, () => game.clock === 20);
    expect(playUntil(game, 'bot').status).toBe('won');
  });

  it('waits for the first move, and is then lost to the chaser by standing still', () => {
    const game = new PlatformerGame(levelNumber(1));
    expect(playUntil(game, 0)).toMatchObject({ status: 'playing', hearts: HEARTS });
    playUntil(game, RIGHT, () => game.clock === 20);
    expect(playUntil(game, 0)).toMatchObject({ status: 'dead', hearts: 0, footing: 'ground' });
  });

  it('costs a heart for each fall, and gives a run-up and a moment to let go', () => {
    const game = runOn(PIT);
    expect(playUntil(game, RIGHT, () => game.state.hearts < HEARTS)).toMatchObject({
      status: 'playing',
      x: 4.5,
      y: 7,
    });
    for (let frame = 0; frame < 30; frame++) game.step(RIGHT);
    expect(game.state.x).toBe(4.5);
    expect(playUntil(game, RIGHT)).toMatchObject({ status: 'dead', hearts: 0 });
  });

  it.each([
    [4, 'won'],
    [12, 'dead'],
  ])('with a jump %i frames after the ledge is %s', (late, status) => {
    const game = runOn(PIT);
    playUntil(game, RIGHT, () => game.state.footing === 'air');
    for (let frame = 0; frame < late; frame++) game.step(RIGHT);
    expect(playUntil(game, RIGHT | JUMP).status).toBe(status);
  });

  it('has a chaser that jumps a pit after the player', () => {
    const game = runOn(PIT);
    playUntil(game, RIGHT, () => game.state.x > 8);
    playUntil(game, RIGHT | JUMP, () => game.state.x > 16);
    playUntil(game, 0, () => game.state.hearts < HEARTS);
    expect(game.chaser.body.x).toBeGreaterThan(15);
    expect(game.chaserRest).toBeGreaterThan(0);
  });

  it('lets the player daze the chaser by landing on it', () => {
    const game = runOn(PIT);
    playUntil(game, JUMP, () => game.state.vy > 0.3);
    game.chaserRest = 0;
    playUntil(game, 0, () => game.chaserRest > 0);
    expect(game.state.hearts).toBe(HEARTS);
    expect(game.state.vy).toBeLessThan(0);
  });
});

describe('the bot', () => {
  it('gets past a chaser that stands between it and the flag, unhurt', () => {
    const game = runOn(`${'.'.repeat(80)}/`.repeat(6) + `.S${'.'.repeat(76)}G./${'#'.repeat(80)}`);
    game.chaser = new Follower(game.chaser.graph, { x: 50, y: 6 });
    game.chaserRest = 0;
    expect(playUntil(game, 'bot')).toMatchObject({ status: 'won', hearts: HEARTS });
    expect(game.chaser.body.x).not.toBe(50.5);
  });

  const plights = {
    'falling into a pit': (game) => playUntil(game, RIGHT, () => game.state.y > 7.5),
    'about to be bitten': (game) => {
      playUntil(game, RIGHT, () => game.state.x > 5);
      playUntil(game, 0, () => game.state.x - game.chaser.body.x < 0.9);
    },
  };
  it.each(Object.keys(plights))('wins on the last heart when it is handed a hero %s', (plight) => {
    const game = runOn(PIT);
    plights[plight](game);
    game.state = { ...game.state, hearts: 1 };
    expect(playUntil(game, 'bot')).toMatchObject({ status: 'won', hearts: 1 });
  });

  it('keeps its grace to itself', () => {
    const game = runOn(PIT);
    game.step(RIGHT);
    game.step('bot');
    expect(game.state.safeUntil).toBeGreaterThan(HANDOVER_GRACE);
    game.step(RIGHT);
    expect(game.state.safeUntil).toBe(0);
    const { frame, hearts } = playUntil(game, RIGHT, () => game.state.hearts < HEARTS);
    expect([frame < HANDOVER_GRACE, hearts]).toEqual([true, HEARTS - 1]);
  });
});
