import { checkInteger, checkNumber, checkOptions, unexpected } from '../core/check.js';
import { seededRandom, type Random } from '../random/index.js';

/** How a colony searches. */
export interface ColonyOptions {
  /** The same seed gives the same run, whether you call `step` or `run`. The default is 1. */
  readonly seed?: number;
  /** How many ants set out in each round. The default is 20. */
  readonly ants?: number;
  /**
   * The share of pheromone that is lost each round: above 0, and at most 1. With more, the colony settles sooner.
   * The default is 0.2.
   */
  readonly evaporation?: number;
  /** How strongly ants follow pheromone (alpha), up to 20. The default is 1, and 0 switches pheromones off. */
  readonly pheromoneWeight?: number;
  /** How strongly ants prefer cheap steps (beta), up to 20. The default is 2. */
  readonly costWeight?: number;
}

/** The pheromone between two places. */
export interface Trail<Place> {
  readonly from: Place;
  readonly to: Place;
  /** Above 0 and at most 1. It nears 1 on a way that is the best round after round. */
  readonly level: number;
}

/** Greater powers of small numbers would round to 0. */
const MOST_WEIGHT = 20;

/** What routes and tours share: checked settings, and the way that an ant chooses. */
export class Colony {
  readonly ants: number;
  readonly evaporation: number;
  readonly pheromoneWeight: number;
  readonly costWeight: number;
  readonly random: Random;

  constructor(options: ColonyOptions) {
    checkOptions('options', options, ['seed', 'ants', 'evaporation', 'pheromoneWeight', 'costWeight']);
    const { seed = 1, ants = 20, evaporation = 0.2, pheromoneWeight = 1, costWeight = 2 } = options;
    if (typeof evaporation !== 'number' || !(evaporation > 0 && evaporation <= 1)) {
      throw unexpected('evaporation', evaporation, 'a number above 0 and at most 1');
    }
    this.ants = checkInteger('ants', ants, 1);
    this.evaporation = evaporation;
    this.pheromoneWeight = checkWeight('pheromoneWeight', pheromoneWeight);
    this.costWeight = checkWeight('costWeight', costWeight);
    this.random = seededRandom(seed);
  }

  /** An index below `count`, drawn with a chance in proportion to its weight. */
  draw(weights: ArrayLike<number>, count: number): number {
    let total = 0;
    for (let i = 0; i < count; i++) total += weights[i];
    let left = this.random() * total;
    for (let i = 0; i < count - 1; i++) {
      left -= weights[i];
      if (left < 0) return i;
    }
    return count - 1;
  }
}

function checkWeight(name: string, weight: number): number {
  if (checkNumber(name, weight, 0) <= MOST_WEIGHT) return weight;
  throw unexpected(name, weight, `a number from 0 to ${MOST_WEIGHT}`);
}
