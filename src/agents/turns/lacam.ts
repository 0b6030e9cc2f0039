import { NONE } from '../../core/frontier.js';
import type { Effort } from '../../core/job.js';
import type { Random } from '../../random/index.js';
import type { GroupState } from './group-state.js';
import { PibtStep } from './pibt.js';
import { staying, type TurnStep } from './steps.js';

/** What choosing one agent's move costs, in expansions. */
const PER_MOVE = 6;

/** Where everyone stands at one turn, as a node of the search. */
interface Configuration {
  readonly at: Int32Array;
  /** The agents, from the one that has been off its goal longest. */
  readonly order: Int32Array;
  parent: Configuration | undefined;
  readonly successors: Configuration[];
  /** How often it has been expanded. */
  attempts: number;
  /** Another configuration with the same hash. */
  readonly twin: Configuration | undefined;
}

/**
 * A depth-first search over configurations that makes their successors lazily (LaCAM: Okumura, 2023). The first
 * successor is whatever PIBT chooses. Each return to a configuration forces another combination of moves on its
 * first agents, until all combinations are tried: so it is as quick as PIBT where that works, and complete.
 */
export class LacamSearch<Place> {
  expanded = 0;
  private readonly step: PibtStep<Place>;
  private readonly known = new Map<number, Configuration>();
  /** The agents, from the longest trip to the shortest. */
  private readonly seniority: Int32Array;

  constructor(
    private readonly group: GroupState<Place>,
    private readonly starts: Int32Array,
    random: Random,
    leastRing?: number,
  ) {
    this.step = new PibtStep(group, new Int32Array(group.occupants.length).fill(NONE), random, leastRing);
    const trips = group.distances.map((distances, agent) => distances.from(starts[agent]));
    this.seniority = Int32Array.from(trips.keys()).sort((a, b) => trips[b] - trips[a]);
  }

  /** The agents' nodes at each turn, or why there is no plan. */
  *run(maxExpansions: number): Effort<Int32Array[] | 'budget' | 'deadlock'> {
    const { group } = this;
    const start = this.configurationAt(this.starts, this.seniority);
    const stack = [start];
    while (stack.length > 0) {
      const configuration = stack[stack.length - 1];
      if (isSame(configuration.at, group.goals)) return fewestTurns(start, configuration);
      if (this.expanded === maxExpansions) return 'budget';
      group.enter(configuration.at);
      const forced = this.forcedMoves(configuration);
      const at = forced && this.step.choose(configuration.order, forced);
      group.leave();
      if (forced === undefined) stack.pop();
      else this.expanded++;
      yield PER_MOVE * configuration.at.length;
      if (at === undefined) continue;
      const successor = this.configurationAt(at, configuration.order);
      if (successor === configuration) continue;
      configuration.successors.push(successor);
      stack.push(successor);
    }
    return 'deadlock';
  }

  /**
   * The next combination to try: none, then each move of the first agent, then each pair for the first two, and
   * so on. The count of attempts spells it out in mixed radix, so no tree of constraints is stored.
   */
  private forcedMoves(configuration: Configuration): TurnStep[] | undefined {
    const { group } = this;
    const options: TurnStep[][] = [];
    let index = configuration.attempts++;
    for (let combinations = 1; index >= combinations;) {
      if (options.length === configuration.order.length) return undefined;
      index -= combinations;
      const agent = configuration.order[options.length];
      const here = configuration.at[agent];
      const moves = group.movesFrom(here).filter((move) => !group.strands(agent, move));
      options.push([...moves, staying(here)]);
      combinations *= moves.length + 1;
    }
    return options.map((moves) => {
      const move = moves[index % moves.length];
      index = Math.floor(index / moves.length);
      return move;
    });
  }

  private configurationAt(at: Int32Array, orderBefore: Int32Array): Configuration {
    let hash = 0;
    for (const node of at) hash = Math.imul(hash ^ (hash >>> 15) ^ node, 0x9e3779b1);
    const twin = this.known.get(hash);
    for (let known = twin; known !== undefined; known = known.twin) if (isSame(known.at, at)) return known;
    const { goals } = this.group;
    const order = new Int32Array(at.length);
    let rank = 0;
    for (const agent of orderBefore) if (at[agent] !== goals[agent]) order[rank++] = agent;
    for (const agent of this.seniority) if (at[agent] === goals[agent]) order[rank++] = agent;
    const configuration = { at, order, parent: undefined, successors: [], attempts: 0, twin };
    this.known.set(hash, configuration);
    return configuration;
  }
}

function isSame(a: Int32Array, b: Int32Array): boolean {
  return a.every((node, agent) => node === b[agent]);
}

/** The shortest way through the configurations that were met, which leaves out the search's own detours. */
function fewestTurns(start: Configuration, end: Configuration): Int32Array[] {
  const reached = new Set([start]);
  for (const configuration of reached) {
    for (const successor of configuration.successors) {
      if (!reached.has(successor)) successor.parent = configuration;
      reached.add(successor);
    }
  }
  const turns: Int32Array[] = [];
  for (let at: Configuration | undefined = end; at !== undefined; at = at.parent) turns.push(at.at);
  return turns.reverse();
}
