import type { Point } from 'pathwright';
import { stepsBetween, type GeneratorGame } from '../../apps/games/generator/rules.js';

/**
 * Fires when it can, strikes what is next to it, and otherwise keeps by the generator.
 * Plays one turn, and returns the direction that it fired in or the cell that it tapped.
 */
export function defend(game: GeneratorGame): { fired: Point } | { tapped: Point } {
  const { player, generator } = game;
  const undead = game.undead.toSorted((a, b) => stepsBetween(a, generator) - stepsBetween(b, generator));
  const inLine = undead.find((one) => game.aimAt(one) && (stepsBetween(one, player) > 1 || one.health > 1));
  if (inLine) {
    const fired = game.aimAt(inLine)!;
    game.fire(fired);
    return { fired };
  }
  const close =
    undead.find((one) => stepsBetween(one, player) === 1) ??
    undead.find((one) => stepsBetween(one, generator) <= 2);
  const [wanted, here] = [close ?? generator, player].map(({ x, y }) => ({ x, y }));
  if (game.choose(wanted) === undefined) return { tapped: wanted };
  game.choose(here);
  return { tapped: here };
}
