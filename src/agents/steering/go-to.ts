import { checkFlag, checkNumber, checkOptions, unexpected } from '../../core/check.js';
import type { Flow } from '../surfaces/surface.js';
import { travel } from '../travel/journey-runner.js';
import type { Behaviour } from './behaviour.js';
import { described, Live } from './recipe.js';
import { checkTarget, TargetReader, type Target } from './target.js';

export interface ArriveOptions {
  /**
   * Stop this far from the target. The agent has then arrived only when it is in range: many with one target spread
   * round it, and those for whom there is no room wait.
   *
   * It is the straight distance from the agent's centre, where a finder's `within` counts steps. So to work on a wall
   * from any of the eight cells around it, give 1.5 cells.
   *
   * Without it, an agent as the target is reached on touching it, and the two do not avoid each other. Those who are
   * sent to one point stop against the first to get there.
   */
  readonly within?: number;
}

export interface GoToOptions extends ArriveOptions {
  /** If the target cannot be reached, go as near as possible before reporting it. The default is true. */
  readonly closest?: boolean;
}

function checkStop(name: string, options: ArriveOptions, more: readonly string[] = []): number | undefined {
  checkOptions(name, options, ['within', ...more]);
  return options.within === undefined ? undefined : checkNumber('within', options.within, 0);
}

/**
 * To the target by the finder's path, and to a stop there; of several, to the nearest by path. It re-plans when the
 * map, a cost layer or the target changes. With no finder it goes straight, and a wall that stops it is `'no-route'`.
 *
 * In a `blend`, leave the weight of this, `arrive` and `follow` at 1, which their braking counts on.
 */
export function goTo<Data>(target: Target<Data>, options: GoToOptions = {}): Behaviour<Data> {
  checkTarget(target);
  const within = checkStop('goTo', options, ['closest']);
  const closest = checkFlag('closest', options.closest ?? true);
  return described('goTo', [new Live(target), { within, closest }], (agent) =>
    travel(agent, { target: new TargetReader(target, agent), searches: true, within, closest }),
  );
}

/** As {@link goTo}, but in a straight line, with no search. A wall that stops it is reported as `'no-route'`. */
export function arrive<Data>(target: Target<Data>, options: ArriveOptions = {}): Behaviour<Data> {
  checkTarget(target);
  const within = checkStop('arrive', options);
  return described('arrive', [new Live(target), { within }], (agent) =>
    travel(agent, { target: new TargetReader(target, agent), within }),
  );
}

/** Down a flow field of the agent's grid or world, to a stop at the centre of a goal cell. It sees the field change. */
export function follow(field: Flow, options: ArriveOptions = {}): Behaviour {
  if (typeof field?.next !== 'function' || typeof field.distanceAt !== 'function') {
    throw unexpected('field', field, 'a flow field');
  }
  const within = checkStop('follow', options);
  return described('follow', [field, { within }], (agent) => travel(agent, { field, within }));
}
