import { NONE } from '../../core/frontier.js';
import type { Random } from '../../random/index.js';
import { partnerToPass } from './corridors.js';
import type { GroupState } from './group-state.js';
import { staying, type TurnStep } from './steps.js';

/** What a turn of waiting loses, in cheapest steps: just under a step sideways, so that nobody fidgets. */
const WAITING = 0.9;
/** The weight of tie-breakers, in cheapest steps. */
const TIE = 0.01;

/** An agent in the middle of choosing. */
interface PendingChoice {
  readonly agent: number;
  /** The best first. */
  readonly moves: readonly TurnStep[];
  /** The agent to draw along if the first move is taken, or NONE. */
  readonly partner: number;
  tried: number;
}

/**
 * Chooses one turn's moves for a group, by priority inheritance with backtracking (PIBT: Okumura, Machida,
 * Défago and Tamura, 2022). Agents choose in order. One that wants an occupied node has its occupant choose
 * at once, and takes its own next best if the occupant cannot leave.
 */
export class PibtStep<Place> {
  /** The node that each agent has chosen, or NONE. */
  private readonly next: Int32Array;
  private readonly losses: number[] = [];

  /**
   * @param claims NONE for every node, as it is again after each `choose`.
   * @param leastRing The fewest agents that may all move round a ring at once. Two would swap places.
   */
  constructor(
    private readonly group: GroupState<Place>,
    private readonly claims: Int32Array,
    private readonly random: Random,
    private readonly leastRing = 3,
  ) {
    this.next = new Int32Array(group.distances.length);
  }

  /**
   * Each agent's next node.
   * @param forced The moves of the first agents in `order`. Only these can make it fail, and give undefined.
   */
  choose(order: Int32Array, forced: readonly TurnStep[] = []): Int32Array | undefined {
    const { next, claims } = this;
    next.fill(NONE);
    try {
      const isPossible =
        forced.every((move, rank) => this.claim(order[rank], move)) &&
        order.every((agent) => next[agent] !== NONE || this.push(agent));
      return isPossible ? next.slice() : undefined;
    } finally {
      for (const node of next) if (node !== NONE) claims[node] = NONE;
    }
  }

  /** Settles an agent and all that it pushes. The chain may be as long as the group, so it is no recursion. */
  private push(first: number): boolean {
    const { group, next, claims } = this;
    const chain = [this.choiceOf(first)];
    while (chain.length > 0) {
      const choice = chain[chain.length - 1];
      const { agent, moves } = choice;
      if (choice.tried === moves.length) {
        // Staying takes the node back from the pusher, which goes on to its next move.
        next[agent] = group.at[agent];
        claims[next[agent]] = agent;
        chain.pop();
      } else if (this.claim(agent, moves[choice.tried++])) {
        const occupant = group.occupants[next[agent]];
        if (occupant === NONE || next[occupant] !== NONE) {
          for (const settled of chain.reverse()) this.drawPartner(settled);
          return true;
        }
        chain.push(this.choiceOf(occupant));
      }
    }
    return false;
  }

  /** Takes a move, unless its node is taken or it would pass through another agent, head on or crosswise. */
  private claim(agent: number, { node, left, right }: TurnStep): boolean {
    if (this.claims[node] !== NONE || this.closesTightRing(agent, node)) return false;
    if (left !== NONE && right !== NONE && (this.isTaking(left, right) || this.isTaking(right, left)))
      return false;
    this.claims[node] = agent;
    this.next[agent] = node;
    return true;
  }

  private closesTightRing(agent: number, node: number): boolean {
    const { at, occupants } = this.group;
    for (let length = 2, ahead = node; length < this.leastRing; length++) {
      const occupant = occupants[ahead];
      if (occupant === NONE || this.next[occupant] === NONE) return false;
      ahead = this.next[occupant];
      if (ahead === at[agent]) return true;
    }
    return false;
  }

  private isTaking(from: number, to: number): boolean {
    const occupant = this.group.occupants[from];
    return occupant !== NONE && this.next[occupant] === to;
  }

  private drawPartner({ agent, partner, tried }: PendingChoice): void {
    const { group } = this;
    if (partner === NONE || tried > 1 || this.next[partner] !== NONE) return;
    const move = group.movesFrom(group.at[partner]).find(({ node }) => node === group.at[agent]);
    if (move !== undefined && !group.strands(partner, move)) this.claim(partner, move);
  }

  private choiceOf(agent: number): PendingChoice {
    const moves = this.rankMoves(agent);
    const partner = partnerToPass(this.group, agent, moves[0].node, this.next);
    return { agent, moves: partner === NONE ? moves : moves.reverse(), partner, tried: 0 };
  }

  /** An agent's moves, by how much each adds to its trip. */
  private rankMoves(agent: number): TurnStep[] {
    const { group, losses } = this;
    const here = group.at[agent];
    const distances = group.distances[agent];
    const remaining = distances.from(here);
    const moves = group.movesFrom(here);
    let unit = Infinity;
    for (const { cost } of moves) unit = Math.min(unit, cost);
    const ranked = [staying(here)];
    losses[0] = remaining === 0 ? 0 : WAITING;
    for (const move of moves) {
      if (group.strands(agent, move)) continue;
      const detour = move.cost + (remaining === Infinity ? 0 : distances.from(move.node) - remaining);
      const loss = detour / unit + TIE * (this.hindrance(here, move.node, moves) + this.random());
      let rank = ranked.length;
      for (; rank > 0 && losses[rank - 1] > loss; rank--) {
        ranked[rank] = ranked[rank - 1];
        losses[rank] = losses[rank - 1];
      }
      ranked[rank] = move;
      losses[rank] = loss;
    }
    return ranked;
  }

  /** How many neighbours would find the agent in their way again after this step (Okumura and Nagai, 2025). */
  private hindrance(from: number, to: number, around: readonly TurnStep[]): number {
    const { group } = this;
    let count = 0;
    for (const { node } of around) {
      const neighbour = group.occupants[node];
      if (neighbour !== NONE && node !== to && group.gains(neighbour, from, to)) count++;
    }
    return count;
  }
}
