import { checkOptions } from '../../core/check.js';
import { networkOf, type NetworkFinder } from '../../fields/arguments.js';
import { seededRandom, type Random } from '../../random/index.js';
import { waiting, type Intent, type Turn, type TurnTaker } from './intent.js';
import { ONE_STEP, TurnContext } from './turn-context.js';

/** Options of a {@link RandomWalker}. */
export interface RandomWalkerOptions {
  /** The default is 0. */
  readonly seed?: number;
}

/** Takes one step a turn, to any neighbour that is free or holds a target, all equally likely. */
export class RandomWalker<Place> implements TurnTaker<Place> {
  private readonly random: Random;

  constructor(
    readonly finder: NetworkFinder<Place>,
    options: RandomWalkerOptions = {},
  ) {
    networkOf(finder);
    checkOptions('The walker', options, ['seed']);
    this.random = seededRandom(options.seed ?? 0);
  }

  /**
   * What a unit at `from` should do. A goal does not attract it. Once it comes upon the goal, though, it stays
   * there, or keeps attacking.
   */
  decide<Target extends Place = Place>(
    from: Place,
    goal?: Place,
    turn: Turn<Place, Target> = {},
  ): Intent<Place, Target> {
    const context = new TurnContext(this.finder.network, from, goal, turn);
    if (context.arrival) return context.arrival;
    const exits = context.freeExits();
    if (exits.length === 0) return waiting('blocked');
    return context.follow([exits[Math.floor(this.random() * exits.length)].node], ONE_STEP);
  }
}
