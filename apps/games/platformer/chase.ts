/** The hero and the chaser as one state, which both the game and its bot step. Lengths are in tiles. */
import type { ButtonGame, Follower } from 'pathwright/platformer';
import { buttonGame } from '../../../examples/platformer/bots.js';
import { INVULNERABLE_FRAMES, type Simulation, type State } from '../../../examples/platformer/simulation.js';
import { distance } from '../shared/numbers.js';

/** The frames for which the chaser is dazed after any contact. */
const STUN_FRAMES = 240;
const BITE_RANGE = 0.75;
const STOMP_BOUNCE = 0.3;

/** It is never changed, so that a search can go on from it many times. */
export interface Chase {
  readonly hero: State;
  readonly chaser: Follower;
  /** The frames until the chaser moves. */
  readonly rest: number;
}

export function hurt(hero: State): State {
  const hearts = hero.hearts - 1;
  const status = hearts > 0 ? 'playing' : 'dead';
  return { ...hero, hearts, status, safeUntil: hero.frame + INVULNERABLE_FRAMES };
}

/** The chaser's frame, once the hero has moved to `hero`. It bites, unless it is landed on. */
export function chaseAfter(hero: State, { chaser, rest }: Omit<Chase, 'hero'>): Chase {
  // Dazed in mid-air, it still finishes its jump.
  if (rest === 0 || chaser.body.footing === 'air') (chaser = chaser.clone()).step(hero);
  if (rest > 0) return { hero, chaser, rest: rest - 1 };
  if (hero.status !== 'playing' || distance(hero, chaser.body) >= BITE_RANGE) return { hero, chaser, rest };
  if (hero.vy > 0 && hero.y < chaser.body.y - 0.25) hero = { ...hero, vy: -STOMP_BOUNCE };
  else if (hero.frame >= hero.safeUntil) hero = hurt(hero);
  return { hero, chaser, rest: STUN_FRAMES };
}

/** The example's game for a `ButtonController`, with the chaser in every future. */
export function chaseGame(simulation: Simulation): ButtonGame<Chase> {
  const game = buttonGame(simulation);
  return {
    buttons: game.buttons,
    topSpeed: game.topSpeed,
    step: (chase, buttons) => chaseAfter(game.step(chase.hero, buttons), chase),
    progress: ({ hero }) => game.progress(hero),
    key: ({ hero }) => game.key(hero),
    isWon: ({ hero }) => hero.status === 'won',
    isDead: ({ hero }) => hero.status === 'dead',
    damage: ({ hero }) => simulation.start.hearts - hero.hearts,
  };
}
